// Draws the buttons that the host describes.

import { closeSheet, currentSheet, openSheet } from "./dialog.js";
import { h, name } from "./dom.js";
import { send } from "./link.js";

export function button(spec) {
  return h(
    "button.button",
    {
      ...pressable(spec),
      class: [spec.tone, spec.colour && "player"],
      style: spec.colour && `--colour: ${spec.colour}`,
      "aria-label": spec.spoken,
      "aria-pressed": spec.chosen === undefined ? null : String(spec.chosen),
      "aria-keyshortcuts": spec.key,
      "data-repeats": spec.repeats,
      "data-ranks": spec.pad?.hand, // typing a rank opens it
    },
    h("span.label", null, name(spec.label), spec.note && h("small", null, spec.note)),
    spec.key?.length === 1 && h("kbd", { "aria-hidden": "true" }, spec.key),
  );
}

/** The attributes that make any `button` element do what the spec says. */
export function pressable(spec) {
  return {
    type: "button",
    "data-tap": spec.tap && JSON.stringify(spec.tap),
    "aria-haspopup": spec.id && "dialog",
    disabled: spec.disabled,
    onclick: () => press(spec),
  };
}

export function press(spec) {
  return spec.action ? spec.action() : spec.tap ? tap(spec.tap) : openSheet(spec.id);
}

/** The sheet stays until the host has taken the tap, so that a refusal or an outage loses no picks. */
export async function tap(message) {
  const sheet = currentSheet();
  const answer = await send(message);
  if (answer?.sheet) openSheet("question", { spec: answer.sheet });
  else if (answer && sheet === currentSheet()) closeSheet();
  return answer;
}
