// What a Gomoku bot's games say of it.

import { html, sum } from "/static/dom.js";
import { GomokuBoard } from "./board.js";
import { COLOURS } from "./rules.js";
import { number, t } from "/static/language.js";
import { summary } from "/static/report/data.js";
import { comparedTile, lengthsCard, mapCard, meanLength, tile } from "/static/report/figures.js";
import { gameAddress } from "/static/report/elements.js";

const OVERSIGHTS = ["missedFives", "unblockedFours"];

export function gomokuStatistics(own, all) {
  const map = (colour, side) => {
    const title = t(`map.${colour}`);
    const heat = own.stones[side].map((count) => count / own.gamesBySeat[side]);
    return (
      sum(own.stones[side]) > 0 &&
      mapCard(
        title,
        new GomokuBoard({ size: summary.settings.size, label: title }).show({ heat }),
        t("map.stones.note"),
      )
    );
  };
  const examples = (oversight) =>
    own.examples
      .filter(([kind]) => kind === oversight)
      .map(([, game, move], i) => [
        i ? "; " : " ",
        html("a", { href: gameAddress(game, move) }, t("gameAndMove", { game: `${game}`, move })),
      ]);
  return {
    tiles: [
      comparedTile(t("movesToWin"), own, all, meanLength),
      OVERSIGHTS.map((oversight) =>
        tile(t(oversight), number(own[oversight]), t("ofGames", { n: sum(own.gamesBySeat) })),
      ),
    ],
    advice: OVERSIGHTS.map((oversight) => own[oversight] > 0 && [t(`advice.${oversight}`), examples(oversight)]),
    maps: COLOURS.map(map),
    lengths: lengthsCard(t("movesToWin"), own, all, t("movesToWin.note")),
  };
}
