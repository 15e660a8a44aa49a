// The set-up form. The host says what can be chosen, and whether the choice can be played.

import { button } from "./buttons.js";
import { h } from "./dom.js";
import { phonesButton } from "./invitation.js";
import { send } from "./link.js";
import { logo } from "./page.js";

let draft = null;
let redraw = null;

export function setup(view, onChange) {
  redraw = onChange;
  draft ??= {
    names: [...view.names],
    game: view.game,
    rules: Object.fromEntries(view.games.map(({ game, fields }) => [game, valuesOf(fields)])),
    care: { family: view.family, ...valuesOf(view.care) },
  };
  const { fields } = view.games.find(({ game }) => game === draft.game);
  const family = { key: "family", label: "Family mode: just points, and clean words" };
  return h(
    "div.setup",
    { key: "setup" },
    h("header.bar", null, logo(), h("nav", null, phonesButton())),
    h(
      "main",
      null,
      h("section.panel.guests", null, h("h2", null, "Who’s playing?"), nameForm(), names(view.colours)),
      h(
        "section.panel.options",
        null,
        h("div.games", null, view.games.map(gameChoice)),
        h("div.fields", { key: draft.game }, fields.map((one) => field(one, draft.rules[draft.game]))),
        h(
          "div.fields.care",
          null,
          field(family, draft.care),
          !draft.care.family && view.care.map((one) => field(one, draft.care)),
        ),
      ),
      h(
        "div.begin",
        null,
        view.unfinished && [
          button({ label: "Carry on", tone: "mint", action: () => send({ do: "CarryOn" }) }),
          h("p", null, h("b", null, "You left a game unfinished"), view.unfinished),
        ],
        button({ label: "Let’s play", tone: "gold", action: start }),
      ),
    ),
  );
}

/** For when a night has begun: a later host on the same port offers its own choices. */
export function forgetSetup() {
  draft = null;
}

function valuesOf(fields) {
  return Object.fromEntries(fields.map(({ key, value }) => [key, value]));
}

function start() {
  addNames(); // one may be typed and not yet added
  send({ do: "Start", names: draft.names, game: draft.game, ...draft.rules[draft.game], ...draft.care });
}

function addNames(event) {
  event?.preventDefault();
  const input = document.getElementById("new-name");
  draft.names.push(...input.value.split(",").map((name) => name.trim()).filter(Boolean));
  input.value = "";
  redraw();
}

function nameForm() {
  const input = { id: "new-name", placeholder: "Names, in seating order", "aria-label": "Name", maxlength: 500 };
  return h(
    "form.name-form",
    { onsubmit: addNames },
    h("input", { ...input, autocomplete: "off", autofocus: true }),
    h("button.button.sky", null, "Add"),
  );
}

function names(colours) {
  if (!draft.names.length) return h("p.no-names", null, "Grab a deck of cards and some friends.");
  const guest = (name, seat) => {
    const remove = () => {
      draft.names.splice(seat, 1);
      redraw();
    };
    return h(
      "li",
      { style: `--colour: ${colours[seat % colours.length]}` },
      h("bdi", null, name),
      h("button", { type: "button", "aria-label": `Remove ${name}`, onclick: remove }, "×"),
    );
  };
  return h("ol.names", { class: draft.names.length > 7 && "many" }, draft.names.map(guest));
}

function gameChoice({ game, title, family_title, blurb, inverted }) {
  const onclick = () => {
    draft.game = game;
    redraw();
  };
  return h(
    "button.game",
    { type: "button", "aria-pressed": String(game === draft.game), onclick },
    h("img", { src: "icon.svg", alt: "", class: inverted && "inverted" }),
    h("b", null, draft.care.family ? family_title : title),
    h("span", null, blurb),
  );
}

function field({ key, label, options }, values) {
  const onchange = ({ target }) => {
    values[key] = options ? options[target.selectedIndex].value : target.checked;
    redraw();
  };
  if (!options) {
    return h("label.switch", null, h("input", { type: "checkbox", checked: values[key], onchange }), label);
  }
  const isChosen = (option) => JSON.stringify(option.value) === JSON.stringify(values[key]);
  const list = options.map((option) => h("option", { selected: isChosen(option) }, option.label));
  return h("label.choice", null, h("span", null, label), h("select", { onchange, "aria-label": label }, list));
}
