// The moment, large.

import { card } from "./cards.js";
import { h } from "./dom.js";
import { word } from "./words.js";

export function moment({ headline, detail, tone, stamp, cards, steps, prompt, notes, again, earlier }, turn) {
  const unbroken = headline.replace(/ (?=\d)/g, "\u00a0").replace(/(^|\s)(\p{Lu}\.) /gu, "$1$2\u00a0");
  const words = h(
    "div.words",
    null,
    again && h("p.undone", null, again),
    stamp && h("p.stamp", null, stamp),
    h("h2.headline", { class: headline.length < 10 && "short" }, unbroken),
    detail && h("p.detail", null, detail),
    notes.length > 0 && h("p.footnote", null, notes.map((note) => h("span", null, note))),
    steps.length > 0 && h("ol.steps", null, steps.map((step) => h("li", null, step))),
  );
  const hand = cards.length > 0 && h("div.hand", { style: `--cards: ${cards.length}` }, cards.map(held));
  return h(
    "section.moment",
    { class: [tone, again && "again"], "aria-label": word("now"), "aria-live": "polite", "data-fit": true },
    h(
      "div.scene",
      { key: `${turn} ${headline}`, class: cards.length > 1 && "spread" },
      hand,
      words,
      prompt && h("p.prompt", null, prompt),
      earlier && h("p.earlier", null, earlier),
    ),
  );
}

function held(face, position, all) {
  return h(
    "figure",
    { class: face.said && "wrong", style: `--position: ${position}` },
    card(face, { full: all.length === 1, label: face.label }),
    face.said && h("figcaption", null, word("said", { card: face.said })),
  );
}
