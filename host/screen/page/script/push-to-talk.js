// While the space bar or the button is held, the host is told a few times a second.

import { live, signal } from "./link.js";

const EVERY_MS = 250;

let timer = null;

export function startTalking(event) {
  if (timer) return;
  signal({ do: "PushToTalk" });
  if (event.type !== "click") timer = setInterval(() => signal({ do: "PushToTalk" }), EVERY_MS);
}

function stopTalking() {
  clearInterval(timer);
  timer = null;
}

function isTalkKey(event) {
  return event.key === " " && live.view.mode === "push" && !event.target.matches("input");
}

addEventListener("keydown", (event) => {
  if (!isTalkKey(event)) return;
  event.preventDefault();
  startTalking(event);
});
addEventListener("keyup", (event) => {
  if (!isTalkKey(event)) return;
  event.preventDefault(); // or it would also press the button that has the focus
  stopTalking();
});
for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, stopTalking);
