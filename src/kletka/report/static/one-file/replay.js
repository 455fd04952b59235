// A game of one file at any move: as its own code drew it, or else just the moves.

import { notice } from "../controls.js";
import { fill, html } from "../dom.js";
import { inLanguage, t } from "../language.js";
import { rebuiltFrames } from "./frames.js";
import { Grids, isWide } from "./grids.js";

// A move that the reader may not know is null. The second player's are shaded.
function listMoves(list, moves, movers, names) {
  const entry = (move, i) =>
    list.button(i + 1, [html("small", `${i + 1}.`), html("bdi", move ?? "…")], {
      class: Number(movers[i]) === 1 && "second",
      title: names[movers[i]],
    });
  list.element.classList.add("by-seat");
  fill(list.element, moves.map(entry));
}

// The disc of a player whose moves put down discs of one colour, which the other's don't.
export function seatSign(side, replay) {
  const [first, ...changes] = replay?.frames ?? [];
  const colours = new Map(
    Object.entries(first?.[0]?.colours ?? {}).filter(([text]) => text !== "."),
  );
  const placed = [new Set(), new Set()];
  changes.forEach(([grid], i) => {
    for (const text of Object.keys(grid?.cells ?? {}))
      if (colours.has(text)) placed[replay.movers[i]].add(colours.get(text));
  });
  const [colour] = placed[side];
  const isOwn = placed[side].size === 1 && !placed[1 - side].has(colour);
  return isOwn && html("span.seat-sign", { style: { background: colour } });
}

export function oneFileReplay(game, { frames: changes = [], undrawn, moves, movers }, list) {
  const frames = rebuiltFrames(changes);
  const grids = new Grids({ frames });
  const names = game.players.map((row) => row.bot);
  listMoves(list, moves, movers, names);

  function show(at) {
    grids.show(frames[at] ?? []);
    return at ? `${at}. ${moves[at - 1] ?? "…"} — ${names[movers[at - 1]]}` : t("The start");
  }

  const cause = () => inLanguage(undrawn) && html("p", html("small", inLanguage(undrawn)));
  return {
    isWide: frames.some(isWide),
    pace: 700,
    show,
    boards: undrawn
      ? notice(
          "warning",
          html("p", t("The boards can’t be drawn, so only the moves are shown.")),
          cause() || null,
        )
      : grids.element,
  };
}
