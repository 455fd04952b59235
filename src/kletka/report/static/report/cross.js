// The cross-table: what each row took from each column. A cell leads to that pair's games.

import { moveByArrows } from "../arrows.js";
import { chooser } from "../controls.js";
import { html, range } from "../dom.js";
import { number, t, tc } from "../language.js";
import { address, whole } from "../shell.js";
import { crossTable, rows } from "./data.js";
import { botLink, byePoints, heading, table } from "./elements.js";
import { rankingNotice } from "./state.js";

const BLOCK = 50; // a larger table is shown a square of this many bots at a time

const halves = (points) =>
  points % 1 ? `${points > 1 ? number(points - 0.5) : ""}½` : number(points);

export async function crossView(parameters) {
  const scoreOf = await crossTable();
  const blocks = Math.ceil(rows.length / BLOCK);
  const chosen = {
    rows: whole(parameters.rows, 0, blocks - 1, 0),
    columns: whole(parameters.columns, 0, blocks - 1, 0),
  };
  const placesIn = (block) => range(rows.length).slice(block * BLOCK, (block + 1) * BLOCK);
  const [down, across] = [placesIn(chosen.rows), placesIn(chosen.columns)];

  // Thousands of these are made at once, so they are made by hand.
  function cell(row, column) {
    const { games, points } = scoreOf(row, column);
    const element = document.createElement("td");
    if (!games) return Object.assign(element, { className: row === column ? "self" : "" });
    element.className = `share-${Math.round((4 * points) / games)}`;
    const link = element.appendChild(document.createElement("a"));
    link.href = `#/games?bot=${encodeURIComponent(row.bot)}&against=${encodeURIComponent(column.bot)}`;
    link.title = `${row.bot} – ${column.bot}: ${halves(points)} / ${games}`;
    Object.assign(link, { tabIndex: -1, textContent: halves(points) });
    return element;
  }

  const hasByes = rows.some((row) => row.byes);
  const cells = down.map((i) => across.map((j) => cell(rows[i], rows[j])));
  const body = down.map((i, y) =>
    html(
      "tr",
      html("th", { scope: "row" }, html("div", html("span.muted", `${i + 1}`), botLink(rows[i]))),
      cells[y],
      hasByes && html("td.byes", rows[i].byes > 0 && halves(byePoints(rows[i]))),
      html("td.points", halves(rows[i].points)),
    ),
  );
  const columnHeading = (j) =>
    html("th", { scope: "col" }, html("span.name", html("bdi", rows[j].bot)), `${j + 1}`);
  const sheet = table(
    `cross${across.length > 9 ? ".full" : ""}${across.length > 24 ? ".dense" : ""}`,
    [
      heading(t("Bot")),
      across.map(columnHeading),
      hasByes && heading(tc("report column", "Byes"), ".byes"),
      heading(t("Points")),
    ],
    body,
  );
  moveByArrows(
    sheet,
    cells.map((row) => row.map((element) => element.firstChild)),
  );

  const options = range(blocks).map((block) => [
    block,
    `${block * BLOCK + 1}–${placesIn(block).at(-1) + 1}`,
  ]);
  const picker = (side, words) =>
    chooser(
      words,
      options,
      chosen[side],
      (block) => (location.hash = address("cross", { ...chosen, [side]: block })),
    );
  return {
    title: t("Cross-table"),
    content: [
      html("h1", t("Cross-table")),
      html(
        "p.lead",
        t(
          "The points that each row took from each column. A cell leads to its games, and is empty if they didn’t meet.",
        ),
      ),
      rankingNotice(),
      blocks > 1 && html("div.row", picker("rows", t("Rows")), picker("columns", t("Columns"))),
      sheet,
    ],
  };
}
