// The strip at the bottom: what the host says, what it heard and made of it, and what can be said.

import { h } from "./dom.js";
import { live } from "./link.js";
import { startTalking } from "./push-to-talk.js";
import { subtitle } from "./subtitle.js";
import { word } from "./words.js";

export function captions(view, redraw) {
  return h(
    "footer.captions",
    null,
    h("div.subtitles", { "data-fit": true }, h("p", null, subtitle(view.said, redraw))),
    h("div.ears", null, microphone(view.mode), meaning(view.heard)),
    transcript(view.lines),
    h("p.examples", null, h("b", null, sayWhat(view.mode)), view.examples.map((text) => h("span", null, text))),
  );
}

/** For the set-up page, which is silent unless the table is being met by voice. */
export function hearing({ said, lines }) {
  const ears = typeof live.level === "number" && h("div.ears", null, microphone(), transcript(lines.slice(-1)));
  return h("div.hearing", null, h("div.subtitles", { "data-fit": true }, h("p", null, said)), ears);
}

/** Changes many times a second, so it goes around the drawing. */
export function showLevel() {
  document.querySelector(".level")?.style.setProperty("--level", live.level ?? 0);
}

function microphone(mode) {
  const on = typeof live.level === "number";
  const meter = h("span.level", { role: "img", "aria-label": word("level") });
  const push = { type: "button", onpointerdown: startTalking, onclick: startTalking };
  return h(
    "div.microphone",
    null,
    mode === "push" && h("button.button", push, word("hold_to_talk")),
    on ? meter : h("span.off", null, word("mic_off")),
    live.recording && h("b.recording", null, word("recording")),
  );
}

function meaning(last) {
  const text = last && h("b", null, last.speaker ? word("meant_by", last) : last.meaning);
  return h("div.heard", { class: last?.verdict, "data-fit": true }, h("p", null, text));
}

function transcript(lines) {
  const line = ({ speaker, text, talk }) =>
    h("li", { class: talk && "talk" }, h("b", null, h("bdi", null, speaker ?? word("someone")), ": "), h("bdi", null, text));
  return h("ol.transcript", { "aria-label": word("heard") }, lines.map(line));
}

function sayWhat(mode) {
  return word(mode === "host" ? "say_host" : "say");
}
