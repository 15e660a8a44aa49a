// Everybody's sips, with points kept apart. A row opens that player's choices.

import { button, pressable } from "./buttons.js";
import { h, name } from "./dom.js";
import { word } from "./words.js";

export function tally({ players, unit, join }) {
  const most = Math.max(1, ...players.map((player) => player.total));
  const withNight = players[0].night !== null;
  return h(
    "aside.tally.panel",
    { "aria-label": word("tally"), style: `--players: ${players.length}`, class: players.length > 14 && "crowded" },
    h(
      "div.tally-head",
      null,
      h("h2", null, unit),
      join.map((spec) => button(withNight ? { ...spec, label: word("add_short"), spoken: spec.label } : spec)),
      withNight && [h("span.column", null, word("game")), h("span.column", null, word("night"))],
    ),
    h("ul", null, players.map((player) => h("li", null, row(player, most)))),
  );
}

function row(player, most) {
  return h(
    "button.standing",
    {
      ...pressable({ id: player.id }),
      class: player.away && "away",
      style: `--colour: ${player.colour}; --share: ${player.total / most}`,
    },
    h("span.who", null, name(player.name), h("small.one-line", null, player.notes)),
    h("b.total", { key: player.total }, player.total),
    player.night !== null && h("span.night", null, player.night, h("small", null, player.night_points)),
  );
}
