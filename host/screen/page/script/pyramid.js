// The pyramid, or the bus, as it lies on the table. A card that is up opens the ways to put it right.

import { boldFace, cardBack } from "./cards.js";
import { openSheet } from "./dialog.js";
import { h } from "./dom.js";
import { word } from "./words.js";

const [WIDTH, HEIGHT, GAP, MARGIN] = [100, 140, 16, 22];
const SMALLEST_FIELD = 380; // or a pyramid of one card would be a poster

export function pyramid({ rows, inverted, label, kind }) {
  const width = Math.max(SMALLEST_FIELD, ...rows.map(rowWidth)) + 2 * MARGIN;
  const height = rows.length * (HEIGHT + GAP) - GAP + 2 * MARGIN;
  const places = rows.flatMap((row, number) => {
    const y = MARGIN + HEIGHT / 2 + (inverted ? number : rows.length - 1 - number) * (HEIGHT + GAP);
    let left = (width - rowWidth(row)) / 2;
    return row.map((slot) => {
      const x = left + across(slot) / 2;
      left += across(slot) + GAP;
      return place(slot, x, y);
    });
  });
  return h("svg.pyramid", { class: kind, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, places);
}

function place(slot, x, y) {
  const lie = `rotate(${slot.sideways ? -90 : 0}) translate(${-WIDTH / 2} ${-HEIGHT / 2})`;
  const ring = h("rect.ring", { x: -7, y: -7, width: WIDTH + 14, height: HEIGHT + 14, rx: 16 });
  const drawing = h("g", { transform: lie }, slot.label ? boldFace(slot) : cardBack(), slot.mark && ring);
  return h(
    "g.slot",
    {
      transform: `translate(${x} ${y})`,
      class: [slot.mark, slot.label ? "up" : "down", slot.id && "opens"],
      onclick: slot.id ? () => openSheet(slot.id) : null,
    },
    h("g.turning", { key: slot.label }, drawing),
    slot.worth && (slot.label ? badge(slot) : worth(slot.worth, 64)),
    slot.mark === "next" && nextTag(slot),
  );
}

function badge(slot) {
  const transform = `translate(${across(slot) / 2 - 10} ${down(slot) / 2 - 10})`;
  return h("g.badge", { transform }, h("circle", { r: 19 }), worth(slot.worth, 27));
}

function nextTag(slot) {
  return h(
    "g.tag",
    { transform: `translate(0 ${down(slot) / 2 - 6})` },
    h("rect", { x: -40, y: -14, width: 80, height: 30, rx: 15 }),
    h("text", { y: 9, "font-size": 24 }, word("next")),
  );
}

function worth(number, largest) {
  const size = largest * Math.min(1, 2.1 / String(number).length);
  return h("text.worth", { y: size * 0.35, "font-size": size }, number);
}

function rowWidth(row) {
  return row.reduce((sum, slot) => sum + across(slot) + GAP, -GAP);
}

function across(slot) {
  return slot.sideways ? HEIGHT : WIDTH;
}

function down(slot) {
  return slot.sideways ? WIDTH : HEIGHT;
}
