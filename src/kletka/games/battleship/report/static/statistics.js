// What a Battleship bot's games say of it.

import { sum } from "/static/dom.js";
import { number, t, tn } from "/static/language.js";
import { comparedTile, lengthsCard, mapCard, meanLength } from "/static/report/figures.js";
import { BattleshipBoard } from "./board.js";

export function battleshipStatistics(own, all) {
  const map = (counts, games, title, note, tone) => {
    const heat = counts.map((count) => count / games);
    return mapCard(title, new BattleshipBoard({ label: title }).show({ heat }), note, tone);
  };
  const aGame = (count) => number(count / own.battles);
  const wasted = own.beside + own.cramped;
  return {
    tiles: [
      comparedTile(t("Shots needed to win"), own, all, meanLength),
      comparedTile(t("Shots needed to sink it"), own, all, (profile) => [
        profile.shotsToSink,
        profile.timesSunk,
      ]),
      comparedTile(t("Wasted shots a game"), own, all, (profile) => [
        sum(profile.wasted),
        profile.battles,
      ]),
    ],
    advice: [
      own.beside > own.battles / 20 &&
        tn(
          "{n} shot ({each} a game) fell next to a sunk ship or diagonally from a hit. Ships never touch, so those cells are water.",
          "{n} shots ({each} a game) fell next to a sunk ship or diagonally from a hit. Ships never touch, so those cells are water.",
          own.beside,
          { each: aGame(own.beside) },
        ),
      own.cramped > own.battles / 20 &&
        tn(
          "{n} shot ({each} a game) fell in a gap too small for any ship still afloat.",
          "{n} shots ({each} a game) fell in a gap too small for any ship still afloat.",
          own.cramped,
          { each: aGame(own.cramped) },
        ),
      own.fleets >= 6 &&
        own.ships.some((count) => count >= 0.9 * own.fleets) &&
        tn(
          "It has a deck on the same {n} cell in nine games out of ten or more. An opponent’s author can learn that.",
          "It has a deck on the same {n} cells in nine games out of ten or more. An opponent’s author can learn that.",
          own.ships.filter((count) => count >= 0.9 * own.fleets).length,
        ),
    ],
    maps: [
      own.fleets > 0 &&
        map(
          own.ships,
          own.fleets,
          t("Where it puts ships"),
          t("Percent of games with a deck on the cell."),
          ".cool",
        ),
      own.battles > 0 && [
        map(
          own.opening,
          own.battles,
          t("Where it shoots first"),
          t("Percent of games with one of its first 15 shots here."),
        ),
        map(
          own.shots,
          own.battles,
          t("Where it shoots"),
          t("Percent of games with a shot at the cell."),
        ),
      ],
      wasted > 0 &&
        map(
          own.wasted,
          own.battles,
          t("Where it wastes shots"),
          t("Percent of games with a shot here when it was surely water."),
          ".alarm",
        ),
    ],
    lengths: lengthsCard(
      t("Shots needed to win"),
      own,
      all,
      t("Wins, by the shots that it took to sink the whole fleet."),
    ),
  };
}
