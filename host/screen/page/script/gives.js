// The open gives. A few carry their own buttons; in a crowd, each opens a sheet.

import { button, pressable } from "./buttons.js";
import { h, name } from "./dom.js";
import { word } from "./words.js";

let places = [];

export function gives(open, roomFor) {
  const crowd = open.length > roomFor;
  const newest = open.findLast((give) => give.menu.length && !give.called);
  const draw = (give) => (!give ? h("div.gap") : crowd ? chip(give) : row(give, give === newest));
  const stakes = new Set(open.map((give) => word("stakes_on", give)));
  return h(
    "section.gives",
    {
      class: [crowd && "crowd", open.length > 12 && "throng"],
      "aria-label": word("open_gives"),
      "data-more": word("more_gives", { count: open.length }),
    },
    inPlace(open, crowd ? Infinity : roomFor).map(draw),
    crowd && h("p.shared-stakes", null, [...stakes].map((text) => h("span", null, text))),
  );
}

// A give keeps its place for as long as it is open, and one that has gone leaves a gap for the next.
function inPlace(open, roomFor) {
  const ids = open.map((give) => give.id);
  places = places.map((id) => (ids.includes(id) ? id : null));
  for (const id of ids.filter((one) => !places.includes(one))) {
    places[places.includes(null) ? places.indexOf(null) : places.length] = id;
  }
  while (places.at(-1) === null) places.pop();
  if (places.length > roomFor) places = ids;
  return places.map((id) => open[ids.indexOf(id)]);
}

function row(give, hasKeys) {
  return h(
    "div.give",
    { ...looks(give), role: "group" },
    summary(give),
    h("small.stakes", null, give.hint),
    give.called && !give.menu.length && h("span.called-mark", null, word("called")),
    give.menu.map((spec) => button(hasKeys ? spec : { ...spec, key: null })),
  );
}

function chip(give) {
  const mark = give.called && h("span.called-mark", { role: "img", "aria-label": word("called") }, "!");
  const opens = pressable({ id: give.id, disabled: !give.menu.length });
  return h("button.give", { ...looks(give), ...opens }, summary(give), mark);
}

function summary(give) {
  return [h("b.amount", null, give.amount), h("span.who", null, name(give.name), h("small", null, name(give.from)))];
}

function looks(give) {
  return { class: give.called && "called", style: `--colour: ${give.colour}`, "aria-label": give.title };
}
