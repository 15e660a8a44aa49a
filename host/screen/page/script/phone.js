// One player's phone.

import { button } from "./buttons.js";
import { closeSheet, openSheet, useSheets } from "./dialog.js";
import { h } from "./dom.js";
import { gives } from "./gives.js";
import { connect, live } from "./link.js";
import { moment } from "./moment.js";
import { logo, show, waiting } from "./page.js";
import { choices, offeredSheet, targets } from "./sheets.js";
import { toast } from "./toast.js";

const STAGES = { waiting: () => waiting("The table is being set up…"), pick, play };

// The path holds the token, so that a seat is remembered for this table only.
const SEAT_KEY = `seat ${location.pathname}`;

function sitAt(seat) {
  remember(seat);
  closeSheet();
  connect({ query: `?seat=${seat ?? ""}`, onNews });
}

function remember(seat) {
  try {
    localStorage.setItem(SEAT_KEY, seat ?? "");
  } catch {
    // Storage is blocked: the name is asked for again after a reload.
  }
}

function remembered() {
  try {
    return localStorage.getItem(SEAT_KEY);
  } catch {
    return null;
  }
}

function onNews(news) {
  show(STAGES[live.view.stage](live.view), "Looking for the table… If this lasts, scan the code again.");
  if (news.refusal) toast(news.refusal);
  if (news.view?.stage === "pick" && remembered()) sitAt(null); // that player's joining was undone
}

function pick(view) {
  const names = view.seats.map((player) => ({ ...player, action: () => sitAt(player.seat) }));
  return h("main.pick", { key: "pick" }, logo(), h("h2", null, "Who are you?"), choices(names));
}

function play(view) {
  return h(
    "div.hand-held",
    { key: "play", style: `--colour: ${view.me.colour}`, "data-turn": view.turn },
    header(view),
    h(
      "main",
      null,
      moment(view.moment, view.turn),
      view.standings.length > 0 && h("ol.final", { "aria-label": "Standings" }, view.standings.map(standing)),
      gives(view.gives, Infinity),
      h("div.dock", null, view.dock.map(button)),
      view.give.map(giving),
    ),
    h("footer", null, view.said),
  );
}

function header({ me, unit }) {
  const notes = [me.note, me.points, me.night !== null && `${me.night} tonight`].filter(Boolean);
  return h(
    "header.me",
    null,
    h("div.who", null, h("h1", { dir: "auto" }, me.name), h("p", null, notes.join(" · "))),
    h("p.mine", null, h("b.total", { key: me.total }, me.total), unit),
    h("button.button", { type: "button", "aria-haspopup": "dialog", onclick: () => openSheet(me.id) }, "Me"),
  );
}

function standing({ name, colour, total }) {
  return h("li", { style: `--colour: ${colour}` }, h("bdi", null, name), h("b", null, total));
}

function giving(spec) {
  return h(
    "section.giving",
    { "aria-label": "Give" },
    h("h2", null, spec.title),
    choices(targets(spec.give)),
    spec.give.several && button({ id: spec.id, label: spec.label }),
  );
}

useSheets((id, picks) => {
  const sheet = offeredSheet(live.view, id, picks);
  const other = id === "me" && button({ label: "I’m someone else", action: () => sitAt(null) });
  return sheet && { ...sheet, body: [sheet.body, other] };
});

sitAt(remembered());
