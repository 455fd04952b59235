// The first view: the leaders, and the table.

import { html } from "../dom.js";
import { duration, number, signed, t } from "../language.js";
import { address } from "../shell.js";
import { isGomoku, rows, summary } from "./data.js";
import { botLink, heading, pagedBots, sampleNotice, table } from "./pieces.js";
import { axis, whiskers } from "./ratings.js";

const isShared = (row) => rows.some((other) => other.rank === row.rank && other !== row);

function facts() {
  const { rule, size, time, swiss, "move-time": moveTime } = summary.settings;
  return [
    isGomoku ? `${t("gomoku")} ${size}×${size}` : t("battleship"),
    isGomoku && t(`rule.${rule}`),
    swiss && t("swissRounds", { n: swiss }),
    t("botCount", { n: rows.length }),
    t("gameCount", { n: summary.games }),
    time && t("aGame", { time: duration(time) }),
    moveTime && t("aMove", { time: duration(moveTime) }),
  ];
}

function podium() {
  // A tie that runs past the third row has no fair place on it.
  const leaders = rows.slice(0, 3).filter((row) => row.rank !== rows[3]?.rank && row.games);
  const card = (row) =>
    html(
      "a.card.leader",
      { href: address("bot", { name: row.bot }) },
      html("span.medal", { "data-rank": row.rank }, `${row.rank}`),
      html(
        "div",
        html("h2", html("bdi", row.bot)),
        html("span.muted", t("pointsInGames", { points: row.points, games: row.games })),
      ),
    );
  return leaders.length > 0 && html("div.cards.podium", leaders.map(card));
}

export async function standingsView(parameters) {
  const counts = ["buchholz", "games", "wins", "draws", "losses", "byes"].filter((name) =>
    rows.some((row) => row[name]),
  );
  const hasForfeits = summary.forfeits > 0;
  const forfeits = (row) =>
    row.forfeits
      ? html("a.fault", { href: address("forfeits", { bot: row.bot }) }, number(row.forfeits))
      : html("span.muted", "–");
  const [shown, pages, finder] = pagedBots(rows, "", parameters);
  const body = shown.map((row) =>
    html(
      "tr",
      html("td.rank", `${row.rank}${isShared(row) ? "=" : ""}`),
      html("th", { scope: "row" }, botLink(row)),
      html("td.number.points", number(row.points)),
      counts.map((name) => html("td.number.wide-only", number(row[name], 2))),
      hasForfeits && html("td.number", forfeits(row)),
      html("td.number", signed(row.elo)),
      whiskers(row, ".wide-only"),
    ),
  );
  const headings = [
    heading("rank", ".rank"),
    heading("bot"),
    heading("points", ".number"),
    counts.map((name) => heading(`column.${name}`, ".number.wide-only")),
    hasForfeits && heading("column.forfeits", ".number"),
    heading("elo", ".number"),
    axis(".wide-only"),
  ];
  return {
    content: [
      html("h1", t("standings")),
      html("p.lead", facts().filter(Boolean).join(" · ")),
      podium(),
      sampleNotice(),
      finder,
      table("standings", headings, body),
      pages,
    ],
  };
}
