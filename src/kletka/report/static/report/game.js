// One game: how it ended, and its replay.

import { copyButton, notice } from "../controls.js";
import { html } from "../dom.js";
import { duration, t } from "../language.js";
import { MoveList } from "../moves.js";
import { remember, whole } from "../shell.js";
import { Stepper } from "../stepper.js";
import { gameAt, listing, replayOf, summary } from "./data.js";
import { gameParts } from "./game-parts.js";
import { findGames, listAddress, listIn } from "./games.js";
import { botLink, detailWords, gameAddress, reasonWords, resultWords } from "./elements.js";

const elsewhere = (n) =>
  notice(
    "warning",
    html("p", t("replayLeftOut")),
    html("p", html("code", `kletka replay DIR ${n}`)),
  );

function outputCard(game, replay, side) {
  const [output, { bot }] = [replay.output[side], game.players[side]];
  const isCompilers = game.reason === "compile";
  if (output === null)
    return html(
      "p.card.output",
      t("outputLeftOut"),
      " ",
      html("code", `kletka replay DIR ${game.number}`),
    );
  if (!output) return html("p.card.output.muted", t("printedNothing", { bot }));
  return html(
    "div.card.output",
    html("h2", t(isCompilers ? "compilerOn" : "outputOf", { bot })),
    html("pre", { tabindex: 0, class: !isCompilers && "tail" }, output),
  );
}

function player(game, replay, parameters, signal) {
  const status = html("p.status", { role: "status" });
  const list = new MoveList((at) => stepper.go(at));
  const view = gameParts.replay(game, replay, list);
  const show = (at) => {
    status.textContent = view.show(at);
    list.mark(at);
  };
  const onStep = (at) => {
    show(at);
    remember(gameAddress(game.number, at, listIn(parameters)));
  };
  const stepper = new Stepper({ onStep, pace: view.pace, signal });
  const start = whole(parameters.move, 0, game.length, game.length);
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
      html("h3", t("timeUsed")),
      html("div.pairs", times),
      html(
        "div.row",
        copyButton(t("copyLink"), () => location.href),
        view.action,
      ),
      html("small.wide-only", t("replayKeys")),
    ),
  );
}

// Leads through the list that the game was opened from, and back to that list.
async function neighbours(place, list) {
  const [{ number }, places] = [await listing(), await findGames(list)];
  const at = places.indexOf(place);
  if (at < 0) return null;
  const arrow = (to, key, sign) =>
    to in places &&
    html(
      "a.button",
      { href: gameAddress(number[places[to]], null, list), "aria-label": t(key), title: t(key) },
      sign,
    );
  return html(
    "div.row",
    arrow(at - 1, "previousGame", "←"),
    html(
      "a.in-list.wide-only",
      { href: listAddress(list, at), title: t("backToList") },
      t("pageOf", { page: at + 1, pages: places.length }),
    ),
    arrow(at + 1, "nextGame", "→"),
  );
}

export async function gameView(parameters, signal) {
  const { number } = await listing();
  const n = whole(parameters.n, 0, Infinity, 0);
  const place = number.indexOf(n);
  const title = t("gameNumbered", { n: `${n}` });
  if (place < 0)
    return {
      title,
      content: [
        html("h1", title),
        summary.listed < summary.games ? elsewhere(n) : notice("warning", t("noSuchGame")),
      ],
    };
  const game = await gameAt(place);
  const replay = await replayOf(game);
  const boards = replay ? player(game, replay, parameters, signal) : elsewhere(n);
  const outputs =
    replay?.output && [0, 1].map((side) => side !== game.result && outputCard(game, replay, side));
  const seat = (side) => html("span", gameParts.seatSign(side), botLink(game.players[side]));
  const ending = [
    title,
    resultWords(game),
    !game.isForfeit && (detailWords(game) || reasonWords(game.reason)),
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
        await neighbours(place, listIn(parameters)),
      ),
      game.isForfeit &&
        notice(
          "error",
          html("b", t("forfeitBy", { reason: reasonWords(game.reason) })),
          " ",
          detailWords(game),
        ),
      // With no move to show, what the bot printed is the story.
      game.length ? [boards, outputs] : [outputs, boards],
    ],
  };
}
