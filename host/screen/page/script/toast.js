// A message that goes away by itself.

const box = document.getElementById("toast");

let timer = null;

export function toast(text) {
  hide();
  box.textContent = text;
  box.showPopover?.(); // above an open sheet
  timer = setTimeout(hide, 3000 + text.length * 80);
}

function hide() {
  clearTimeout(timer);
  box.textContent = "";
  if (box.hidePopover && box.matches(":popover-open")) box.hidePopover();
}

box.addEventListener("click", hide);
