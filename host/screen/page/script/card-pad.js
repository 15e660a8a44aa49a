// Names one card, or a row of them.

import { button, tap } from "./buttons.js";
import { card, cardName, RANK_KEYS, SUITS } from "./cards.js";
import { drawSheet } from "./dialog.js";
import { h } from "./dom.js";

const ROWS = { none: [null], optional: [null, ...SUITS], needed: SUITS };
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANK_KEYS.length, ArrowDown: RANK_KEYS.length };

export function cardPad(pad, picks) {
  const cards = (picks.cards ??= []);
  const finish = () => tap({ ...pad.tap, [pad.field]: pad.field === "card" ? cards[0] : cards });
  const add = (face) => (cards.push(face) === pad.count ? finish() : drawSheet());
  const back = () => {
    cards.pop();
    drawSheet();
  };
  const key = (face) =>
    h(
      "button.key",
      {
        type: "button",
        "aria-label": cardName(face),
        "aria-keyshortcuts": face.suit ? null : RANK_KEYS[face.rank - 1],
        onclick: () => add(face),
      },
      card(face),
    );
  const row = (suit) => h("div.keys", null, RANK_KEYS.map((_, index) => key({ rank: index + 1, suit })));
  const slot = (_, index) => card(cards[index] ?? {}, { label: cards[index] && cardName(cards[index]) });
  return [
    h("div.pad", { class: pad.suits, onkeydown: moveFocus }, ROWS[pad.suits].map(row)),
    pad.count > 1 &&
      h(
        "div.sheet-foot",
        null,
        h("div.picked", null, Array.from({ length: pad.count }, slot)),
        button({ label: "Back", disabled: !cards.length, action: back }),
        pad.fewer && button({ label: "That’s all", disabled: !cards.length, action: finish }),
      ),
  ];
}

function moveFocus(event) {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  const keys = [...event.currentTarget.querySelectorAll(".key")];
  keys[keys.indexOf(event.target) + ARROWS[event.key]]?.focus();
}
