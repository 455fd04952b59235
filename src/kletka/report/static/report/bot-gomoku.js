// What a Gomoku bot's games say of it.

import { html, sum } from "../dom.js";
import { Goban } from "../goban.js";
import { COLOURS } from "../gomoku.js";
import { number, t } from "../language.js";
import { summary } from "./data.js";
import { comparedTile, lengthsCard, mapCard, meanLength, tile } from "./figures.js";
import { gameAddress } from "./pieces.js";

const SLIPS = ["missedFives", "unblockedFours"];

export function gomokuHabits(own, all) {
  const map = (colour, side) => {
    const title = t(`map.${colour}`);
    const heat = own.stones[side].map((count) => count / own.gamesBySeat[side]);
    return (
      sum(own.stones[side]) > 0 &&
      mapCard(
        title,
        new Goban({ size: summary.settings.size, label: title }).show({ heat }),
        t("map.stones.note"),
      )
    );
  };
  const examples = (slip) =>
    own.examples
      .filter(([kind]) => kind === slip)
      .map(([, game, move], i) => [
        i ? "; " : " ",
        html("a", { href: gameAddress(game, move) }, t("gameAndMove", { game: `${game}`, move })),
      ]);
  return {
    tiles: [
      comparedTile(t("movesToWin"), own, all, meanLength),
      SLIPS.map((slip) =>
        tile(t(slip), number(own[slip]), t("ofGames", { n: sum(own.gamesBySeat) })),
      ),
    ],
    advice: SLIPS.map((slip) => own[slip] > 0 && [t(`advice.${slip}`), examples(slip)]),
    maps: COLOURS.map(map),
    lengths: lengthsCard(t("movesToWin"), own, all, t("movesToWin.note")),
  };
}
