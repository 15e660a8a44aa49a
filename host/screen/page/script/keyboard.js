// A key presses the button that names it. Keys wait their turn behind a tap that is on its way, so fast
// typing does what slow typing would. One that can do nothing says so.

import { RANK_KEYS } from "./cards.js";
import { previousSheet } from "./dialog.js";
import { isSending, live } from "./link.js";
import { hasJustArrived, pressByKey } from "./steady.js";
import { toast } from "./toast.js";
import { word } from "./words.js";

const BOUNCE_MS = 300;
const OWN_CHANGE_MS = 1000;
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

const typed = [];
let last = { key: "", at: -Infinity };
let afterOne = false;

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase() ?? "";
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const ours = sheet()
    ? key in ARROWS || key === "backspace" || /^[\p{L}\d?]$/u.test(key)
    : /^[a-z\d]$/.test(key) && live.view.stage !== "setup";
  if (!ours && !(key === "enter" && (isSending() || event.target.matches("button")))) return;
  event.preventDefault();
  if (event.repeat && !(key in ARROWS)) return;
  if (typed.push({ key, at: event.timeStamp }) === 1) takeTurns();
});

function takeTurns() {
  if (!live.online) typed.length = Math.min(typed.length, 1); // what follows a lost tap has lost its sense
  while (typed.length && !isSending()) press(typed.shift());
  if (typed.length) setTimeout(takeTurns, 10);
}

function press(stroke) {
  const { key } = stroke;
  const pad = sheet()?.querySelector(".pad");
  if (afterOne) {
    afterOne = false;
    if (pad && key !== "backspace") click(named(key === "0" ? "t" : "a"), stroke);
    if (pad && (!isRank(key) || key === "0" || isSending())) return;
  }
  if (!sheet() && isRank(key) && named("ranks")) {
    pressByKey(named("ranks"));
    press(stroke);
  } else if (pad && key === "1") {
    afterOne = true;
    toast(word("after_one"));
  } else if (key in ARROWS) moveFocus(ARROWS[key]);
  else if (key === "enter") click(document.activeElement.closest("button"), stroke);
  else if (named(key)) click(named(key), stroke);
  else if (key === "backspace") previousSheet();
  else byInitial(stroke, pad);
}

function click(button, stroke) {
  const sends = button?.dataset.tap;
  const sinceLast = stroke.at - last.at;
  if (!button || button.disabled) return toast(word("dead_key", { key: stroke.key.toUpperCase() }));
  if (sends && stroke.key === last.key && last.sends && sinceLast < BOUNCE_MS) return toast(word("key_twice"));
  if (hasJustArrived(button) && sinceLast > OWN_CHANGE_MS) return toast(word("key_overtaken"));
  last = { ...stroke, sends };
  pressByKey(button);
}

// An initial that several share moves among them, and Enter chooses.
function byInitial(stroke, pad) {
  const group = document.activeElement.closest("[role=group]");
  const starting = (within) =>
    [...(within?.querySelectorAll(".button:enabled") ?? [])].filter((one) =>
      one.textContent.toLowerCase().startsWith(stroke.key),
    );
  const found = pad ? [] : starting(group).length ? starting(group) : starting(sheet()?.querySelector(".sheet-body"));
  if (found.length > 1) found[(found.indexOf(document.activeElement) + 1) % found.length].focus();
  else click(found[0], stroke);
}

// To the nearest button that way, wherever the rows have wrapped.
function moveFocus([dx, dy]) {
  const from = middle(document.activeElement);
  let [best, least] = [null, Infinity];
  for (const button of sheet()?.querySelectorAll("button:enabled") ?? []) {
    const [x, y] = middle(button).map((value, axis) => value - from[axis]);
    const [along, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    const distance = along + aside * (dx ? 20 : 0.3);
    if (along > 4 && distance < least) [best, least] = [button, distance];
  }
  best?.focus();
}

function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function named(key) {
  const selector = key === "ranks" ? "[data-ranks]" : `[aria-keyshortcuts~="${key}" i]`;
  return (sheet() ?? document).querySelector(`${selector}:enabled`);
}

function isRank(key) {
  return key === "1" || RANK_KEYS.some((keys) => keys.split(" ").includes(key));
}

function sheet() {
  return document.querySelector("dialog[open]");
}
