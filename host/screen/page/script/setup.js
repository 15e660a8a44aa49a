// The set-up page. The host holds the choices, so a reload keeps them and a voice can make them too.

import { button, press, pressable, tap } from "./buttons.js";
import { hearing } from "./captions.js";
import { h, name } from "./dom.js";
import { fields } from "./fields.js";
import { phonesButton } from "./invitation.js";
import { live } from "./link.js";
import { logo } from "./page.js";
import { word } from "./words.js";

export function setup(view) {
  const start = { label: word("start"), tone: "gold", action: afterNames(() => tap({ do: "Start" })) };
  return h(
    "div.setup",
    { key: "setup" },
    h("header.bar", null, logo(), hearing(view), h("nav", null, withNames(view, "nights").map(button), phonesButton())),
    h(
      "main",
      null,
      h("section.panel.guests", null, h("h2", null, word("who_is_playing")), nameForm(), guests(view.guests)),
      h("section.panel.options", null, h("div.games", null, view.games.map(gameChoice)), view.fields.map(fields)),
    ),
    h("div.begin", null, withNames(view, "recent").map(carryOn), button(start)),
  );
}

// A name may be typed and not yet added.
function afterNames(action) {
  return async () => (await addNames()) && action();
}

// Adding it may change what the button does, so that is looked up afterwards.
function withNames(view, part) {
  return view[part].map((spec, index) => ({ ...spec, action: afterNames(() => press(live.view[part][index])) }));
}

// The field is emptied at once, for whoever types on. A name that will not do comes back, to be mended.
async function addNames(event) {
  event?.preventDefault();
  const input = document.getElementById("new-name");
  const text = input.value;
  input.value = "";
  const answer = !text.trim() || (await tap({ do: "AddGuests", text }));
  if (!answer) input.value = [text, input.value].filter(Boolean).join(", ");
  return answer && !answer.sheet;
}

function nameForm() {
  const input = { id: "new-name", placeholder: word("names_in_order"), "aria-label": word("name"), maxlength: 500 };
  return h(
    "form.name-form",
    { onsubmit: addNames },
    h("input", { ...input, autocomplete: "off", autofocus: true }),
    h("button.button.sky", null, word("add")),
  );
}

function guests(list) {
  if (!list.length) return h("p.no-names", null, word("no_names"));
  return h("ol.names", { class: list.length > 6 && "many" }, list.map(guest));
}

function guest(spec) {
  const small = (key, sign, tap) =>
    h("button", { ...pressable({ tap, disabled: !tap }), "aria-label": word(key, { name: spec.label }) }, sign);
  return h(
    "li",
    { style: `--colour: ${spec.colour}` },
    h("button.who", { ...pressable(spec), title: spec.title }, name(spec.label)),
    small("move_up", "↑", spec.up),
    small("remove", "×", spec.remove),
  );
}

function gameChoice(spec) {
  return h(
    "button.game",
    { ...pressable(spec), "aria-pressed": String(spec.chosen) },
    h("img", { src: "icon.svg", alt: "", class: spec.inverted && "inverted" }),
    h("b", null, spec.label),
    h("span", null, spec.note),
  );
}

function carryOn({ note, when, ...spec }) {
  return [button(spec), h("p", null, h("b", null, when), note)];
}
