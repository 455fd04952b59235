// A Gomoku game's board, at any move.

import { copyButton } from "/static/controls.js";
import { GomokuBoard } from "./board.js";
import { nameOf } from "./rules.js";
import { t } from "/static/language.js";

export function gomokuReplay(game, replay, list) {
  const { size, rule } = replay;
  const moves = replay.moves.map((place) => nameOf(place % size, Math.floor(place / size)));
  const board = new GomokuBoard({ size });
  const faultyCell =
    game.reason === "move" &&
    game.detail.match(/: move \d+: ([a-v]\d+) is (?:already|a forbidden)/);
  list.list(moves);

  function show(at) {
    board.show({
      moves: moves.slice(0, at),
      rule,
      blamed: faultyCell && at === moves.length ? [faultyCell[1]] : [],
    });
    if (!at) return t("emptyBoard");
    return `${at}. ${moves[at - 1]} — ${at <= replay.opening ? t("givenOpening") : game.players[(at - 1) % 2].bot}`;
  }

  return {
    pace: 800,
    show,
    boards: board.element,
    action: copyButton(t("copyMoves"), () => moves.join("")),
  };
}
