// Names one card at a tap, or a row of them, which waits to be confirmed.

import { button, tap } from "./buttons.js";
import { card, cardName, RANK_KEYS, SUITS } from "./cards.js";
import { drawSheet } from "./dialog.js";
import { h } from "./dom.js";
import { word } from "./words.js";

const ROWS = { none: [null], optional: [null, ...SUITS], needed: SUITS };

export function cardPad(pad, picks) {
  const cards = (picks.cards ??= []);
  const full = cards.length >= pad.count;
  const atOnce = pad.count === 1 && !pad.hand;
  const add = (face) => {
    cards.push(face);
    drawSheet();
    if (cards.length === pad.count) document.querySelector("dialog .sheet-foot .gold").focus();
  };
  const key = (face) => {
    const message = atOnce && filled(pad, [face]);
    return h(
      "button.key",
      {
        type: "button",
        disabled: full,
        "data-tap": message && JSON.stringify(message),
        "data-repeats": !atOnce,
        "aria-label": cardName(face),
        "aria-keyshortcuts": face.suit ? null : RANK_KEYS[face.rank - 1],
        onclick: () => (message ? tap(message) : add(face)),
      },
      card(face),
    );
  };
  const row = (suit) => h("div.keys", null, RANK_KEYS.map((_, index) => key({ rank: index + 1, suit })));
  return [h("div.pad", { class: pad.suits }, ROWS[pad.suits].map(row)), !atOnce && foot(pad, cards, add)];
}

function foot(pad, cards, add) {
  const full = cards.length >= pad.count;
  const slot = (_, index) => card(cards[index] ?? {}, { label: cards[index] && cardName(cards[index]) });
  const blank = () => add({ rank: 0 });
  const back = () => {
    cards.pop();
    drawSheet();
  };
  // One card that is not the one claimed settles a pair.
  const enough = full || cards.some(({ rank }) => pad.claimed && rank !== pad.claimed);
  return h(
    "div.sheet-foot",
    null,
    h("div.picked", null, Array.from({ length: pad.count }, slot)),
    pad.blanks && button({ label: word("no_idea"), key: "n", disabled: full, repeats: true, action: blank }),
    button({ label: word("back"), key: "backspace", disabled: !cards.length, repeats: true, action: back }),
    button({ label: word("confirm"), tone: "gold", disabled: !enough, tap: filled(pad, cards) }),
  );
}

function filled({ tap, field }, cards) {
  return { ...tap, [field]: field === "card" ? cards[0] : cards };
}
