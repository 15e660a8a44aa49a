// The page's own words: the [page] table of grammars/screen.toml, which the host serves as english.js.

import english from "./english.js";

export function word(key, facts = {}) {
  return english[key].replace(/\{(\w+)\}/g, (_, slot) => facts[slot]);
}
