// The sheet that is open, those that led to it, and what has been picked on each so far.

import { draw, h } from "./dom.js";
import { fitNames } from "./fit.js";
import { live } from "./link.js";
import { steadyButtons } from "./steady.js";
import { word } from "./words.js";

const dialog = document.getElementById("sheet");

export const ON_ITS_WAY = Symbol();

let trail = [];
let setAside = [];
let findSheet = () => null;

/** `find(id, picks)` gives a sheet's `{title, body}`, ON_ITS_WAY, or nothing once it is no longer offered. */
export function useSheets(find) {
  findSheet = find;
}

export function currentSheet() {
  return trail.at(-1);
}

export function earlierSheets() {
  return trail.slice(0, -1);
}

export function openSheet(id, picks = {}) {
  trail.push({ id, picks });
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  drawSheet();
}

export function closeSheet() {
  trail = [];
  drawSheet();
}

export function previousSheet() {
  trail.pop();
  drawSheet();
}

export function drawSheet() {
  if (!trail.length && !isInterrupted()) [trail, setAside] = [setAside, []];
  const open = currentSheet();
  const sheet = open && findSheet(open.id, open.picks);
  if (!sheet) hide();
  else if (sheet !== ON_ITS_WAY) show(open, sheet);
  fitNames(dialog);
  steadyButtons();
}

function show(open, { title, body }) {
  const close = h("button.button", { type: "button", onclick: closeSheet }, word("close"));
  const head = h("div.sheet-head", null, h("h2", { id: "sheet-title" }, title), close);
  const before = dialog.firstChild;
  draw(dialog, h("div.sheet", { key: open }, head, h("div.sheet-body", null, body)));
  if (!dialog.open) dialog.showModal();
  if (before !== dialog.firstChild) {
    const first = dialog.querySelector(".sheet-body :is(input, select, button):enabled");
    first?.focus();
    if (first?.type === "text") first.select();
  }
}

// A pause or a restart takes every sheet away for a while. A pad comes back as it was left.
function hide() {
  if (currentSheet()?.picks.cards && isInterrupted()) setAside = trail;
  trail = [];
  dialog.close();
  draw(dialog);
}

function isInterrupted() {
  return live.view.paused || ["waiting", "setup"].includes(live.view.stage);
}

dialog.addEventListener("cancel", closeSheet);
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());

// Back closes a sheet. If that was closed another way, its step in the history is skipped.
addEventListener("popstate", () => {
  if (history.state?.sheet) return;
  if (dialog.open) closeSheet();
  else history.back();
});
