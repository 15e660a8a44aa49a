// Messages that float over the page, and over an open sheet.

const passing = document.getElementById("toast");
const lasting = document.getElementById("status");

let timer = null;
let isRefusal = false;

/** Goes away by itself. */
export function toast(text) {
  isRefusal = false;
  clearTimeout(timer);
  float(passing, text);
  timer = setTimeout(float, 3000 + text.length * 80, passing, "");
}

/** Goes sooner, if the next try works. */
export function refuse(text) {
  toast(text);
  isRefusal = true;
}

export function dropRefusal() {
  if (isRefusal) float(passing, "");
}

/** Stays until it is replaced. */
export function setStatus(text) {
  float(lasting, text);
}

// Shown anew each time, because whatever was shown last lies on top.
function float(box, text) {
  if (box.textContent !== text) box.textContent = text;
  if (!box.showPopover) return;
  if (box.matches(":popover-open")) box.hidePopover();
  if (text) box.showPopover();
}
