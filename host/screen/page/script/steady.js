// A finger needs a moment to notice a change, and often comes down twice. So a button rests, ignoring clicks,
// when it has just appeared or moved, while it lies under the last tap, and while a tap is on its way.

import { isSending } from "./link.js";

const ARRIVAL_MS = 350;
const UNDER_FINGER_MS = { sends: 850, other: 450, repeats: 200 };
const FINGER_PX = 12;

let places = new Map();
let finger = null;
let byKey = false;
let timer = null;

export function steadyButtons() {
  const now = performance.now();
  const before = places;
  places = new Map();
  let wait = Infinity;
  const boxes = [...document.querySelectorAll("button")].map((one) => [one, one.getBoundingClientRect()]);
  for (const [button, box] of boxes) {
    const ready = Math.max(arrived(button, before, now), fingerLifted(button, box));
    const resting = ready > now || (isSending() && "tap" in button.dataset);
    if (resting) button.setAttribute("aria-disabled", true);
    else button.removeAttribute("aria-disabled");
    if (ready > now) wait = Math.min(wait, ready - now);
  }
  clearTimeout(timer);
  if (wait < Infinity) timer = setTimeout(steadyButtons, wait);
}

export function hasJustArrived(button) {
  return places.get(button.dataset.tap)?.ready > performance.now();
}

/** A key finds its button wherever it has gone, so it need not wait. */
export function pressByKey(button) {
  byKey = true;
  button.click();
  byKey = false;
}

function arrived(button, before, now) {
  const { tap } = button.dataset;
  if (!tap || button.closest("dialog")) return 0;
  const [x, y, was] = [button.offsetLeft, button.offsetTop, before.get(tap)];
  const stayed = was && Math.hypot(was.x - x, was.y - y) <= FINGER_PX;
  places.set(tap, { x, y, ready: stayed ? was.ready : now + ARRIVAL_MS });
  return places.get(tap).ready;
}

function fingerLifted(button, box) {
  if (!finger) return 0;
  const { x, y, at } = finger;
  const reach = button === finger.button ? Infinity : FINGER_PX / 2;
  const under = x > box.left - reach && x < box.right + reach && y > box.top - reach && y < box.bottom + reach;
  // A hand may hold two sevens, and a pick too many can be seen and taken back.
  const repeats = button === finger.button && "repeats" in button.dataset;
  return under ? at + UNDER_FINGER_MS[repeats ? "repeats" : "tap" in button.dataset ? "sends" : "other"] : 0;
}

// What is no button, such as the backdrop of a sheet that the first half has just opened.
function isSecondHalf({ x, y }) {
  const soon = finger && performance.now() - finger.at < UNDER_FINGER_MS.other;
  return soon && Math.hypot(finger.x - x, finger.y - y) <= FINGER_PX;
}

addEventListener(
  "click",
  (event) => {
    if (byKey || event.target.closest("label, input, select")) return;
    const button = event.target.closest("button");
    // Enter in a text field clicks its form's button, with no finger.
    if (!event.detail && button?.type === "submit") return;
    if (button ? button.hasAttribute("aria-disabled") : isSecondHalf(event)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.detail) {
      finger = { x: event.x, y: event.y, at: performance.now(), button };
    }
  },
  true,
);
addEventListener("click", steadyButtons);
