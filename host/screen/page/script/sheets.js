// The sheets that complete a tap: a menu, a name, players or cards.

import { button, tap } from "./buttons.js";
import { cardPad } from "./card-pad.js";
import { drawSheet } from "./dialog.js";
import { h } from "./dom.js";

export function offeredSheet(view, id, picks) {
  const spec = findById(view, id);
  return spec && { title: spec.title, body: body(spec, picks) };
}

export function choices(specs) {
  return h("div.choices", { class: specs.length > 8 && "many" }, specs.map(button));
}

/** A button for each player who can be given to. */
export function targets(give, giver = give.tap.giver) {
  return give.players.map((player) => ({ ...player, tap: { ...give.tap, giver, targets: [player.seat] } }));
}

function findById(part, id) {
  if (part === null || typeof part !== "object") return null;
  if (part.id === id) return part;
  return Object.values(part).reduce((found, inner) => found ?? findById(inner, id), null);
}

function body(spec, picks) {
  if (spec.pad) return cardPad(spec.pad, picks);
  if (spec.give) return givePicker(spec.give, picks);
  if (spec.form) return nameForm(spec.form);
  if (spec.groups) return spec.groups.map(group);
  return [spec.text && h("p.prose", null, spec.text), choices(spec.menu)];
}

function group({ title, menu }) {
  return h("div.group", { role: "group", "aria-label": title }, h("h3", null, title), choices(menu));
}

function nameForm(message) {
  const onsubmit = (event) => {
    event.preventDefault();
    tap({ ...message, name: event.currentTarget.elements.name.value });
  };
  const input = { name: "name", "aria-label": "Name", required: true, maxlength: 100, autocomplete: "off" };
  return h("form.name-form", { onsubmit }, h("input", input), h("button.button.gold", null, "OK"));
}

function givePicker(give, picks) {
  const pick = (change) => () => {
    Object.assign(picks, change);
    drawSheet();
  };
  const { giver = give.tap.giver, seats = give.ask_giver ? null : [] } = picks;
  const oneOfSeveral = (player) => ({
    ...player,
    chosen: seats.includes(player.seat),
    action: pick({
      seats: seats.includes(player.seat) ? seats.filter((seat) => seat !== player.seat) : [...seats, player.seat],
    }),
  });
  const asGiver = ({ seat, label }) => ({
    label,
    chosen: seat === giver,
    action: pick({ giver: seat === giver ? null : seat }),
  });
  const several = { label: "Several players", chosen: !!seats, action: pick({ seats: seats ? null : [] }) };
  const done = { label: "Give", tone: "gold", disabled: !seats?.length, tap: { ...give.tap, giver, targets: seats } };
  return [
    h(
      "div.targets",
      { role: "group", "aria-label": "To" },
      choices(seats ? give.players.map(oneOfSeveral) : targets(give, giver)),
    ),
    give.ask_giver && group({ title: "From (optional)", menu: give.players.map(asGiver) }),
    give.several && h("div.sheet-foot", null, give.ask_giver && button(several), seats && button(done)),
  ];
}
