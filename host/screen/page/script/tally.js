// Everybody's total. A row opens that player's choices.

import { button } from "./buttons.js";
import { openSheet } from "./dialog.js";
import { h } from "./dom.js";

export function tally({ players, unit, join }) {
  const most = Math.max(1, ...players.map((player) => player.total));
  const withNight = players[0].night !== null;
  return h(
    "aside.tally.panel",
    { "aria-label": "Tally", style: `--players: ${players.length}`, class: players.length > 9 && "crowded" },
    h(
      "div.tally-head",
      null,
      h("h2", null, unit),
      join.map((spec) => button({ ...spec, label: withNight ? "+ Add" : "+ Add a player" })),
      withNight && [h("span.column", null, "Game"), h("span.column", null, "Night")],
    ),
    h("ul", null, players.map((player) => h("li", null, row(player, most)))),
  );
}

function row(player, most) {
  const notes = [player.note, player.points].filter(Boolean).join(" · ");
  return h(
    "button.standing",
    {
      type: "button",
      class: player.away && "away",
      style: `--colour: ${player.colour}; --share: ${player.total / most}`,
      "aria-haspopup": "dialog",
      onclick: () => openSheet(player.id),
    },
    h("span.who", null, h("bdi.name", { class: player.name.length > 9 && "long" }, player.name), h("small", null, notes)),
    h("b.total", { key: player.total }, player.total),
    player.night !== null && h("span.night", null, player.night),
  );
}
