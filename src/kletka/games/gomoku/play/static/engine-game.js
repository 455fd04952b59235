// A game of Gomoku against the engine. The address holds all of it.

import { button, chooser } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { GomokuBoard } from "/static/gomoku/report/board.js";
import { COLOURS } from "/static/gomoku/report/rules.js";
import { t, tc } from "/static/language.js";
import { card, boardLayout } from "/static/play/layout.js";
import { Actions, call, pause } from "/static/play/server.js";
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

const LEAST_THOUGHT_MILLISECONDS = 250; // an instant reply is easy to miss
const PERFECT = STRONGEST + 1;

export async function engineGameView(parameters, signal) {
  const actions = new Actions(signal);
  const you = parameters.you === "white" ? 1 : 0;
  const level = parameters.level === "perfect" ? PERFECT : whole(parameters.level, 1, STRONGEST, 2);
  const given = whole(parameters.given, 0, Infinity, 0);
  let [position, facts, hints] = [emptyPosition(parameters), null, {}];
  const here = (changes) =>
    address("gomoku", {
      ...spelled(position),
      given: given || null,
      you: COLOURS[you],
      level: level === PERFECT ? "perfect" : level,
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
  const review = html("a.button", t("Review the game"));
  const takeBack = actions.button(tc("a move", "Take back"), () =>
    advance(
      position.moves.slice(0, Math.max(given, position.moves.length - (isYourTurn() ? 2 : 1))),
    ),
  );
  const hint = actions.button(t("Hint"), showHint);

  function draw() {
    const { moves, rule } = position;
    board.show({ moves, rule, given, forbidden: forbiddenWords(facts), hints, isOpen });
    const ending =
      facts?.winner && (facts.winner === COLOURS[you] ? t("You win!") : t("The engine wins"));
    fill(
      status,
      facts?.isOver
        ? (ending ?? t("A draw: the board is full"))
        : isYourTurn()
          ? t("Your move")
          : t("The engine is thinking…"),
    );
    fill(
      lastMove,
      stateWords(facts, moves.length),
      moves.length > given && ` · ${t("the last move was {cell}", { cell: moves.at(-1) })}`,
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
    status.textContent = t("The engine is thinking…");
    const { move } = await call("engine", { ...spelled(position), level: STRONGEST }).finally(draw);
    hints = { [move]: "!" };
    draw();
    status.textContent = t("The engine would play {cell}", { cell: move });
  }

  let problem = null;
  position = await addressedPosition(parameters).catch((error) => ((problem = error), position));
  draw();
  actions.run(() => advance(position.moves)).then(() => problem && actions.refuse(problem));
  const levels = [t("beginner"), t("easy"), t("medium"), t("hard"), t("full strength")].map(
    (words, i) => [i + 1, `${i + 1} — ${words}`],
  );
  levels.push(["perfect", t("perfect")]);
  const perfectNote = () =>
    html(
      "p.muted",
      t(
        "With black in freestyle on 15×15 it plays from the proof that black wins. Elsewhere it plays at full strength.",
      ),
      " ",
      html(
        "a",
        { href: address("gomoku", { you: "white", level: "perfect" }) },
        t("Play white against the proof"),
      ),
    );
  const colours = Object.entries({
    black: tc("you play", "black"),
    white: tc("you play", "white"),
  });
  const ruleNotes = {
    freestyle: t("Five or more in a row win."),
    standard: t("Exactly five in a row win; six or more don’t count."),
    renju: t(
      "Black may not make a double three, a double four, or more than five. Such cells are crossed out.",
    ),
  };
  const restart = (changes) => go({ ...changes, moves: null, given: null });
  return boardLayout({
    title: t("Gomoku"),
    heading: t("Play Gomoku"),
    board: card(board.element),
    beside: [
      card(
        html("div", { role: "status" }, status, lastMove),
        actions.element,
        html(
          "div.row",
          takeBack,
          hint,
          button(t("New game"), () => restart()),
        ),
        html(
          "div.row",
          review,
          actions.button(t("Save SGF"), () => saveSgf(position)),
        ),
      ),
      card(
        html(
          "div.row",
          chooser(t("Level"), levels, level === PERFECT ? "perfect" : level, (chosen) =>
            go({ level: chosen }),
          ),
          chooser(t("You play"), colours, COLOURS[you], (chosen) => go({ you: chosen })),
          ruleChoosers(position, restart),
        ),
        html("p.muted", ruleNotes[position.rule]),
        level === PERFECT && perfectNote(),
      ),
    ],
  });
}
