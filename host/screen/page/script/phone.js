// One player's phone. Nothing scrolls and each part keeps its place, whatever others do.

import { button, pressable } from "./buttons.js";
import { choices } from "./choices.js";
import { closeSheet, useSheets } from "./dialog.js";
import { h, name } from "./dom.js";
import { targets } from "./give-picker.js";
import { gives } from "./gives.js";
import { connect, live, send } from "./link.js";
import { moment } from "./moment.js";
import { logo, show, waiting } from "./page.js";
import { nameForm, offeredSheet } from "./sheets.js";
import { subtitle } from "./subtitle.js";
import { word } from "./words.js";

const STAGES = { waiting: () => waiting(word("being_set_up")), pick, play };
const SEAT_KEY = `seat ${location.pathname}`; // the path holds the token, so it is for this table only
const STORES = ["sessionStorage", "localStorage"]; // this tab's own choice, and else this phone's last

// A name serves only to pick a seat. From then on the phone is known by the seat's identity.
let claim = { seat: STORES.map((store) => stored(() => window[store].getItem(SEAT_KEY))).find(Boolean) ?? "" };

function remember(seat) {
  claim = { seat };
  for (const store of STORES) stored(() => window[store].setItem(SEAT_KEY, seat));
}

function stored(use) {
  try {
    return use();
  } catch {
    return null; // storage is blocked: the name is asked for again after a reload
  }
}

function become(chosen) {
  remember("");
  claim = { name: chosen };
  closeSheet();
  connect();
}

function onNews(news) {
  if (news.view?.me && news.view.me.identity !== claim.seat) remember(news.view.me.identity);
  show(STAGES[live.view.stage](live.view), word("phone_lost"));
}

function pick(view) {
  const names = view.seats.map((seat) => ({ ...seat, action: () => become(seat.name) }));
  const join = async (typed) => (await send({ ...view.join, name: typed })) && become(typed);
  return h(
    "main.pick",
    { key: "pick" },
    logo(),
    h("h2", null, word("who_are_you")),
    choices(names),
    view.join && [h("h3", null, word("new_here")), nameForm(join)],
  );
}

function play(view) {
  return h(
    "div.hand-held",
    { key: "play", style: `--colour: ${view.me.colour}; --others: ${view.others}`, "data-turn": view.turn },
    header(view),
    h(
      "main",
      null,
      moment(view.moment, view.turn),
      view.given.length > 0 && h("ul.own-gives", { "aria-label": word("your_gives") }, view.given.map(given)),
      gives(view.gives, Infinity),
    ),
    h("section.actions", { "aria-label": word("your_buttons") }, actions(view)),
    h("footer", null, subtitle(view.said, () => onNews({}))),
  );
}

function header({ me }) {
  return h(
    "header.me",
    null,
    h("div.who", null, h("h1", null, name(me.title)), h("p.one-line", null, me.notes)),
    h("p.mine", null, h("b.total", { key: me.total }, me.total), me.unit),
    h("button.button", pressable({ id: me.id }), word("me")),
  );
}

function actions(view) {
  if (view.dock.length) return h("div.dock", null, view.dock.map(button));
  if (view.standings.length) return h("ol.final", { "aria-label": word("standings") }, view.standings.map(standing));
  return view.give.map(giving);
}

function given({ text, colour, called }) {
  return h("li", { class: called && "called", style: `--colour: ${colour}` }, text);
}

function standing({ place, name: text, colour, total }) {
  const looks = { class: place === 1 && "first", style: `--colour: ${colour}` };
  return h("li", looks, h("span", null, place), name(text), h("b", null, total));
}

function giving({ id, title, give }) {
  const several = give.most > 1 && button({ id, label: give.several });
  return h("div.giving", null, h("div.giving-head", null, h("h2", null, title), several), choices(targets(give)));
}

useSheets((id, picks) => {
  const sheet = offeredSheet(id, picks);
  const other = id === "me" && button({ label: word("someone_else"), action: () => become("") });
  return sheet && { ...sheet, body: [sheet.body, other] };
});

connect({ query: () => claim, onNews });
