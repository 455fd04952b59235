// What a Battleship bot's games say of it.

import { sum } from "/static/dom.js";
import { number, t } from "/static/language.js";
import { BattleshipBoard } from "./board.js";
import { comparedTile, lengthsCard, mapCard, meanLength } from "/static/report/figures.js";

export function battleshipStatistics(own, all) {
  const map = (name, games, tone) => {
    const title = t(`map.${name}`);
    const heat = own[name].map((count) => count / games);
    return mapCard(title, new BattleshipBoard({ label: title }).show({ heat }), t(`map.${name}.note`), tone);
  };
  const aGame = (count) => number(count / own.battles);
  const wasted = own.beside + own.cramped;
  return {
    tiles: [
      comparedTile(t("shotsToWin"), own, all, meanLength),
      comparedTile(t("shotsToSinkIt"), own, all, (profile) => [
        profile.shotsToSink,
        profile.timesSunk,
      ]),
      comparedTile(t("wastedAGame"), own, all, (profile) => [sum(profile.wasted), profile.battles]),
    ],
    advice: [
      own.beside > own.battles / 20 &&
        t("advice.beside", { n: own.beside, each: aGame(own.beside) }),
      own.cramped > own.battles / 20 &&
        t("advice.cramped", { n: own.cramped, each: aGame(own.cramped) }),
      own.fleets >= 6 &&
        own.ships.some((count) => count >= 0.9 * own.fleets) &&
        t("advice.predictable", {
          n: own.ships.filter((count) => count >= 0.9 * own.fleets).length,
        }),
    ],
    maps: [
      own.fleets > 0 && map("ships", own.fleets, ".cool"),
      own.battles > 0 && [map("opening", own.battles), map("shots", own.battles)],
      wasted > 0 && map("wasted", own.battles, ".alarm"),
    ],
    lengths: lengthsCard(t("shotsToWin"), own, all, t("shotsToWin.note")),
  };
}
