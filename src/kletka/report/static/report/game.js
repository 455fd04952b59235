// One game: how it ended, and its replay.

import { copyButton, notice } from "../controls.js";
import { html } from "../dom.js";
import { duration, inLanguage, t } from "../language.js";
import { MoveList } from "../moves.js";
import { reasonWords } from "../reasons.js";
import { remember, whole } from "../shell.js";
import { Stepper } from "../stepper.js";
import { gameAt, listing, replayOf, summary } from "./data.js";
import { botLink, gameAddress, resultWords } from "./elements.js";
import { faultWords, outputCard } from "./faults.js";
import { gameParts } from "./game-parts.js";
import { findGames, listAddress, listIn } from "./games.js";

const elsewhere = (n) =>
  notice(
    "warning",
    html(
      "p",
      t("This game’s replay was left out to keep the file small. The tournament’s folder has it:"),
    ),
    html("p", html("code", `kletka replay DIR ${n}`)),
  );

// `addressOf(move)` is a link to that move. A page of one game has none.
// `prints` has an `element` to stand beside the boards, and `show(at)`.
function replayPanel(game, replay, { move, signal, addressOf, prints }) {
  const status = html("p.status", { role: "status" });
  const list = new MoveList((at) => stepper.go(at));
  const view = gameParts.replay(game, replay, list);
  const show = (at) => {
    status.textContent = view.show(at);
    list.mark(at);
    prints?.show(at);
  };
  const onStep = (at) => {
    show(at);
    if (addressOf) remember(addressOf(at));
  };
  const stepper = new Stepper({ onStep, pace: view.pace, signal });
  const start = whole(move, 0, game.length, game.length);
  stepper.set(start, game.length);
  show(start);
  const times = game.players.map((row, side) =>
    html("div", html("bdi", row.bot), html("span", duration(replay.seconds[side]))),
  );
  return html(
    "div.board-layout",
    { class: view.isWide && "wide" },
    html("div.card", view.boards, view.isWide && game.length > 0 && stepper.element, view.below),
    html(
      "div.card",
      status,
      !view.isWide && stepper.element,
      game.length > 0 && list.element,
      view.beside,
      prints?.element,
      html("h3", t("Time used")),
      html("div.pairs", times),
      html("div.row", addressOf && copyButton(t("Copy link"), () => location.href), view.action),
      html("small.wide-only", t("Keys: ← → Home End, and Space to play.")),
    ),
  );
}

// Leads through the list that the game was opened from, and back to that list.
async function neighbours(place, list) {
  const [{ number }, places] = [await listing(), await findGames(list)];
  const at = places.indexOf(place);
  if (at < 0) return null;
  const arrow = (to, words, sign) =>
    to in places &&
    html(
      "a.button",
      { href: gameAddress(number[places[to]], null, list), "aria-label": words, title: words },
      sign,
    );
  return html(
    "div.row",
    arrow(at - 1, t("Previous game"), "←"),
    html(
      "a.in-list.wide-only",
      { href: listAddress(list, at), title: t("Back to the list") },
      t("{page} of {pages}", { page: at + 1, pages: places.length }),
    ),
    arrow(at + 1, t("Next game"), "→"),
  );
}

export async function gameView(parameters, signal) {
  const { number } = await listing();
  const n = whole(parameters.n, 0, Infinity, 0);
  const place = number.indexOf(n);
  const title = t("Game {n}", { n: `${n}` });
  if (place < 0)
    return {
      title,
      content: [
        html("h1", title),
        summary.listed < summary.games
          ? elsewhere(n)
          : notice("warning", t("This tournament has no such game.")),
      ],
    };
  const game = await gameAt(place);
  const replay = await replayOf(game);
  const addressOf = (move) => gameAddress(n, move, listIn(parameters));
  const boards = replay
    ? replayPanel(game, replay, { move: parameters.move, signal, addressOf })
    : elsewhere(n);
  const names = game.players.map(botLink);
  return gamePage(game, replay, boards, names, await neighbours(place, listIn(parameters)));
}

// The view of a page that has only one game.
export async function singleGameView(parameters, signal) {
  return storedGameView(summary.single, parameters, signal);
}

// A game that the page holds whole, outside any tournament.
export function storedGameView({ game, replay }, parameters, signal, prints) {
  const boards = replayPanel(game, replay, { move: parameters.move, signal, prints });
  const names = game.players.map((row) => html("bdi", row.bot));
  return gamePage(game, replay, boards, names);
}

function gamePage(game, replay, boards, names, links) {
  const title = t("Game {n}", { n: `${game.number}` });
  // On a page of one seat's, the opponent's fault has no words, and nothing is known of its output.
  const hasOutput = (side) => replay?.output?.[side] || (replay && game.faults[side]?.words.en);
  const outputs = [0, 1].filter(hasOutput).map((side) => outputCard(game, replay, side));
  const seat = (side) => html("span", gameParts.seatSign(side, replay), names[side]);
  const ending = [
    title,
    resultWords(game),
    !game.isForfeit && (game.note ? inLanguage(game.note) : reasonWords(game.reason)),
  ];
  return {
    title,
    content: [
      html(
        "div.heading",
        html(
          "div",
          html("h1.versus", seat(0), html("span.muted", " — "), seat(1)),
          html("p.lead", ending.filter(Boolean).join(" · ")),
        ),
        links,
      ),
      game.faults.map(
        (fault, side) =>
          fault &&
          notice(
            "error",
            html("b", t("Forfeit: {reason}.", { reason: reasonWords(fault.reason) })),
            " ",
            faultWords(game, side),
          ),
      ),
      // With no move to show, what the bot printed is the story.
      game.length ? [boards, outputs] : [outputs, boards],
    ],
  };
}
