// What a Gomoku bot's games say of it.

import { html, sum } from "/static/dom.js";
import { number, t, tn } from "/static/language.js";
import { summary } from "/static/report/data.js";
import { gameAddress } from "/static/report/elements.js";
import { comparedTile, lengthsCard, mapCard, meanLength, tile } from "/static/report/figures.js";
import { GomokuBoard } from "./board.js";

export function gomokuStatistics(own, all) {
  const map = (title, side) => {
    const heat = own.stones[side].map((count) => count / own.gamesByColour[side]);
    return (
      sum(own.stones[side]) > 0 &&
      mapCard(
        title,
        new GomokuBoard({ size: summary.settings.size, label: title }).show({ heat }),
        t("Percent of games with its stone on the cell, given openings aside."),
      )
    );
  };
  const examples = (oversight) =>
    own.examples
      .filter(([kind]) => kind === oversight)
      .map(([, game, move], i) => [
        i ? "; " : " ",
        html(
          "a",
          { href: gameAddress(game, move) },
          t("game {game}, move {move}", { game: `${game}`, move }),
        ),
      ]);
  const ofGames = tn("out of {n} game", "out of {n} games", sum(own.gamesBySeat));
  return {
    tiles: [
      comparedTile(t("Moves needed to win"), own, all, meanLength),
      tile(t("Missed a five"), number(own.missedFives), ofGames),
      tile(t("Left a four unblocked"), number(own.unblockedFours), ofGames),
    ],
    advice: [
      own.missedFives > 0 && [
        t("It could have made five, and played elsewhere. Look for a five before all else:"),
        examples("missedFives"),
      ],
      own.unblockedFours > 0 && [
        t("It lost to a four that one stone would have stopped:"),
        examples("unblockedFours"),
      ],
    ],
    maps: [t("Where it plays with black"), t("Where it plays with white")].map(map),
    lengths: lengthsCard(
      t("Moves needed to win"),
      own,
      all,
      t("Wins, by the count of its own stones at the five."),
    ),
  };
}
