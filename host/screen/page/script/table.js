// The table's screen.

import "./awake.js";
import "./keyboard.js";
import { button } from "./buttons.js";
import { captions, showLevel } from "./captions.js";
import { closeSheet, openSheet, useSheets } from "./dialog.js";
import { h } from "./dom.js";
import { flourish } from "./flourish.js";
import { gives } from "./gives.js";
import { invitationSheet, phonesButton, phonesOffSheet } from "./invitation.js";
import { connect, live } from "./link.js";
import { moment } from "./moment.js";
import { logo, show, waiting } from "./page.js";
import { pyramid } from "./pyramid.js";
import { setup } from "./setup.js";
import { offeredSheet, recapBox, sheetOf } from "./sheets.js";
import { tally } from "./tally.js";
import { toast } from "./toast.js";
import { word } from "./words.js";

const GIVES_WITH_BUTTONS = 3;
const STAGES = { waiting: () => waiting(word("getting_ready")), setup, play: night, recap: night };

let listening = false;
let recapsAsked;
let troubleAt;

function redraw() {
  show(STAGES[live.view.stage](live.view), word("table_lost"));
  showLevel();
}

function night(view) {
  const over = view.stage === "recap";
  const now = moment(view.moment, view.turn);
  const board = over
    ? [now, recapBox(view.recap)]
    : [h("div.felt", null, pyramid(view.pyramid)), now, gives(view.gives, GIVES_WITH_BUTTONS)];
  const dock = over ? [...view.dock, { label: word("players"), id: "players" }] : view.dock;
  return h(
    "div.night-screen",
    { key: view.stage, class: `stage-${view.stage}`, "data-turn": view.turn },
    bar(view),
    h("main", null, board, h("div.dock", null, dock.map(button))),
    !over && tally(view),
    captions(view, redraw),
  );
}

function bar(view) {
  return h(
    "header.bar",
    null,
    logo(),
    h("p.progress", null, h("b", null, view.game), view.progress),
    h(
      "nav",
      null,
      view.bar.map(button),
      phonesButton(),
      document.fullscreenEnabled && button({ label: word("full_screen"), tone: "roomy", action: toggleFullScreen }),
      button(view.more),
    ),
  );
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

useSheets((id, picks) => {
  const { players, join } = live.view;
  if (id === "phones") return invitationSheet(picks);
  if (id === "phones off") return phonesOffSheet();
  if (id === "players" && players) {
    const everyone = players.map(({ id, name, colour }) => ({ id, label: name, colour }));
    return sheetOf({ title: word("players"), menu: [...everyone, ...join] }, picks);
  }
  return offeredSheet(id, picks);
});

connect({
  onNews(news) {
    const onlyLevel = Object.keys(news).join() === "level" && listening === (news.level !== null);
    listening = typeof live.level === "number";
    if (onlyLevel) return showLevel();
    redraw();
    flourish(live.view);
    if (news.trouble && news.trouble.at !== troubleAt) toast(news.trouble.text);
    troubleAt = live.trouble?.at;
    if (live.view.stage === "play" && live.view.recaps_asked > recapsAsked) {
      closeSheet();
      openSheet("?recap");
    }
    recapsAsked = live.view.recaps_asked;
  },
});
