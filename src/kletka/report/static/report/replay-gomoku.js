// A Gomoku game's board, at any move.

import { copyButton } from "../controls.js";
import { Goban } from "../goban.js";
import { nameOf } from "../gomoku.js";
import { t } from "../language.js";
import { summary } from "./data.js";

export function gomokuReplay(game, replay, list) {
  const { size, rule } = summary.settings;
  const moves = replay.moves.map((place) => nameOf(place % size, Math.floor(place / size)));
  const goban = new Goban({ size });
  const faultyCell =
    game.reason === "move" &&
    game.detail.match(/: move \d+: ([a-v]\d+) is (?:already|a forbidden)/);
  list.list(moves);

  function show(at) {
    goban.show({
      moves: moves.slice(0, at),
      rule,
      blamed: faultyCell && at === moves.length ? [faultyCell[1]] : [],
    });
    if (!at) return t("emptyBoard");
    return `${at}. ${moves[at - 1]} — ${at <= replay.opening ? t("givenOpening") : game.players[(at - 1) % 2].bot}`;
  }

  return {
    layout: "one",
    pace: 800,
    show,
    boards: goban.element,
    action: copyButton(t("copyMoves"), () => moves.join("")),
  };
}
