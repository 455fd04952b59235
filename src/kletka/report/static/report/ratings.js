// Ratings with their 95% intervals, as a plot.

import { html, range } from "../dom.js";
import { signed, t } from "../language.js";
import { rows } from "./data.js";
import { botLink, eloWords, heading, table } from "./elements.js";
import { botTable } from "./find.js";

const lowest = Math.min(-1, ...rows.map((row) => row.elo_low));
const highest = Math.max(1, ...rows.map((row) => row.elo_high));
const tick =
  [1, 2, 5, 10, 25, 50, 100, 200, 250, 500, 1000, 2000].find(
    (step) => highest - lowest <= 6 * step,
  ) ?? 5000;
const [from, to] = [Math.floor(lowest / tick), Math.ceil(highest / tick)];
const along = (elo) => `${(100 * (elo / tick - from)) / (to - from)}%`;

export const intervalWords = (row) => `${signed(row.elo_low)} … ${signed(row.elo_high)}`;

export function axis(kind = "") {
  const ticks = range(to - from + 1).map((i) => (from + i) * tick);
  return html(
    `th.plot${kind}`,
    { scope: "col", "aria-label": t("95% interval") },
    html(
      "div.axis",
      ticks.map((elo) =>
        html(
          "span",
          { class: (elo / tick) % 2 !== 0 && "odd", style: { left: along(elo) } },
          signed(elo),
        ),
      ),
    ),
  );
}

export function whiskers(row, kind = "") {
  if (!row.games) return html(`td.plot${kind}`);
  const style = {
    "--low": along(row.elo_low),
    "--elo": along(row.elo),
    "--high": along(row.elo_high),
    "--zero": along(0),
    "--ticks": to - from,
  };
  return html(
    `td.plot${kind}`,
    html("div.whiskers", {
      role: "img",
      "aria-label": intervalWords(row),
      title: intervalWords(row),
      style,
    }),
  );
}

export async function ratingsView(parameters) {
  const ordered = rows.toSorted((a, b) => !a.games - !b.games || b.elo - a.elo);
  const line = (row) =>
    html(
      "tr",
      html("th", { scope: "row" }, botLink(row)),
      html("td.number", html("b", eloWords(row))),
      whiskers(row),
      html("td.number.muted.wide-only", row.games > 0 && intervalWords(row)),
    );
  const headings = [
    heading(t("Bot")),
    heading(t("Elo"), ".number"),
    axis(),
    heading(t("95% interval"), ".number.wide-only"),
  ];
  return {
    title: t("Ratings"),
    content: [
      html("h1", t("Ratings")),
      html(
        "p.lead",
        t(
          "A dot is a bot’s Elo, and its bar the 95% interval. The average is 0, and a lead of 200 wins three games in four.",
        ),
      ),
      botTable(ordered, "ratings", parameters, (shown) =>
        table("ratings", headings, shown.map(line)),
      ),
    ],
  };
}
