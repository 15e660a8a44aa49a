// Playing cards, drawn on a field of 100 by 140.

import { h } from "./dom.js";
import { word } from "./words.js";

export const SUITS = ["s", "h", "c", "d"];
export const RANK_KEYS = ["a", "2", "3", "4", "5", "6", "7", "8", "9", "0 t", "j", "q", "k"];

const INDEXES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUIT_CLASSES = { s: "spades", h: "hearts", c: "clubs", d: "diamonds" };

// Each is 20 across, around the origin. The star stands in for a suit that nobody has said.
const STAR = "M0-9L2.8-3.2L9 -2.3L4.5 2.2L5.6 8.4L0 5.5L-5.6 8.4L-4.5 2.2L-9-2.3L-2.8-3.2Z";
const STEM = "M0 1Q0 8-4 10H4Q0 8 0 1Z";
const PIPS = {
  h: "M0 10C-4 5-10 1-10-4A5.2 5.2 0 0 1 0-5.5A5.2 5.2 0 0 1 10-4C10 1 4 5 0 10Z",
  d: "M0-10.5Q3.5-4.5 8.5 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.5 0Q-3.5-4.5 0-10.5Z",
  s: `M0-10.5C-4-5.5-9.5-2.5-9.5 2A4.9 4.9 0 0 0 0 3.5A4.9 4.9 0 0 0 9.5 2C9.5-2.5 4-5.5 0-10.5Z${STEM}`,
  c: `${disc(0, -5.2)}${disc(-5.2, 2)}${disc(5.2, 2)}M-2-2V2H2V-2Z${STEM}`,
};

// Where the pips of each number lie, as [x, y] from the middle.
const pair = (y) => [[-15, y], [15, y]];
const CORNERS = [...pair(-40), ...pair(40)];
const EIGHT = [...CORNERS, ...pair(-13.5), ...pair(13.5)];
const SPOTS = {
  2: [[0, -36], [0, 36]],
  3: [[0, -38], [0, 0], [0, 38]],
  4: CORNERS,
  5: [...CORNERS, [0, 0]],
  6: [...CORNERS, ...pair(0)],
  7: [...CORNERS, ...pair(0), [0, -20]],
  8: [...CORNERS, ...pair(0), [0, -20], [0, 20]],
  9: [...EIGHT, [0, 0]],
  10: [...EIGHT, [0, -27], [0, 27]],
};
const HEADWEAR = {
  11: "M-14 8Q-14-2-22-3Q-13-12-6-2Q-5-9 0-14Q5-9 6-2Q13-12 22-3Q14-2 14 8Z",
  12: "M-16 8L-21-7L-11-1L-8-11L-3-3L0-14L3-3L8-11L11-1L21-7L16 8Z",
  13: "M-17 8L-20-11L-9-2L0-14L9-2L20-11L17 8Z",
};

export function cardName({ rank, suit }) {
  if (!rank) return word("no_idea");
  const named = word("ranks").split(" ")[rank - 1];
  return suit ? word("card_of", { rank: named, suit: word("suits").split(" ")[SUITS.indexOf(suit)] }) : named;
}

/** Face down when it has no rank, and a question mark when nobody knows it.
 * `full` draws the pips; otherwise the rank is as large as it can be. */
export function card(face, { full = false, label = null } = {}) {
  const named = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const shown = full && face.rank ? fullFace : boldFace;
  const drawing = face.rank === undefined ? cardBack(pip(null, 50, 70, 2.2)) : shown(face);
  return h("svg.card", { viewBox: "0 0 100 140", ...named }, drawing);
}

export function cardBack(...emblem) {
  return h("g.back", null, paper(), h("rect.inlay", { x: 7, y: 7, width: 86, height: 126, rx: 6 }), emblem);
}

export function boldFace({ rank, suit, sideways }) {
  if (!sideways) return front(suit, index(rank, 50, 68, 72), pip(suit, 50, 104, 2.2));
  // Turned back upright on a card that lies on its side, or a six and a nine would be anyone's guess.
  const marks = [index(rank, 24, 94, rank === 10 ? 62 : 72), pip(suit, 86, 66, 2.2)];
  return front(suit, h("g", { transform: "rotate(90 50 70)" }, marks));
}

function fullFace({ rank, suit }) {
  if (!suit) return front(suit, corners(rank, suit), index(rank, 50, 94, 70));
  if (rank === 1) return front(suit, corners(rank, suit), pip(suit, 50, 70, 2.8));
  if (SPOTS[rank]) {
    const pips = SPOTS[rank].map(([x, y]) => pip(suit, 50 + x, 70 + y, rank > 7 ? 0.8 : 0.9, y > 0));
    return front(suit, corners(rank, suit), pips);
  }
  return front(
    suit,
    corners(rank, suit),
    h("rect.court", { x: 24, y: 20, width: 52, height: 100, rx: 5 }),
    h("path.crown", { d: HEADWEAR[rank], transform: "translate(50 42)" }),
    index(rank, 50, 88, 44),
    pip(suit, 50, 105, 0.9),
  );
}

function corners(rank, suit) {
  const corner = (turn) =>
    h("g", { transform: `rotate(${turn} 50 70)` }, index(rank, 13.5, 23, 21), pip(suit, 13.5, 34, 0.6));
  return suit ? [corner(0), corner(180)] : [pip(null, 16, 18, 0.8), pip(null, 84, 122, 0.8)];
}

function front(suit, ...marks) {
  return h("g.front", { class: SUIT_CLASSES[suit] }, paper(), marks);
}

function paper() {
  return h("rect.paper", { width: 100, height: 140, rx: 10 });
}

function index(rank, x, y, size) {
  return h("text", { x, y, "font-size": size }, INDEXES[rank - 1] ?? "?");
}

function pip(suit, x, y, scale, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`;
  return h("path", { class: !suit && "star", d: PIPS[suit] ?? STAR, transform });
}

function disc(x, y) {
  return `M${x - 4.8} ${y}a4.8 4.8 0 1 0 9.6 0a4.8 4.8 0 1 0-9.6 0Z`;
}
