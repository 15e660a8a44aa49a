// A key presses the button that names it. Keys wait their turn behind a tap that is on its way, so fast
// typing does what slow typing would. One that can do nothing says so.

import { RANK_KEYS } from "./cards.js";
import { closeSheet, previousSheet } from "./dialog.js";
import { isSending, live } from "./link.js";
import { hasJustArrived, pressByKey } from "./steady.js";
import { dropRefusal, refuse } from "./toast.js";
import { word } from "./words.js";

const OWN_CHANGE_MS = 1000;
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const FOR_SHEETS = ["escape", "backspace", "+", ...Object.keys(ARROWS)];

const typed = []; // the first is being carried out
let doneAt = -Infinity;
let afterOne = false;

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase() ?? "";
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  if (!isOurs(key, event.target)) return;
  event.preventDefault();
  if (event.repeat && !(key in ARROWS)) return;
  if (typed.push(key) === 1) takeTurns();
});

// While others wait, nobody knows yet whether a sheet will be open when this key's turn comes.
function isOurs(key, target) {
  const waits = typed.length > 0 || isSending();
  if (key === "enter") return waits || afterOne || target.matches("button");
  if (sheet() || waits) return FOR_SHEETS.includes(key) || /^[\p{L}\d?]$/u.test(key);
  return /^[a-z\d]$/.test(key) && live.view.stage !== "setup";
}

async function takeTurns() {
  while (typed.length) {
    await answered();
    press(typed[0]);
    await answered();
    typed.splice(0, live.online ? 1 : Infinity); // what follows a lost tap has lost its sense
  }
}

async function answered() {
  await null; // a sheet that has just been opened is asked for now
  while (isSending()) {
    await new Promise((resume) => setTimeout(resume, 10));
    doneAt = performance.now();
  }
}

function press(key) {
  const pad = sheet()?.querySelector(".pad");
  const wasOne = pad && afterOne;
  afterOne = false;
  if (wasOne) finishOne(key);
  else if (!sheet() && isRank(key) && named("ranks")) {
    pressByKey(named("ranks"));
    press(key);
  } else if (pad && key === "1") {
    afterOne = true;
    refuse(word("after_one"));
  } else if (key in ARROWS) moveFocus(ARROWS[key]);
  else if (key === "enter") click(document.activeElement.closest("button"), key);
  else if (key === "escape") closeSheet();
  else if (named(key)) click(named(key), key);
  else if (key === "backspace") previousSheet();
  else byInitial(key, pad);
}

// 1 then 0 is a ten. Before any other key it was an ace, and that key takes its turn next.
function finishOne(key) {
  dropRefusal();
  if (key === "escape") closeSheet();
  else if (key !== "backspace") click(named(key === "0" ? "t" : "a"), key);
  if (!["escape", "backspace", "enter", "0"].includes(key)) typed.splice(1, 0, key);
}

function click(button, key) {
  if (!button || button.disabled) return refuse(word("dead_key", { key: key.toUpperCase() }));
  if (hasJustArrived(button) && performance.now() - doneAt > OWN_CHANGE_MS) return refuse(word("key_overtaken"));
  doneAt = performance.now();
  pressByKey(button);
}

// An initial that several share moves among them, and Enter chooses.
function byInitial(key, pad) {
  const group = document.activeElement.closest("[role=group]") ?? sheet()?.querySelector(".to");
  const starting = (within) =>
    [...(within?.querySelectorAll(".button:enabled") ?? [])].filter((one) =>
      one.textContent.toLowerCase().startsWith(key),
    );
  const found = pad ? [] : starting(group).length ? starting(group) : starting(sheet()?.querySelector(".sheet-body"));
  if (found.length > 1) found[(found.indexOf(document.activeElement) + 1) % found.length].focus();
  else click(found[0], key);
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
