// Buttons side by side.

import { button } from "./buttons.js";
import { h } from "./dom.js";

/** `numbered` gives the first nine a digit each. */
export function choices(specs, numbered = false) {
  const keyed = specs.map((spec, index) => (numbered && index < 9 ? { key: String(index + 1), ...spec } : spec));
  return h("div.choices", { class: specs.length > 8 && "many" }, keyed.map(button));
}

export function group({ title, menu }) {
  return h("div.group", { role: "group", "aria-label": title }, h("h3", null, title), choices(menu));
}
