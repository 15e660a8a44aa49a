// The open gives. A few carry their own buttons; in a crowd, each opens a sheet.

import { button } from "./buttons.js";
import { openSheet } from "./dialog.js";
import { h } from "./dom.js";

export function gives(open, roomFor) {
  const crowd = open.length > roomFor;
  const newest = open.findLast((give) => give.menu.length);
  return h(
    "section.gives",
    { class: [crowd && "crowd", open.length > 12 && "throng"], "aria-label": "Open gives" },
    open.map((give) => (crowd ? chip(give) : row(give, give === newest))),
  );
}

function row(give, hasKeys) {
  return h(
    "div.give",
    { ...looks(give), role: "group", "aria-label": `${give.title} ${give.from}`.trim() },
    h("b.amount", null, give.amount),
    h("span.who", null, h("bdi", null, give.name), h("small", null, give.from)),
    give.called && h("span.called-mark", null, "Called!"),
    give.menu.map((spec) => button(hasKeys ? spec : { ...spec, key: null })),
  );
}

function chip(give) {
  return h(
    "button.give",
    { ...looks(give), type: "button", disabled: !give.menu.length, onclick: () => openSheet(give.id) },
    h("b.amount", null, give.amount),
    h("span.who", null, h("bdi", null, give.name)),
    give.called && h("span.called-mark", { role: "img", "aria-label": "called" }, "!"),
  );
}

function looks(give) {
  return { class: give.called && "called", style: `--colour: ${give.colour}` };
}
