// Links and phrases that the report's views share.

import { button, notice } from "../controls.js";
import { html } from "../dom.js";
import { knows, signed, t, translated } from "../language.js";
import { address, whole } from "../shell.js";
import { BOTH_LOSE, DRAW, summary } from "./data.js";

export const botLink = (row) =>
  html("a.bot", { href: address("bot", { name: row.bot }) }, html("bdi", row.bot));
// `list` names the list of games that the replay's arrows keep to.
export const gameAddress = (n, move, list = {}) => address("game", { n, ...list, move });
export const byePoints = (row) => (row.byes ?? 0) * summary.settings.games;
export const eloWords = (row) => (row.games ? signed(row.elo) : "–");

export function pointsWords(row) {
  const { points, games, byes } = row;
  return t(byes ? "pointsWithByes" : "pointsInGames", { points, games, byes });
}

export const reasonWords = (reason) => (knows(`reason.${reason}`) ? t(`reason.${reason}`) : reason);

export function resultWords(game) {
  if (game.result === DRAW) return t("aDraw");
  return game.result === BOTH_LOSE
    ? t("bothLose")
    : t("wins", { bot: game.players[game.result].bot });
}

// The referee's words, which begin with the name of the bot at fault. That name is left as it is.
export function detailWords({ detail, players }) {
  const names = players.map((row) => `${row.bot}: `);
  const name = names.find((start) => detail.startsWith(start)) ?? "";
  return (
    name + detail.slice(name.length).split(`; ${names[1]}`).map(translated).join(`; ${names[1]}`)
  );
}

export function table(kind, headings, body) {
  return html(
    "div.scroll",
    html(`table.${kind}`, html("thead", html("tr", headings)), html("tbody", body)),
  );
}

export const heading = (key, kind = "") => html(`th${kind}`, { scope: "col" }, t(key));

// The page of `items` that the address asks for, and the buttons that turn it.
export function paged(items, size, path, parameters) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = whole(parameters.page, 1, pages, 1);
  const turn = (key, to) =>
    Object.assign(
      button(t(key), () => (location.hash = address(path, { ...parameters, page: to }))),
      { disabled: to < 1 || to > pages },
    );
  const buttons = [turn("previous", page - 1), t("pageOf", { page, pages }), turn("next", page + 1)];
  return [items.slice((page - 1) * size, page * size), pages > 1 && html("div.row.pages", buttons)];
}

// Says what a large tournament's page leaves out.
export function sampleNotice() {
  const { games, replays, forfeits, forfeitReplays, listed } = summary;
  if (replays === games) return null;
  const sentences = [
    t("sampled", { replays, games }),
    forfeits > 0 &&
      t(forfeitReplays === forfeits ? "allForfeitsKept" : "someForfeitsKept", {
        n: forfeitReplays,
      }),
    listed < games && t("someListed", { n: listed }),
    t("tablesCountAll"),
  ];
  return notice("", sentences.filter(Boolean).join(" "));
}
