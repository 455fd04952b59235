// A game of Gomoku against the engine. The address holds all of it.

import { button, chooser } from "/static/controls.js";
import { fill, html, range } from "/static/dom.js";
import { GomokuBoard } from "/static/gomoku/report/board.js";
import { COLOURS } from "/static/gomoku/report/rules.js";
import { t } from "/static/language.js";
import { address, remember, whole } from "/static/shell.js";
import {
  STRONGEST,
  addressedPosition,
  emptyPosition,
  forbiddenWords,
  requireAllowed,
  ruleChoosers,
  saveSgf,
  spelled,
  stateWords,
} from "./position.js";
import { Actions, call, pause } from "/static/play/server.js";
import { card, boardLayout } from "/static/play/layout.js";

const LEAST_THOUGHT_MILLISECONDS = 250; // an instant reply is easy to miss

export async function engineGameView(parameters, signal) {
  const actions = new Actions(signal);
  const you = parameters.you === "white" ? 1 : 0;
  const level = whole(parameters.level, 1, STRONGEST, 2);
  const given = whole(parameters.given, 0, Infinity, 0);
  let [position, facts, hints] = [emptyPosition(parameters), null, {}];
  const here = (changes) =>
    address("gomoku", {
      ...spelled(position),
      given: given || null,
      you: COLOURS[you],
      level,
      ...changes,
    });
  const go = (changes) => (location.hash = here(changes));
  const isYourTurn = () => position.moves.length % 2 === you;
  const isOpen = (cell) =>
    Boolean(facts) && !facts.isOver && isYourTurn() && !position.moves.includes(cell);
  const board = new GomokuBoard({
    size: position.size,
    onPick: (cell) => isOpen(cell) && actions.run(() => play(cell)),
  });
  const [status, lastMove] = [html("p.status.large"), html("p.muted")];
  const review = html("a.button", t("reviewGame"));
  const takeBack = actions.button("takeBack", () =>
    advance(
      position.moves.slice(0, Math.max(given, position.moves.length - (isYourTurn() ? 2 : 1))),
    ),
  );
  const hint = actions.button("hint", showHint);

  function draw() {
    const { moves, rule } = position;
    board.show({ moves, rule, given, forbidden: forbiddenWords(facts), hints, isOpen });
    const ending = facts?.winner && t(facts.winner === COLOURS[you] ? "youWin" : "engineWins");
    fill(
      status,
      facts?.isOver ? (ending ?? t("fullBoard")) : t(isYourTurn() ? "yourMove" : "engineThinks"),
    );
    fill(
      lastMove,
      stateWords(facts, moves.length),
      moves.length > given && ` · ${t("lastMove", { cell: moves.at(-1) })}`,
    );
    review.href = address("analysis", { ...spelled(position), given: given || null, review: 1 });
    review.classList.toggle("primary", Boolean(facts?.isOver));
    takeBack.disabled = !moves.some((_, ply) => ply >= given && ply % 2 === you);
    hint.disabled = Boolean(facts?.isOver);
  }

  // Shows these moves, and then the engine's reply if it is its turn.
  async function advance(moves) {
    if (signal.aborted) return;
    [position, facts, hints] = [{ ...position, moves }, null, {}];
    remember(here());
    draw();
    facts = await call("position", spelled(position));
    draw();
    if (facts.isOver || isYourTurn()) return;
    const [{ move }] = await Promise.all([
      call("engine", { ...spelled(position), level }),
      pause(LEAST_THOUGHT_MILLISECONDS),
    ]);
    await advance([...moves, move]);
  }

  async function play(cell) {
    if (!isOpen(cell)) return;
    requireAllowed(facts, cell);
    await advance([...position.moves, cell]);
  }

  async function showHint() {
    status.textContent = t("engineThinks");
    const { move } = await call("engine", { ...spelled(position), level: STRONGEST }).finally(draw);
    hints = { [move]: "!" };
    draw();
    status.textContent = t("engineWouldPlay", { cell: move });
  }

  let problem = null;
  position = await addressedPosition(parameters).catch((error) => ((problem = error), position));
  draw();
  actions.run(() => advance(position.moves)).then(() => problem && actions.refuse(problem));
  const levels = range(STRONGEST).map((i) => [i + 1, `${i + 1} — ${t(`level.${i + 1}`)}`]);
  const colours = COLOURS.map((colour) => [colour, t(`as.${colour}`)]);
  const restart = (changes) => go({ ...changes, moves: null, given: null });
  return boardLayout({
    title: "gomoku",
    heading: "door.gomoku",
    board: card(board.element),
    beside: [
      card(
        html("div", { role: "status" }, status, lastMove),
        actions.element,
        html(
          "div.row",
          takeBack,
          hint,
          button(t("newGame"), () => restart()),
        ),
        html(
          "div.row",
          review,
          actions.button("saveSgf", () => saveSgf(position)),
        ),
      ),
      card(
        html(
          "div.row",
          chooser(t("level"), levels, level, (chosen) => go({ level: chosen })),
          chooser(t("youPlay"), colours, COLOURS[you], (chosen) => go({ you: chosen })),
          ruleChoosers(position, restart),
        ),
        html("p.muted", t(`rule.${position.rule}.note`)),
      ),
    ],
  });
}
