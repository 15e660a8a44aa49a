// Rules and limits, before the night and during it. Each change goes to the host at once.

import { h } from "./dom.js";
import { send } from "./link.js";

export function fields(list) {
  return h("div.fields", null, list.map(field));
}

function field({ key, label, value, options, disabled, wide }) {
  const onchange = ({ target }) =>
    send({ do: "Choose", key, value: options ? options[target.selectedIndex].value : target.checked });
  if (!options) {
    const box = h("input", { type: "checkbox", checked: value, disabled, onchange });
    return h("label.switch", { key, class: wide && "wide" }, box, label);
  }
  const isChosen = (option) => JSON.stringify(option.value) === JSON.stringify(value);
  const list = options.map((option) => h("option", { selected: isChosen(option) }, option.label));
  const select = h("select", { onchange, disabled, "aria-label": label }, list);
  return h("label.choice", { key }, h("span", null, label), select);
}
