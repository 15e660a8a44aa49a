// A finger needs a moment to notice a change. So a button that has just appeared or moved, and every button
// just after a tap, rests briefly: otherwise half a double tap would land on whatever took its place.

const REST_MS = 350;
const NUDGE_PX = 12;

let places = new Map();
let quietUntil = 0;
let timer = null;

export function steadyButtons() {
  const now = performance.now();
  const before = places;
  places = new Map();
  let wait = Infinity;
  for (const button of document.querySelectorAll("#app [data-tap]")) {
    const [x, y, was] = [button.offsetLeft, button.offsetTop, before.get(button.dataset.tap)];
    const stayed = was && Math.hypot(was.x - x, was.y - y) <= NUDGE_PX;
    const ready = Math.max(stayed ? was.ready : now + REST_MS, quietUntil);
    places.set(button.dataset.tap, { x, y, ready });
    button.setAttribute("aria-disabled", ready > now);
    if (ready > now) wait = Math.min(wait, ready - now);
  }
  clearTimeout(timer);
  if (wait < Infinity) timer = setTimeout(steadyButtons, wait);
}

export function restButtons() {
  quietUntil = performance.now() + REST_MS;
  steadyButtons();
}

export function isResting(button) {
  return button.getAttribute("aria-disabled") === "true";
}

// The same goes for a sheet that has opened or closed under the first half.
let lastClick = null;
addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // from the keyboard
    const before = lastClick;
    const { x, y, timeStamp } = event;
    lastClick = { x, y, timeStamp, inSheet: !!event.target.closest("dialog") };
    if (!before || before.inSheet === lastClick.inSheet || timeStamp - before.timeStamp > REST_MS) return;
    if (Math.hypot(before.x - x, before.y - y) > NUDGE_PX) return;
    event.stopPropagation();
    event.preventDefault();
  },
  true,
);
