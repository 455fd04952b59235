// The first view: the leaders, and the table.

import { html } from "../dom.js";
import { number, t } from "../language.js";
import { address } from "../shell.js";
import { rows, summary } from "./data.js";
import { botTable } from "./find.js";
import { gameParts } from "./game-parts.js";
import { botLink, eloWords, heading, pointsWords, sampleNotice, table } from "./elements.js";
import { axis, whiskers } from "./ratings.js";
import { rankingNotice, sprtNotice } from "./state.js";

const isShared = (row) => rows.some((other) => other.rank === row.rank && other !== row);

function facts() {
  return [
    ...gameParts.facts(),
    summary.settings.swiss && t("swissRounds", { n: summary.settings.swiss }),
    t("botCount", { n: rows.length }),
    t("gameCount", { n: summary.games }),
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
      html(
        "div",
        html("h2", html("bdi", row.bot)),
        html("span.muted", pointsWords(row)),
      ),
    );
  return leaders.length > 0 && html("div.cards.podium", leaders.map(card));
}

export async function standingsView(parameters) {
  const counts = ["buchholz", "games", "wins", "draws", "losses", "byes"].filter((name) =>
    rows.some((row) => row[name]),
  );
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
        row.bot === summary.settings.gauntlet && [" ", html("span.badge.wide-only", t("challenger"))],
      ),
      html("td.number.points", number(row.points)),
      counts.map((name) => html(`td${kindOf(name)}`, number(row[name], 2))),
      hasForfeits && html("td.number", forfeits(row)),
      html("td.number", eloWords(row)),
      whiskers(row, ".wide-only"),
    );
  const headings = [
    heading("rank", ".rank"),
    heading("bot"),
    heading("points", ".number"),
    counts.map((name) => heading(`column.${name}`, kindOf(name))),
    hasForfeits && heading("column.forfeits", ".number"),
    heading("elo", ".number"),
    axis(".wide-only"),
  ];
  return {
    content: [
      html("h1", t(summary.isFinished ? "standings" : "standingsSoFar")),
      html("p.lead", facts().filter(Boolean).join(" · ")),
      podium(),
      sprtNotice(),
      rankingNotice(),
      sampleNotice(),
      botTable(rows, "", parameters, (shown) => table("standings", headings, shown.map(line))),
    ],
  };
}
