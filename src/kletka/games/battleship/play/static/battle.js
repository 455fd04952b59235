// A game of Battleship against a bot. The server holds it, and the address names it.

import {
  BattleshipBoard,
  answerWords,
  fleetStrip,
  legend,
} from "/static/battleship/report/board.js";
import { UNKNOWN, cellName, marksAfter, noMarks } from "/static/battleship/report/rules.js";
import { button, notice, singlePress, toggle } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t, tn } from "/static/language.js";
import { keep, kept } from "/static/play/kept.js";
import { Actions, call, pause } from "/static/play/server.js";
import { reasonWords } from "/static/reasons.js";
import { address, remember } from "/static/shell.js";

const SHOT_MILLISECONDS = 380;

const marksOf = (shots) =>
  shots.reduce((marks, { cell, answer }) => marksAfter(marks, cell, answer), noMarks());
const shotWords = (shots) =>
  shots.map(({ cell, answer }) => `${cellName(cell)} — ${answerWords(answer)}`).join(", ");

export const outputOf = ({ end, bot }) =>
  end.output !== "" &&
  html(
    "details",
    { open: Boolean(end.detail) },
    html("summary", t("What {bot} printed", { bot })),
    html("pre", { tabindex: 0 }, end.output),
  );

function endNotice(state) {
  const { end, bot, shots } = state;
  const fired = shots.filter((shot) => shot.isYours === end.youWon).length;
  let words = end.youWon
    ? tn("You sank the whole fleet in {n} shot.", "You sank the whole fleet in {n} shots.", fired)
    : tn("{bot} sank your fleet in {n} shot.", "{bot} sank your fleet in {n} shots.", fired, {
        bot,
      });
  if (end.reason === "resigned") words = t("You resigned. Here is where its ships were.");
  if (end.detail)
    words = [
      t("{bot} forfeits: {reason}.", { bot, reason: reasonWords(end.reason) }),
      " ",
      end.detail,
    ];
  return notice(end.youWon ? "success" : "warning", html("p", words), outputOf(state));
}

// So that the tab and the page for a new game can lead back to this one.
function keepWhileUnderWay(game, state) {
  if (state && !state.end) keep("battle", { game, bot: state.bot, address: location.hash });
  else if (kept("battle")?.game === game) keep("battle", null);
}

export async function battleView({ game, odds: oddsWanted }, signal) {
  const actions = new Actions(signal);
  const again = (kind = "") =>
    singlePress(html(`a.button${kind}`, { href: address("battleship") }, t("New game")));
  let state;
  await actions.run(async () => (state = await call("peek", { game })));
  if (!signal.aborted) keepWhileUnderWay(game, state);
  if (!state)
    return {
      title: t("Battleship"),
      content: [html("h1", t("Battleship")), actions.element, again(".primary")],
    };

  let [shown, isBusy, showsOdds, odds] = [state.shots.length, false, Boolean(oddsWanted), null];
  const theirs = new BattleshipBoard({
    label: t("{bot}’s fleet", { bot: state.bot }),
    onPick: (cell) => isOpen(cell) && exchange("fire", { cell }),
  });
  const yours = new BattleshipBoard({ label: t("Your fleet") });
  const [status, log, ending, theirStrip, yourStrip] = [
    html("p.status"),
    html("div.log"),
    html("div"),
    html("div"),
    html("div"),
  ];
  const resign = singlePress(button(t("Resign"), () => exchange("resign")));
  const shotsOf = (isYours) =>
    state.shots.slice(0, shown).filter((shot) => shot.isYours === isYours);
  const written = () =>
    shotsOf(true)
      .map(({ cell, answer }) => cellName(cell) + answer)
      .join("");
  const isOpen = (cell) =>
    !isBusy && state.isYourTurn && !shotsOf(true).some((shot) => shot.cell === cell);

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
    if (end) status.textContent = end.youWon ? t("You win!") : t("{bot} wins", { bot });
    else status.textContent = isYourTurn ? t("Your shot") : t("{bot} is shooting…", { bot });
    fill(
      log,
      mine.length > 0 && html("p", html("b", `${t("You")}: `), shotWords(mine.slice(-1))),
      its.length > 0 && html("p", html("b", `${state.bot}: `), shotWords(volley)),
    );
    fill(ending, end && endNotice(state));
    resign.hidden = Boolean(end);
  }

  async function updateOdds() {
    if (!showsOdds || state.end) return draw();
    const shots = written();
    const answer = await call("odds", { start: "", shots }).catch((error) => actions.refuse(error));
    if (shots === written()) odds = answer;
    draw();
  }

  // Shows the new shots one by one.
  async function follow(next) {
    state = next;
    if (state.end) keepWhileUnderWay(game, state);
    while (shown < state.shots.length) {
      const { isYours } = state.shots[shown];
      if (!isYours && !matchMedia("(prefers-reduced-motion)").matches)
        await pause(SHOT_MILLISECONDS);
      shown += 1;
      if (isYours) updateOdds();
      draw();
    }
  }

  // Makes a call, and then waits for the bot to finish its turn.
  function exchange(name, fields) {
    isBusy = true;
    return actions.run(async () => {
      try {
        await follow(await call(name, { game, ...fields }));
        if (!state.isYourTurn && !state.end) await follow(await call("duel", { game }));
      } finally {
        isBusy = false;
        draw();
      }
    });
  }

  const oddsSwitch = toggle(t("Show the exact odds"), showsOdds, (isOn) => {
    [showsOdds, odds] = [isOn, null];
    remember(address("battleship", { game, odds: isOn ? 1 : null }));
    keepWhileUnderWay(game, state);
    updateOdds();
  });
  draw();
  updateOdds();
  if (!state.isYourTurn && !state.end) exchange("duel");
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
          html("div.row.last", resign, again()),
        ),
      ),
    ],
  };
}
