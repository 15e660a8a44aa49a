// Who a give is for, and who it is from.

import { button } from "./buttons.js";
import { choices, group } from "./choices.js";
import { drawSheet } from "./dialog.js";
import { h, name } from "./dom.js";
import { word } from "./words.js";

/** A button for each player who can be given to. */
export function targets(give, giver = give.tap.giver) {
  return give.players.map((player) => ({
    ...player,
    disabled: player.seat === giver || (player.disabled && giver === give.tap.giver),
    tap: { ...give.tap, giver, targets: [player.seat] },
  }));
}

export function givePicker(give, picks) {
  const pick = (change) => () => {
    Object.assign(picks, change);
    drawSheet();
  };
  const { giver = give.tap.giver } = picks;
  const most = give.givers.find(({ seat }) => seat === giver)?.most ?? give.most;
  const wanted = picks.seats === undefined && !give.givers.length ? [] : picks.seats;
  const seats = most > 1 && wanted ? wanted.filter((seat) => seat !== giver).slice(0, most) : null;
  const oneOfSeveral = ({ tap, ...player }) => ({
    ...player,
    disabled: player.disabled || seats.length >= most || (!give.repeats && seats.includes(player.seat)),
    repeats: give.repeats,
    action: () => {
      pick({ seats: [...seats, player.seat] })();
      document.querySelector("dialog .sheet-foot .gold").focus();
    },
  });
  const asGiver = ({ seat, label, most }) => ({
    label,
    chosen: seat === giver,
    disabled: !most,
    action: pick({ giver: seat === giver ? null : seat }),
  });
  const toggle = pick({ seats: seats ? null : [] });
  const several = { label: give.several, key: "+", chosen: !!seats, disabled: most < 2, action: toggle };
  const none = !seats?.length;
  const back = { label: word("back"), key: "backspace", disabled: none, action: pick({ seats: seats?.slice(0, -1) }) };
  const splits = give.worth && seats?.length > 1;
  const uneven = splits && picks.split?.seats === seats.join() ? picks.split.shares : null;
  const shares = splits && (uneven ?? evenShares(give.worth, seats.length));
  const picked = (seat, place) => {
    const player = give.players.find((one) => one.seat === seat);
    if (!shares || !player) return chip(player);
    const split = { seats: seats.join(), shares: raised(shares, place) };
    const spoken = word("bigger_share", { name: player.label, share: shares[place] });
    return button({ label: `${shares[place]} ${player.label}`, colour: player.colour, spoken, action: pick({ split }) });
  };
  const tap = { ...give.tap, giver, targets: seats, shares: uneven };
  const done = { label: word("give"), tone: "gold", disabled: none, tap };
  const everyone = targets(give, giver);
  return [
    h("p.hint", null, seats ? give.next : give.hint),
    h(
      "div.to",
      { role: "group", "aria-label": word("to") },
      choices(seats ? everyone.map(oneOfSeveral) : everyone, true),
    ),
    give.givers.length > 0 && group({ title: word("from_optional"), menu: give.givers.map(asGiver) }),
    give.several &&
      h(
        "div.sheet-foot",
        null,
        h("div.picked", null, seats?.map(picked)),
        give.givers.length > 0 && button(several),
        button(back),
        button(done),
      ),
  ];
}

function evenShares(worth, count) {
  return Array.from({ length: count }, (_, place) => Math.floor(worth / count) + (place < worth % count));
}

// One more for this place, from the largest of the others, who keep at least one.
function raised(shares, place) {
  const others = shares.map((share, at) => (at === place ? 0 : share));
  const from = others.lastIndexOf(Math.max(...others));
  return others[from] > 1 ? shares.map((share, at) => share + (at === place) - (at === from)) : shares;
}

function chip(player) {
  return player && h("span.chip", { style: `--colour: ${player.colour}` }, name(player.label));
}
