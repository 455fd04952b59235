// Lists of games: all, one bot's, one pair's, or the forfeits.

import { chooser } from "../controls.js";
import { html } from "../dom.js";
import { t, tc, tn } from "../language.js";
import { reasonWords } from "../reasons.js";
import { address } from "../shell.js";
import { BOTH_LOSE, DRAW, gameAt, listing, rows, summary } from "./data.js";
import { botLink, gameAddress, heading, paged, sampleNotice, table } from "./elements.js";
import { faultWords } from "./faults.js";
import { botNamed, noSuchBot } from "./find.js";
import { gameParts } from "./game-parts.js";

const PAGE = 50;

// The parameters of an address that say which games a list has.
export const listIn = ({ forfeits, bot, against, replays }) => ({
  forfeits,
  bot,
  against,
  replays,
});

export const listAddress = ({ forfeits, ...filters }, place) =>
  address(forfeits ? "forfeits" : "games", {
    ...filters,
    page: place < PAGE ? null : Math.floor(place / PAGE) + 1,
  });

const unknownNames = (list) => [list.bot, list.against].filter((name) => name && !botNamed(name));

// The places of a list's games. Of a bot's forfeits, only those that were its own fault.
export async function findGames(list) {
  const [bot, against] = [botNamed(list.bot), botNamed(list.against)];
  if (unknownNames(list).length || (bot && bot === against)) return [];
  const { first, second, result, forfeit, part } = await listing();
  const places = [];
  for (let i = 0; i < first.length; i++) {
    if ((list.forfeits && !forfeit[i]) || (list.replays && !part[i])) continue;
    if (bot && first[i] !== bot.id && second[i] !== bot.id) continue;
    if (against && first[i] !== against.id && second[i] !== against.id) continue;
    if (list.forfeits && bot && result[i] === (first[i] === bot.id ? 0 : 1)) continue;
    places.push(i);
  }
  return places;
}

// In one bot's list, a fault is that bot's own.
function ending(game, list) {
  const bot = botNamed(list.bot);
  const sides = [0, 1].filter((side) => game.faults[side] && (!bot || game.players[side] === bot));
  if (!sides.length)
    return html(
      "span.muted",
      game.isForfeit ? t("the opponent forfeited") : reasonWords(game.reason),
    );
  return sides.map((side) =>
    html(
      "div",
      html("span.badge.error", reasonWords(game.faults[side].reason)),
      html("small", faultWords(game, side)),
    ),
  );
}

function gameRow(game, list) {
  const score = { 0: "1 : 0", 1: "0 : 1", [DRAW]: "½ : ½", [BOTH_LOSE]: "0 : 0" }[game.result];
  const player = (side) =>
    html("td.player", { class: game.result === side && "winner" }, botLink(game.players[side]));
  const href = gameAddress(game.number, null, list);
  return html(
    "tr",
    html("th", { scope: "row" }, html("a", { href }, `${game.number}`)),
    player(0),
    html("td.score", html("a", { href, tabindex: -1 }, score)),
    player(1),
    html("td.number.wide-only", `${game.length}`),
    html("td.ending", ending(game, list), !game.part && html("small", t("no replay"))),
  );
}

export async function gamesTable(places, list) {
  const seats = gameParts.seatNames();
  const headings = [
    heading(t("Game")),
    heading(seats[0], ".player"),
    heading(t("Score"), ".score"),
    heading(seats[1]),
    heading(t("Moves"), ".number.wide-only"),
    heading(t("Ending"), ".ending"),
  ];
  const body = (await Promise.all(places.map(gameAt))).map((game) => gameRow(game, list));
  return table("games", headings, body);
}

function numberForm() {
  const input = html("input", {
    type: "number",
    min: 1,
    required: true,
    "aria-label": t("Game number"),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = gameAddress(input.valueAsNumber);
  };
  return html(
    "form.jump",
    { onsubmit },
    html("label.field", html("span", t("Game number")), input),
    html("button", t("Open")),
  );
}

// `path` is "games" or "forfeits".
export const listView = (path) => async (parameters) => {
  const [bot, against] = [botNamed(parameters.bot), botNamed(parameters.against)];
  const list = listIn({ ...parameters, forfeits: path === "forfeits" ? 1 : null });
  const places = await findGames(list);
  const [shown, pages] = paged(places, PAGE, path, parameters);
  const go = (changes) =>
    (location.hash = address(path, { ...parameters, page: null, ...changes }));
  const unknown = unknownNames(list);
  const names = [
    ["", t("any")],
    ...[...unknown, ...rows.map((row) => row.bot)].map((name) => [name, name]),
  ];
  const title = path === "games" ? t("Games") : tc("list of games", "Forfeits");
  return {
    title,
    content: [
      html("h1", title),
      html(
        "p.lead",
        tn("{n} game", "{n} games", places.length),
        path === "forfeits" && ` · ${t("lost by a bot’s own fault")}`,
      ),
      sampleNotice(),
      html(
        "div.row.filters",
        chooser(t("Bot"), names, bot?.bot ?? list.bot ?? "", (name) => go({ bot: name })),
        chooser(t("Opponent"), names, against?.bot ?? list.against ?? "", (name) =>
          go({ against: name }),
        ),
        summary.replays < summary.games &&
          chooser(
            t("Show"),
            [
              ["", t("all games")],
              [1, t("those with a replay")],
            ],
            parameters.replays,
            (replays) => go({ replays }),
          ),
        numberForm(),
      ),
      unknown.map((name) => noSuchBot(name)),
      places.length
        ? await gamesTable(shown, list)
        : !unknown.length && html("p.card", t("There are no such games.")),
      pages,
    ],
  };
};
