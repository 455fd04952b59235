// The first view: the leaders, and the table.

import { html } from "../dom.js";
import { inLanguage, number, t, tc, tn } from "../language.js";
import { address } from "../shell.js";
import { rows, summary } from "./data.js";
import { botLink, eloWords, heading, pointsWords, sampleNotice, table } from "./elements.js";
import { botTable } from "./find.js";
import { gameParts } from "./game-parts.js";
import { axis, whiskers } from "./ratings.js";
import { rankingNotice, sprtNotice } from "./state.js";

const isShared = (row) => rows.some((other) => other.rank === row.rank && other !== row);

const countWords = () => ({
  buchholz: t("Buchholz"),
  games: t("Games"),
  wins: tc("report column", "Won"),
  draws: tc("report column", "Drawn"),
  losses: tc("report column", "Lost"),
  byes: tc("report column", "Byes"),
});

function facts() {
  return [
    ...gameParts.facts(inLanguage(summary.gameTitle)),
    summary.settings.swiss && tn("Swiss, {n} round", "Swiss, {n} rounds", summary.settings.swiss),
    tn("{n} bot", "{n} bots", rows.length),
    tn("{n} game", "{n} games", summary.games),
    ...gameParts.timeFacts(summary.settings),
  ];
}

function podium() {
  if (!summary.isFinished || summary.settings.gauntlet || summary.sprt) return null;
  // A tie that runs past the third row has no fair place on it.
  const leaders = rows.slice(0, 3).filter((row) => row.rank !== rows[3]?.rank);
  const card = (row) =>
    html(
      "a.card.leader",
      { href: address("bot", { name: row.bot }) },
      html("span.medal", { "data-rank": row.rank }, `${row.rank}`),
      html("div", html("h2", html("bdi", row.bot)), html("span.muted", pointsWords(row))),
    );
  return leaders.length > 0 && html("div.cards.podium", leaders.map(card));
}

export async function standingsView(parameters) {
  const counts = Object.keys(countWords()).filter((name) => rows.some((row) => row[name]));
  // Even a phone shows the counts without which the points make no sense.
  const isNeeded = (name) => name === (summary.rankedByElo ? "games" : "byes");
  const kindOf = (name) => (isNeeded(name) ? ".number" : ".number.wide-only");
  const hasForfeits = summary.forfeits > 0;
  const forfeits = (row) =>
    row.forfeits
      ? html("a.fault", { href: address("forfeits", { bot: row.bot }) }, number(row.forfeits))
      : html("span.muted", "–");
  const line = (row) =>
    html(
      "tr",
      html("td.rank", `${row.rank}${isShared(row) ? "=" : ""}`),
      html(
        "th",
        { scope: "row" },
        botLink(row),
        row.bot === summary.settings.gauntlet && [
          " ",
          html("span.badge.wide-only", t("challenger")),
        ],
      ),
      html("td.number.points", number(row.points)),
      counts.map((name) => html(`td${kindOf(name)}`, number(row[name], 2))),
      hasForfeits && html("td.number", forfeits(row)),
      html("td.number", eloWords(row)),
      whiskers(row, ".wide-only"),
    );
  const headings = [
    heading(t("#"), ".rank"),
    heading(t("Bot")),
    heading(t("Points"), ".number"),
    counts.map((name) => heading(countWords()[name], kindOf(name))),
    hasForfeits && heading(tc("report column", "Forfeits"), ".number"),
    heading(t("Elo"), ".number"),
    axis(".wide-only"),
  ];
  return {
    content: [
      html("h1", summary.isFinished ? t("Standings") : t("Standings so far")),
      html("p.lead", facts().filter(Boolean).join(" · ")),
      podium(),
      sprtNotice(),
      rankingNotice(),
      sampleNotice(),
      botTable(rows, "", parameters, (shown) => table("standings", headings, shown.map(line))),
    ],
  };
}
