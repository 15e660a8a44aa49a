// Draws the buttons that the host describes.

import { closeSheet, openSheet } from "./dialog.js";
import { h } from "./dom.js";
import { send } from "./link.js";
import { isResting, restButtons } from "./steady.js";

export function button(spec) {
  return h(
    "button.button",
    {
      type: "button",
      class: [spec.tone, spec.colour && "player"],
      style: spec.colour && `--colour: ${spec.colour}`,
      "data-tap": spec.tap && JSON.stringify(spec.tap),
      "aria-pressed": spec.chosen === undefined ? null : String(spec.chosen),
      "aria-haspopup": spec.id && "dialog",
      "aria-keyshortcuts": spec.key,
      disabled: spec.disabled,
      onclick: (event) => isResting(event.currentTarget) || press(spec),
    },
    h("span", { dir: "auto" }, spec.label),
    spec.key && h("kbd", { "aria-hidden": "true" }, spec.key),
  );
}

export function tap(message) {
  send(message);
  closeSheet();
  restButtons();
}

function press(spec) {
  if (spec.action) spec.action();
  else if (spec.tap) tap(spec.tap);
  else openSheet(spec.id);
}
