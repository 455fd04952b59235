// A bot's page, for its author.

import { notice } from "../controls.js";
import { html } from "../dom.js";
import { duration, number, percent, signed, t, tc, tn } from "../language.js";
import { reasonWords } from "../reasons.js";
import { address } from "../shell.js";
import { gameAt, listing, profiles, replayOf, rows, summary } from "./data.js";
import { byePoints, gameAddress, pointsWords } from "./elements.js";
import { faultWords, outputCard } from "./faults.js";
import { tile } from "./figures.js";
import { botNamed, noSuchBot } from "./find.js";
import { gameParts } from "./game-parts.js";
import { findGames, gamesTable } from "./games.js";
import { intervalWords } from "./ratings.js";

const GAMES_SHOWN = 10;

function timeTile(row, own) {
  const most = t("at most {time}", { time: duration(own.mostSeconds) });
  return tile(
    t("Time a game"),
    row.games ? duration(own.seconds / row.games) : null,
    most,
    own.mostShare > 0.001 &&
      (own.mostShare > 1
        ? t("it has gone over the limit")
        : t("up to {share} of the limit", { share: percent(own.mostShare, 1) })),
  );
}

function resultsCard(row, own) {
  const line = (name, value) => html("div", html("span", name), html("b", value));
  const faults = Object.entries(own.faults).map(([reason, count]) =>
    line(
      html("a", { href: address("forfeits", { bot: row.bot }) }, reasonWords(reason)),
      number(count),
    ),
  );
  return html(
    "div.card",
    html("h2", t("Points")),
    html(
      "div.pairs",
      gameParts
        .seatPoints()
        .map((name, side) =>
          line(name, `${number(own.pointsBySeat[side])} / ${number(own.gamesBySeat[side])}`),
        ),
      row.byes > 0 && line(tc("report column", "Byes"), number(byePoints(row))),
    ),
    html("h2", t("Faults")),
    faults.length ? html("div.pairs", faults) : html("p.muted", t("None.")),
  );
}

// The first game with each kind of the bot's faults, and what it printed there.
async function faultExamples(row, own) {
  const { number: numbers } = await listing();
  const example = async (n) => {
    if (!numbers.includes(n)) return null;
    const game = await gameAt(numbers.indexOf(n));
    const [side, replay] = [game.players.indexOf(row), await replayOf(game)];
    return [
      notice(
        "error",
        html("a", { href: gameAddress(n) }, t("Game {n}", { n: `${n}` })),
        ". ",
        html("b", t("Forfeit: {reason}.", { reason: reasonWords(game.faults[side].reason) })),
        " ",
        faultWords(game, side),
      ),
      replay?.output[side] && outputCard(game, replay, side),
    ];
  };
  return Promise.all(Object.values(own.firstFaults).map(example));
}

export async function botView(parameters) {
  const row = botNamed(parameters.name);
  if (!row) return { title: t("Bot"), content: noSuchBot(parameters.name) };
  const name = row.bot;
  const all = await profiles();
  const own = all[row.id];
  const statistics = gameParts.statistics(own, all);
  const advice = [
    row.forfeits > 0 && [
      tn("It lost {n} game by its own fault.", "It lost {n} games by its own fault.", row.forfeits),
      " ",
      html("a", { href: address("forfeits", { bot: name }) }, t("See why.")),
    ],
    own.mostShare > 0.5 &&
      t("It has used over half of its time, and on a slower machine could run out."),
    ...statistics.advice,
  ].filter(Boolean);
  const list = { bot: name, replays: summary.replays < summary.games ? 1 : null };
  const games = await findGames(list);
  const place = { rank: row.rank, bots: rows.length };
  const facts = [
    summary.isFinished
      ? t("Place {rank} of {bots}", place)
      : t("Place {rank} of {bots} so far", place),
    pointsWords(row),
    row.games > 0 && `${t("Elo")} ${signed(row.elo)} (${intervalWords(row)})`,
  ];
  return {
    title: name,
    content: [
      html("h1", html("bdi", name)),
      html("p.lead", facts.filter(Boolean).join(" · ")),
      html("div.cards.tiles", statistics.tiles, timeTile(row, own)),
      advice.length > 0 &&
        notice(
          "warning",
          html("b", t("What to improve")),
          html(
            "ul",
            advice.map((words) => html("li", words)),
          ),
        ),
      await faultExamples(row, own),
      html("div.cards.maps", statistics.maps),
      html("div.cards", statistics.lengths, resultsCard(row, own)),
      html("h2", t("Games")),
      games.length > 0 && (await gamesTable(games.slice(0, GAMES_SHOWN), list)),
      html("a.button", { href: address("games", { bot: name }) }, t("All its games")),
    ],
  };
}
