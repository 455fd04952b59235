// Links and phrases that the report's views share.

import { notice } from "../controls.js";
import { html } from "../dom.js";
import { knows, t, translated } from "../language.js";
import { address } from "../shell.js";
import { BOTH_LOSE, DRAW, summary } from "./data.js";

export const botLink = (row) =>
  html("a.bot", { href: address("bot", { name: row.bot }) }, html("bdi", row.bot));
export const gameAddress = (n, move) => address("game", { n, move });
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
