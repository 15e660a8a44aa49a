// What both pages do to show a view.

import { drawSheet } from "./dialog.js";
import { draw, h } from "./dom.js";
import { fitText } from "./fit.js";
import { live } from "./link.js";
import { steadyButtons } from "./steady.js";

export function show(content, whenLost) {
  const lost = live.lost && h("p.lost", { role: "status" }, whenLost);
  draw(document.getElementById("app"), content, lost);
  drawSheet();
  fitText();
  steadyButtons();
}

export function logo() {
  return h("h1.logo", null, h("img", { src: "icon.svg", alt: "" }), "Pyramid Host");
}

export function waiting(text) {
  return h("main.waiting", { key: "waiting" }, logo(), h("p", null, text));
}

addEventListener("resize", fitText);
document.fonts.addEventListener("loadingdone", fitText);
