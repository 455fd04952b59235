// A Gomoku game's board, at any move.

import { copyButton } from "/static/controls.js";
import { range } from "/static/dom.js";
import { t } from "/static/language.js";
import { GomokuBoard } from "./board.js";
import { nameOf } from "./rules.js";

export function gomokuReplay(game, replay, list) {
  const { size, rule, opening, black } = replay;
  // With Swap2 the first bot sets three stones, the second perhaps two, and `black` is a seat.
  const authorOf = (at) => {
    if (at > opening) return game.players[(at - 1 + (black ?? 0)) % 2].bot;
    if (black === undefined) return t("the given opening");
    return t("{bot}, in the opening", { bot: game.players[at > 3 ? 1 : 0].bot });
  };
  const nameAt = (place) => nameOf(place % size, Math.floor(place / size));
  const moves = replay.moves.map(nameAt);
  const board = new GomokuBoard({ size });
  const cells = range(size * size).map(nameAt);
  const faulty = cells.filter((cell) => game.faults.some((fault) => fault?.cell === cell));
  list.list(moves);

  function show(at) {
    board.show({
      moves: moves.slice(0, at),
      rule,
      blamed: at === moves.length ? faulty : [],
    });
    if (!at) return t("The empty board");
    return `${at}. ${moves[at - 1]} — ${authorOf(at)}`;
  }

  return {
    pace: 800,
    show,
    boards: board.element,
    action: copyButton(t("Copy moves"), () => moves.join("")),
  };
}
