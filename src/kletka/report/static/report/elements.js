// Links and phrases that the report's views share.

import { button, notice } from "../controls.js";
import { html } from "../dom.js";
import { signed, t, tc, tn } from "../language.js";
import { address, whole } from "../shell.js";
import { BOTH_LOSE, DRAW, summary } from "./data.js";

export const botLink = (row) =>
  html("a.bot", { href: address("bot", { name: row.bot }) }, html("bdi", row.bot));
// `list` names the list of games that the replay's arrows keep to.
export const gameAddress = (n, move, list = {}) => address("game", { n, ...list, move });
export const byePoints = (row) => (row.byes ?? 0) * summary.settings.games;
export const eloWords = (row) => (row.games ? signed(row.elo) : "–");

export function pointsWords(row) {
  const points = tn("{n} point", "{n} points", row.points);
  const played = tn("{points} in {n} game", "{points} in {n} games", row.games, { points });
  return row.byes
    ? tn("{played} and {n} bye", "{played} and {n} byes", row.byes, { played })
    : played;
}

export function resultWords(game) {
  if (game.result === DRAW) return t("a draw");
  return game.result === BOTH_LOSE
    ? t("both lose")
    : tc("within a line", "{bot} wins", { bot: game.players[game.result].bot });
}

export function table(kind, headings, body) {
  return html(
    "div.scroll",
    html(`table.${kind}`, html("thead", html("tr", headings)), html("tbody", body)),
  );
}

export const heading = (words, kind = "") => html(`th${kind}`, { scope: "col" }, words);

// The page of `items` that the address asks for, and the buttons that turn it.
export function paged(items, size, path, parameters) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = whole(parameters.page, 1, pages, 1);
  const turn = (words, to) =>
    Object.assign(
      button(words, () => (location.hash = address(path, { ...parameters, page: to }))),
      { disabled: to < 1 || to > pages },
    );
  const buttons = [
    turn(t("Previous"), page - 1),
    t("{page} of {pages}", { page, pages }),
    turn(t("Next"), page + 1),
  ];
  return [items.slice((page - 1) * size, page * size), pages > 1 && html("div.row.pages", buttons)];
}

// Says what a large tournament's page leaves out.
export function sampleNotice() {
  const { games, replays, forfeits, forfeitReplays, listed } = summary;
  if (replays === games) return null;
  const sentences = [
    t("To stay small, this file has replays of {replays} of the {games} games.", {
      replays,
      games,
    }),
    forfeits > 0 &&
      (forfeitReplays === forfeits
        ? t("Every forfeit is among them.")
        : t("Forfeits come first: {n} have a replay, and the rest only their cause.", {
            n: forfeitReplays,
          })),
    listed < games && t("The lists hold {n} of the games.", { n: listed }),
    t("Tables and figures count every game."),
  ];
  return notice("", sentences.filter(Boolean).join(" "));
}
