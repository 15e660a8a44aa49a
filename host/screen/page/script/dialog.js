// The one sheet that can be open, and what has been picked on it so far.

import { draw, h } from "./dom.js";

const dialog = document.getElementById("sheet");

let open = null;
let findSheet = () => null;

/** `find(id, picks)` gives a sheet's `{title, body}`, or null once the host no longer offers it. */
export function useSheets(find) {
  findSheet = find;
}

export function openSheet(id) {
  open = { id, picks: {} };
  drawSheet();
  if (!open) return;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(".sheet-body :is(input, button)")?.focus();
}

export function closeSheet() {
  open = null;
  dialog.close();
  draw(dialog);
}

export function drawSheet() {
  if (!open) return;
  const sheet = findSheet(open.id, open.picks);
  if (!sheet) return closeSheet();
  draw(
    dialog,
    h(
      "div.sheet",
      { key: open.id },
      h(
        "div.sheet-head",
        null,
        h("h2", { id: "sheet-title" }, sheet.title),
        h("button.button", { type: "button", onclick: closeSheet }, "Close"),
      ),
      h("div.sheet-body", null, sheet.body),
    ),
  );
}

dialog.addEventListener("close", () => dialog.open || closeSheet());
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
