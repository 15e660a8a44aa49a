// What both pages do to show a view.

import { drawSheet } from "./dialog.js";
import { draw, h } from "./dom.js";
import { fitText } from "./fit.js";
import { isSending, live } from "./link.js";
import { setStatus } from "./toast.js";
import { word } from "./words.js";

const SLOW_MS = 250; // an answer that comes sooner needs no word

let slow = null;

export function show(content, whenLost) {
  draw(document.getElementById("app"), content);
  document.body.classList.toggle("lost", !!live.lost);
  document.getElementById("app").setAttribute("aria-busy", isSending());
  fitText();
  drawSheet();
  if (isSending()) {
    slow ??= setTimeout(setStatus, SLOW_MS, word("sending"));
  } else {
    clearTimeout(slow);
    slow = null;
    setStatus(live.lost ? whenLost : "");
  }
}

export function logo() {
  return h("h1.logo", null, h("img", { src: "icon.svg", alt: "" }), h("span", null, "Pyramid Host"));
}

export function waiting(text) {
  return h("main.waiting", { key: "waiting" }, logo(), h("p", null, text));
}

addEventListener("resize", fitText);
document.fonts.addEventListener("loadingdone", fitText);
