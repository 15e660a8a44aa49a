// The set-up page. The host holds the choices, so a reload keeps them and a voice can make them too.

import { button, pressable } from "./buttons.js";
import { hearing } from "./captions.js";
import { h, name } from "./dom.js";
import { fields } from "./fields.js";
import { phonesButton } from "./invitation.js";
import { send } from "./link.js";
import { logo } from "./page.js";
import { word } from "./words.js";

export function setup(view) {
  return h(
    "div.setup",
    { key: "setup" },
    h("header.bar", null, logo(), hearing(view), h("nav", null, view.nights.map(button), phonesButton())),
    h(
      "main",
      null,
      h("section.panel.guests", null, h("h2", null, word("who_is_playing")), nameForm(), guests(view.guests)),
      h("section.panel.options", null, h("div.games", null, view.games.map(gameChoice)), view.fields.map(fields)),
    ),
    h("div.begin", null, view.recent.map(carryOn), button({ label: word("start"), tone: "gold", action: start })),
  );
}

async function start() {
  if (await addNames()) send({ do: "Start" }); // one may be typed and not yet added
}

// The field is emptied at once, for whoever types on. A name that will not do comes back, to be mended.
async function addNames(event) {
  event?.preventDefault();
  const input = document.getElementById("new-name");
  const text = input.value;
  input.value = "";
  const added = !text.trim() || (await send({ do: "AddGuests", text }));
  if (!added) input.value = [text, input.value].filter(Boolean).join(", ");
  return added;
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
