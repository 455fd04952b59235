// A bot's page, for its author.

import { notice } from "../controls.js";
import { html } from "../dom.js";
import { duration, number, percent, signed, t } from "../language.js";
import { address } from "../shell.js";
import { profiles, rows, summary } from "./data.js";
import { tile } from "./figures.js";
import { botNamed, noSuchBot } from "./find.js";
import { gameParts } from "./game-parts.js";
import { findGames, gamesTable } from "./games.js";
import { byePoints, pointsWords, reasonWords } from "./elements.js";
import { intervalWords } from "./ratings.js";

const GAMES_SHOWN = 10;

function timeTile(row, own) {
  const most = t("atMost", { time: duration(own.mostSeconds) });
  return tile(
    t("timeAGame"),
    row.games ? duration(own.seconds / row.games) : null,
    most,
    own.mostShare > 0.001 &&
      t(own.mostShare > 1 ? "overLimit" : "ofLimit", { share: percent(own.mostShare, 1) }),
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
    html("h2", t("points")),
    html(
      "div.pairs",
      gameParts.seatPoints().map((name, side) =>
        line(name, `${number(own.pointsBySeat[side])} / ${number(own.gamesBySeat[side])}`),
      ),
      row.byes > 0 && line(t("column.byes"), number(byePoints(row))),
    ),
    html("h2", t("faults")),
    faults.length ? html("div.pairs", faults) : html("p.muted", t("noFaults")),
  );
}

export async function botView(parameters) {
  const row = botNamed(parameters.name);
  if (!row) return { title: t("bot"), content: noSuchBot(parameters.name) };
  const name = row.bot;
  const all = await profiles();
  const own = all[row.id];
  const statistics = gameParts.statistics(own, all);
  const advice = [
    row.forfeits > 0 && [
      t("advice.forfeits", { n: row.forfeits }),
      " ",
      html("a", { href: address("forfeits", { bot: name }) }, t("seeWhy")),
    ],
    own.mostShare > 0.5 && t("advice.time"),
    ...statistics.advice,
  ].filter(Boolean);
  const list = { bot: name, replays: summary.replays < summary.games ? 1 : null };
  const games = await findGames(list);
  const facts = [
    t(summary.isFinished ? "placeOf" : "placeSoFar", { rank: row.rank, bots: rows.length }),
    pointsWords(row),
    row.games > 0 && `${t("elo")} ${signed(row.elo)} (${intervalWords(row)})`,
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
          html("b", t("toImprove")),
          html(
            "ul",
            advice.map((words) => html("li", words)),
          ),
        ),
      html("div.cards.maps", statistics.maps),
      html("div.cards", statistics.lengths, resultsCard(row, own)),
      html("h2", t("games")),
      games.length > 0 && (await gamesTable(games.slice(0, GAMES_SHOWN), list)),
      html("a.button", { href: address("games", { bot: name }) }, t("allItsGames")),
    ],
  };
}
