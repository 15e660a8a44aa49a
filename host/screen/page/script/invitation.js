// The sheet that lets phones join.

import { button } from "./buttons.js";
import { drawSheet, openSheet } from "./dialog.js";
import { h } from "./dom.js";
import { live, send } from "./link.js";

export function phonesButton() {
  const joined = live.invitations ? live.joined.length : 0;
  const label = live.invitations ? `Phones: ${joined || "on"}` : "Phones";
  return button({ label, action: () => openSheet("phones") });
}

export function invitationSheet(picks) {
  return { title: "Phones as buttons", body: live.invitations ? invitation(picks) : offer() };
}

function offer() {
  return [
    h("p.prose", null, "Everyone gets their own buttons, with no app. Only phones that scan the code can join."),
    h("div.sheet-foot", null, switchTo(true, "Switch phones on", "gold")),
  ];
}

function invitation(picks) {
  const { url, code, reachable } = live.invitations[(picks.address ?? 0) % live.invitations.length];
  const another = () => {
    picks.address = (picks.address ?? 0) + 1;
    drawSheet();
  };
  const names = live.joined.map((seat) => live.view.players?.[seat]?.name).filter(Boolean);
  const advice = reachable
    ? "Join this laptop’s Wi-Fi, point your camera here, and pick your name."
    : "This laptop is on no network. Connect it to Wi-Fi, then switch phones off and on.";
  return h(
    "div.invitation",
    null,
    h("img", { src: code, alt: "QR code of the address" }),
    h(
      "div",
      null,
      h("p.prose", null, advice),
      h("p.address", null, url),
      h("p.joined", null, names.length ? `In: ${names.join(", ")}` : "Nobody has joined yet."),
      live.invitations.length > 1 && button({ label: "Try another address", action: another }),
      switchTo(false, "Switch phones off"),
    ),
  );
}

function switchTo(on, label, tone) {
  return button({ label, tone, action: () => send({ do: "Phones", on }) });
}
