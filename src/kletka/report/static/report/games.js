// Lists of games: all, one bot's, one pair's, or the forfeits.

import { chooser } from "../controls.js";
import { html } from "../dom.js";
import { t } from "../language.js";
import { address } from "../shell.js";
import { BOTH_LOSE, DRAW, botNamed, gameAt, listing, rows, summary } from "./data.js";
import {
  botLink,
  detailWords,
  gameAddress,
  heading,
  paged,
  reasonWords,
  sampleNotice,
  table,
} from "./pieces.js";

const PAGE = 50;

// The places of the games that fit. Of a bot's forfeits, only those that were its own fault.
export async function findGames({ bot, against, forfeitsOnly, replaysOnly }) {
  const { first, second, result, forfeit, part } = await listing();
  const places = [];
  for (let i = 0; i < first.length; i++) {
    if ((forfeitsOnly && !forfeit[i]) || (replaysOnly && !part[i])) continue;
    if (bot && first[i] !== bot.id && second[i] !== bot.id) continue;
    if (against && first[i] !== against.id && second[i] !== against.id) continue;
    if (forfeitsOnly && bot && result[i] === (first[i] === bot.id ? 0 : 1)) continue;
    places.push(i);
  }
  return places;
}

function gameRow(game) {
  const score = { 0: "1 : 0", 1: "0 : 1", [DRAW]: "½ : ½", [BOTH_LOSE]: "0 : 0" }[game.result];
  const player = (side) =>
    html("td.player", { class: game.result === side && "winner" }, botLink(game.players[side]));
  const href = gameAddress(game.number);
  return html(
    "tr",
    html("th", { scope: "row" }, html("a", { href }, `${game.number}`)),
    player(0),
    html("td.score", html("a", { href, tabindex: -1 }, score)),
    player(1),
    html("td.number.wide-only", `${game.length}`),
    html(
      "td.ending",
      game.isForfeit
        ? html("span.badge.error", reasonWords(game.reason))
        : html("span.muted", reasonWords(game.reason)),
      game.isForfeit && html("small", detailWords(game)),
      !game.part && html("small", t("noReplay")),
    ),
  );
}

export async function gamesTable(places) {
  const seats =
    summary.game === "gomoku" ? ["blackSeat", "whiteSeat"] : ["firstSeat", "secondSeat"];
  const headings = [
    heading("game"),
    heading(seats[0], ".player"),
    heading("score", ".score"),
    heading(seats[1]),
    heading("moves", ".number.wide-only"),
    heading("ending", ".ending"),
  ];
  return table("games", headings, (await Promise.all(places.map(gameAt))).map(gameRow));
}

function numberForm() {
  const input = html("input", {
    type: "number",
    min: 1,
    required: true,
    "aria-label": t("gameNumber"),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = gameAddress(input.valueAsNumber);
  };
  return html(
    "form.jump",
    { onsubmit },
    html("label.field", html("span", t("gameNumber")), input),
    html("button", t("open")),
  );
}

// `path` is "games" or "forfeits".
export const listView = (path) => async (parameters) => {
  const [bot, against] = [botNamed(parameters.bot), botNamed(parameters.against)];
  const places = await findGames({
    bot,
    against,
    forfeitsOnly: path === "forfeits",
    replaysOnly: parameters.replays,
  });
  const [shown, pages] = paged(places, PAGE, path, parameters);
  const go = (changes) =>
    (location.hash = address(path, { ...parameters, page: null, ...changes }));
  const names = [["", t("anyBot")], ...rows.map((row) => [row.bot, row.bot])];
  return {
    title: t(path),
    content: [
      html("h1", t(path)),
      html(
        "p.lead",
        t("gameCount", { n: places.length }),
        path === "forfeits" && ` · ${t("forfeitsLead")}`,
      ),
      sampleNotice(),
      html(
        "div.row.filters",
        chooser(t("bot"), names, bot?.bot ?? "", (name) => go({ bot: name })),
        chooser(t("opponent"), names, against?.bot ?? "", (name) => go({ against: name })),
        summary.replays < summary.games &&
          chooser(
            t("show"),
            [
              ["", t("allGames")],
              [1, t("withReplay")],
            ],
            parameters.replays,
            (replays) => go({ replays }),
          ),
        numberForm(),
      ),
      places.length ? await gamesTable(shown) : html("p.card", t("noGames")),
      pages,
    ],
  };
};
