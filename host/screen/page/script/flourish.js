// A burst over the screen for a big moment. It takes no taps, and hides nothing for long.

import { h } from "./dom.js";

const PIECES = 36;
const GOLDEN = 0.618; // steps of this size spread the pieces evenly, without a pattern

let turn;

/** Once for each turn, and not for one that was already over when the page opened. */
export function flourish(view) {
  if (view.turn === turn) return;
  const isNews = turn !== undefined && view.flourish;
  turn = view.turn;
  document.getElementById("flourish").replaceChildren(...(isNews ? [burst(view.flourish)] : []));
}

function burst(kind) {
  const piece = (_, at) => h("i", { style: `--place: ${at / PIECES}; --luck: ${(at * GOLDEN) % 1}` });
  return h("div", { class: kind }, Array.from({ length: PIECES }, piece));
}
