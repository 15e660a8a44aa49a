// The sheets that the host describes. Most come with the view; those that are costly to make are asked for.

import { button, pressable, tap } from "./buttons.js";
import { cardPad } from "./card-pad.js";
import { choices, group } from "./choices.js";
import { drawSheet, earlierSheets, ON_ITS_WAY, previousSheet } from "./dialog.js";
import { h } from "./dom.js";
import { fields } from "./fields.js";
import { givePicker } from "./give-picker.js";
import { live, send } from "./link.js";
import { word } from "./words.js";

export function offeredSheet(id, picks) {
  const parent = earlierSheets().findLast((sheet) => sheet.id.startsWith("?"));
  const spec = id.startsWith("?")
    ? askedFor(id, picks)
    : (picks.spec ?? findById([live.view, parent && askedFor(parent.id, parent.picks)], id));
  return !spec || spec === ON_ITS_WAY ? spec : sheetOf(spec, picks);
}

export function sheetOf(spec, picks) {
  return { title: spec.title, body: body(spec, picks) };
}

export function nameForm(onName, name = "") {
  const onsubmit = (event) => {
    event.preventDefault();
    onName(event.currentTarget.elements.name.value);
  };
  const input = { name: "name", value: name, "aria-label": word("name"), required: true, maxlength: 600 };
  const ok = h("button.button.gold", null, word("ok"));
  return h("form.name-form", { onsubmit }, h("input", { ...input, autocomplete: "off" }), ok);
}

export function recapBox(html) {
  const box = h("div.recap-box");
  box.innerHTML = html; // built as a tree by the host, where names can only be text
  return box;
}

function findById(part, id) {
  if (part === null || typeof part !== "object") return null;
  if (part.id === id) return part;
  return Object.values(part).reduce((found, inner) => found ?? findById(inner, id), null);
}

// Asked for again whenever the game has moved on.
function askedFor(id, picks) {
  const turn = `${live.view.turn} ${live.view.paused}`;
  if (picks.turn !== turn) {
    picks.turn = turn;
    queueMicrotask(async () => {
      picks.spec = (await send({ do: "Open", sheet: id }))?.sheet ?? null;
      drawSheet();
    });
  }
  return picks.spec === undefined ? ON_ITS_WAY : picks.spec;
}

function body(spec, picks) {
  if (spec.pad) return cardPad(spec.pad, picks);
  if (spec.give) return givePicker(spec.give, picks);
  const hint = spec.hint && h("p.hint", null, spec.hint);
  if (spec.form) return [hint, nameForm((text) => tap({ ...spec.form, [spec.field]: text }), spec.form[spec.field])];
  if (spec.html) return recapBox(spec.html);
  const cancel = { label: word("cancel"), action: previousSheet };
  return [
    spec.text && h("p.prose", null, spec.text),
    hint,
    spec.fields?.map(fields),
    spec.menu?.length > 0 && choices(spec.menu, true),
    spec.groups?.map(group),
    spec.rows && h("ol.rows", null, spec.rows.map(row)),
    spec.confirm && h("div.sheet-foot", null, button(cancel), button(spec.confirm)),
  ];
}

function row(spec) {
  const text = [h("b", null, spec.label), h("span", null, [spec.note, ...(spec.sums ?? [])].filter(Boolean).join(" · "))];
  return h("li", null, h("button.row", { ...pressable(spec), class: spec.tone }, text));
}
