// The sheet that lets phones join.

import { button } from "./buttons.js";
import { drawSheet } from "./dialog.js";
import { h } from "./dom.js";
import { live, send } from "./link.js";
import { sheetOf } from "./sheets.js";
import { word } from "./words.js";

export function phonesButton() {
  const count = live.joined?.length;
  const label = word(!live.invitations ? "phones" : count ? "phones_in" : "phones_on", { count });
  return button({ id: "phones", label });
}

export function invitationSheet(picks) {
  return { title: word("phones_title"), body: live.invitations ? invitation(picks) : offer() };
}

export function phonesOffSheet() {
  const confirm = { label: word("switch_off"), tone: "pink", tap: { do: "SwitchPhones", on: false } };
  const cut = live.joined?.length ? word("cut_off", { names: live.joined.join(", ") }) : "";
  return live.invitations && sheetOf({ title: word("switch_off_title"), text: `${cut} ${word("new_code")}`, confirm });
}

function offer() {
  const on = { label: word("switch_on"), tone: "gold", action: () => send({ do: "SwitchPhones", on: true }) };
  return [h("p.prose", null, word("phones_offer")), h("div.sheet-foot", null, button(on))];
}

function invitation(picks) {
  const { url, code, reachable } = live.invitations[(picks.address ?? 0) % live.invitations.length];
  const another = () => {
    picks.address = (picks.address ?? 0) + 1;
    drawSheet();
  };
  const names = live.joined?.join(", ");
  return h(
    "div.invitation",
    null,
    h("img", { src: code, alt: word("qr_code") }),
    h(
      "div",
      null,
      h("p.prose", null, word(reachable ? "how_to_join" : "no_network")),
      h("p.address", null, url),
      h("p.joined", null, word(names ? "joined" : "nobody_joined", { names })),
      live.invitations.length > 1 && button({ label: word("another_address"), action: another }),
      button({ id: "phones off", label: word("switch_off") }),
    ),
  );
}
