// The table's screen.

import "./awake.js";
import "./keyboard.js";
import { button } from "./buttons.js";
import { captions, showLevel } from "./captions.js";
import { openSheet, useSheets } from "./dialog.js";
import { h } from "./dom.js";
import { gives } from "./gives.js";
import { invitationSheet, phonesButton } from "./invitation.js";
import { connect, live, send } from "./link.js";
import { moment } from "./moment.js";
import { logo, show, waiting } from "./page.js";
import { pyramid } from "./pyramid.js";
import { forgetSetup, setup } from "./setup.js";
import { offeredSheet } from "./sheets.js";
import { tally } from "./tally.js";
import { toast } from "./toast.js";

const GIVES_WITH_BUTTONS = 3;
const STAGES = {
  waiting: () => waiting("Getting ready…"),
  setup: (view) => setup(view, redraw),
  play: night,
  recap: night,
};

let listening = false;
let recapAsked = false;
let troubleAt;

function redraw() {
  show(STAGES[live.view.stage](live.view), "The host has stopped. This page comes back when it does.");
  showLevel();
}

function night(view) {
  forgetSetup();
  const board =
    view.stage === "recap"
      ? [moment(view.moment, view.turn), recap(view)]
      : [
          h("div.felt", null, pyramid(view.pyramid)),
          h("div.centre", null, moment(view.moment, view.turn), gives(view.gives, GIVES_WITH_BUTTONS)),
        ];
  return h(
    "div.night-screen",
    { key: view.stage, class: `stage-${view.stage}`, "data-turn": view.turn },
    bar(view),
    h("main", null, board, h("div.dock", null, view.dock.map(button), view.stage === "recap" && playersButton())),
    view.stage === "play" && tally(view),
    captions(view, redraw),
  );
}

function bar(view) {
  const history = (label, key, tap) => button({ label, key, disabled: !tap, action: () => send(tap) });
  return h(
    "header.bar",
    null,
    logo(),
    h("p.progress", null, h("b", null, view.game), view.progress),
    h(
      "nav",
      null,
      history("Undo", "u", view.undo),
      history("Redo", null, view.redo),
      phonesButton(),
      button(view.rules),
      document.fullscreenEnabled && button({ label: "Full screen", action: toggleFullScreen }),
      button(view.more),
    ),
  );
}

function playersButton() {
  return button({ label: "Players", id: "players" });
}

function recap(view) {
  const box = h("div.recap-box");
  box.innerHTML = view.recap; // built as a tree by the host, where names can only be text
  return box;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

useSheets((id, picks) => {
  const { view } = live;
  if (id === "phones") return invitationSheet(picks);
  if (id === "recap") return view.recap && { title: "The night so far", body: recap(view) };
  if (id === "players" && view.players) {
    const everyone = view.players.map(({ id, name, colour }) => ({ id, label: name, colour }));
    return offeredSheet({ id, title: "Players", menu: [...everyone, ...view.join] }, id, picks);
  }
  return offeredSheet(view, id, picks);
});

connect({
  onNews(news) {
    const onlyLevel = Object.keys(news).join() === "level" && listening === (news.level !== null);
    listening = typeof live.level === "number";
    if (onlyLevel) return showLevel();
    redraw();
    if (news.trouble && news.trouble.at !== troubleAt) toast(news.trouble.text);
    troubleAt = live.trouble?.at;
    if (news.refusal) toast(news.refusal);
    const wasAsked = recapAsked;
    recapAsked = live.view.stage === "play" && !!live.view.recap;
    if (recapAsked && !wasAsked) openSheet("recap");
  },
});
