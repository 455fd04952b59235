// A game of Battleship against a bot.

import {
  BattleshipBoard,
  answerWords,
  fleetStrip,
  legend,
} from "/static/battleship/report/board.js";
import { UNKNOWN, cellName, marksAfter, noMarks } from "/static/battleship/report/rules.js";
import { toggle } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t, tn } from "/static/language.js";
import { GameAgainstBot } from "/static/play/against-bot.js";
import { Actions, call, pause } from "/static/play/server.js";
import { address, remember } from "/static/shell.js";

export const PLACE = { prefix: "", address: (parameters) => address("battleship", parameters) };

const SHOT_MILLISECONDS = 380;

const marksOf = (shots) =>
  shots.reduce((marks, { cell, answer }) => marksAfter(marks, cell, answer), noMarks());
const shotWords = (shots) =>
  shots.map(({ cell, answer }) => `${cellName(cell)} — ${answerWords(answer)}`).join(", ");

function endWords({ end, bot, shots }) {
  const fired = shots.filter((shot) => shot.isYours === end.youWon).length;
  if (end.reason === "resigned") return t("You resigned. Here is where its ships were.");
  return end.youWon
    ? tn("You sank the whole fleet in {n} shot.", "You sank the whole fleet in {n} shots.", fired)
    : tn("{bot} sank your fleet in {n} shot.", "{bot} sank your fleet in {n} shots.", fired, {
        bot,
      });
}

export async function battleView({ game: key, odds: oddsWanted }, signal) {
  const actions = new Actions(signal);
  const game = new GameAgainstBot(PLACE, key, actions);
  const gone = await game.load(t("Battleship"));
  if (gone) return gone;

  let { state } = game;
  let [shown, showsOdds, odds] = [state.shots.length, Boolean(oddsWanted), null];
  const theirs = new BattleshipBoard({
    label: t("{bot}’s fleet", { bot: state.bot }),
    onPick: (cell) => isOpen(cell) && game.send("fire", { cell }),
  });
  const yours = new BattleshipBoard({ label: t("Your fleet") });
  const [status, log, ending, theirStrip, yourStrip] = [
    html("p.status"),
    html("div.log"),
    html("div"),
    html("div"),
    html("div"),
  ];
  const shotsOf = (isYours) =>
    state.shots.slice(0, shown).filter((shot) => shot.isYours === isYours);
  const written = () =>
    shotsOf(true)
      .map(({ cell, answer }) => cellName(cell) + answer)
      .join("");
  const isOpen = (cell) => game.canMove && !shotsOf(true).some((shot) => shot.cell === cell);

  function draw() {
    const [mine, its] = [shotsOf(true), shotsOf(false)];
    const [theirMarks, yourMarks] = [marksOf(mine), marksOf(its)];
    const end = shown === state.shots.length ? state.end : null;
    // The bot's last turn runs back to the miss before its last shot.
    const volley = its.slice(its.slice(0, -1).findLastIndex((shot) => shot.answer === "p") + 1);
    const heat = showsOdds && !end && odds ? odds : { chances: [], shot: null };
    theirs.show({
      marks: theirMarks,
      field: end?.field,
      heat: heat.chances,
      aim: theirMarks[heat.shot] === UNKNOWN ? heat.shot : null,
      fresh: mine.slice(-1).map((shot) => shot.cell),
      isOpen,
    });
    yours.show({ marks: yourMarks, field: state.field, fresh: volley.map((shot) => shot.cell) });
    fill(theirStrip, fleetStrip(theirMarks));
    fill(yourStrip, fleetStrip(yourMarks));
    const { bot } = state;
    const isYourTurn = shown === state.shots.length && state.isYourTurn;
    if (end) status.textContent = game.resultWords();
    else status.textContent = isYourTurn ? t("Your shot") : t("{bot} is shooting…", { bot });
    fill(
      log,
      mine.length > 0 && html("p", html("b", `${t("You")}: `), shotWords(mine.slice(-1))),
      its.length > 0 && html("p", html("b", `${state.bot}: `), shotWords(volley)),
    );
    fill(ending, end && game.endNotice(endWords(state)));
    game.resignButton.hidden = Boolean(end);
  }

  async function updateOdds() {
    if (!showsOdds || state.end) return draw();
    const shots = written();
    const answer = await call("odds", { start: "", shots }).catch((error) => actions.refuse(error));
    if (shots === written()) odds = answer;
    draw();
  }

  // Shows the new shots one by one.
  async function show() {
    ({ state } = game);
    while (shown < state.shots.length) {
      const { isYours } = state.shots[shown];
      if (!isYours && !matchMedia("(prefers-reduced-motion)").matches)
        await pause(SHOT_MILLISECONDS);
      shown += 1;
      if (isYours) updateOdds();
      draw();
    }
    draw();
  }

  const oddsSwitch = toggle(t("Show the exact odds"), showsOdds, (isOn) => {
    [showsOdds, odds] = [isOn, null];
    remember(PLACE.address({ game: key, odds: isOn ? 1 : null }));
    game.rememberAddress();
    updateOdds();
  });
  game.follow(show);
  updateOdds();
  const figure = (caption, board, strip) =>
    html("figure", html("figcaption", caption), board.element, strip);
  return {
    title: t("Battleship"),
    content: [
      html("h1", t("You against {bot}", { bot: state.bot })),
      ending,
      html(
        "div.board-layout.wide.battle",
        html(
          "div.card",
          html(
            "div.boards",
            figure(t("{bot}’s fleet", { bot: state.bot }), theirs, theirStrip),
            figure(t("Your fleet"), yours, yourStrip),
          ),
          legend(),
        ),
        html(
          "div.card",
          html("div", { role: "status" }, status, log),
          actions.element,
          oddsSwitch,
          html(
            "small",
            t(
              "A number is the chance of a deck in percent, if every legal fleet is as likely as any other.",
            ),
          ),
          html("div.row.last", game.resignButton, game.newGameButton),
        ),
      ),
    ],
  };
}
