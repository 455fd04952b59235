// A game of Gomoku against the engine. The address holds all of it.

import { button } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { GomokuBoard } from "/static/gomoku/report/board.js";
import { COLOURS, PASS } from "/static/gomoku/report/rules.js";
import { t, tc } from "/static/language.js";
import { card, boardLayout } from "/static/play/layout.js";
import { Actions, call, pause } from "/static/play/server.js";
import { address, remember, whole } from "/static/shell.js";
import { settingsCard } from "./game-settings.js";
import { GameTree } from "./game-tree.js";
import {
  STRONGEST,
  addressedPosition,
  emptyPosition,
  forbiddenWords,
  requireAllowed,
  saveSgf,
  spelled,
  stateWords,
} from "./position.js";
import { isYourDecision, swap2Start, swap2Words } from "./swap2.js";

const LEAST_THOUGHT_MILLISECONDS = 250; // an instant reply is easy to miss
const PERFECT = STRONGEST + 1; // to the server

export async function engineGameView(parameters, signal) {
  const actions = new Actions(signal);
  const level =
    parameters.level === "perfect" ? "perfect" : whole(parameters.level, 1, STRONGEST, 2);
  const opener = ["you", "engine"].includes(parameters.swap2) ? parameters.swap2 : null;
  const given = opener ? 0 : whole(parameters.given, 0, Infinity, 0);
  // With Swap2, `opened` is the number of stones at which the colours were chosen. Until then `you`
  // is null.
  let opened = opener && whole(parameters.opened, 3, 5, null);
  let you = opener && !opened ? null : Number(parameters.you === "white");
  let [position, facts, hints, isAdding] = [emptyPosition(parameters), null, {}, false];
  const here = (changes) =>
    address("gomoku", {
      ...spelled(position),
      given: given || null,
      swap2: opener,
      opened,
      you: COLOURS[you],
      level,
      ...changes,
    });
  const go = (changes) => (location.hash = here(changes));
  const count = () => position.moves.length;
  const isYourTurn = () => (you === null ? isYourDecision(opener, count()) : count() % 2 === you);
  const isChoosing = () =>
    you === null && isYourTurn() && (count() === 5 || (count() === 3 && !isAdding));
  const isOpen = (cell) =>
    Boolean(facts) &&
    !facts.isOver &&
    isYourTurn() &&
    !isChoosing() &&
    !position.moves.includes(cell);
  const board = new GomokuBoard({
    size: position.size,
    onPick: (cell) => isOpen(cell) && actions.run(() => play(cell)),
  });
  const [status, details] = [html("p.status.large"), html("p.muted")];
  const review = html("a.button", t("Review the game"));
  const takeBack = actions.button(tc("a move", "Take back"), () => {
    if (lastOwnPly() >= 0) return advance(position.moves.slice(0, lastOwnPly()));
  });
  const hint = actions.button(t("Hint"), showHint);
  const pass = actions.button(
    t("Pass"),
    () => facts?.mustPass && isYourTurn() && advance([...position.moves, PASS]),
    ".primary",
  );
  const take = (words, colour) =>
    actions.button(words, () => isChoosing() && settle(colour, []), ".primary");
  const addTwo = actions.button(t("Add two stones"), () => ((isAdding = true), draw()));
  const choices = html("div.row", take(t("Take black"), 0), take(t("Take white"), 1), addTwo);

  // The move that Take back removes, or -1. A choice of colours stands, with the stones before it.
  function lastOwnPly() {
    if (you === null) return isYourTurn() && [1, 2, 4].includes(count()) ? count() - 1 : -1;
    return position.moves.findLastIndex((_, ply) => ply >= (opened ?? given) && ply % 2 === you);
  }

  function statusWords() {
    if (!facts?.isOver) {
      if (!isYourTurn()) return t("The engine is thinking…");
      return isChoosing() ? t("Your choice") : t("Your move");
    }
    if (!facts.winner) return t("A draw: the board is full");
    return facts.winner === COLOURS[you] ? t("You win!") : t("The engine wins");
  }

  function detailWords() {
    if (you === null) return isYourTurn() && swap2Words(count(), isAdding);
    const cell = count() > given && position.moves.at(-1);
    return [
      stateWords(facts, count()),
      opener && ` · ${you ? t("you have white") : t("you have black")}`,
      cell &&
        ` · ${cell === PASS ? t("the last move was a pass") : t("the last move was {cell}", { cell })}`,
    ];
  }

  function draw() {
    const { moves, rule } = position;
    board.show({ moves, rule, given, forbidden: forbiddenWords(facts), hints, isOpen });
    fill(status, statusWords());
    fill(details, detailWords());
    review.href = address("analysis", { ...spelled(position), given: given || null, review: 1 });
    review.classList.toggle("primary", Boolean(facts?.isOver));
    takeBack.disabled = lastOwnPly() < 0;
    hint.disabled = Boolean(you === null || facts?.isOver || facts?.mustPass);
    pass.hidden = !(facts?.mustPass && isYourTurn());
    choices.hidden = !isChoosing();
    addTwo.hidden = count() !== 3;
  }

  async function ask(name) {
    const fields = { ...spelled(position), level: level === "perfect" ? PERFECT : level };
    const [answer] = await Promise.all([call(name, fields), pause(LEAST_THOUGHT_MILLISECONDS)]);
    return answer;
  }

  // Shows these moves, and then the engine's reply if it is its turn.
  async function advance(moves) {
    if (signal.aborted) return;
    [position, facts, hints] = [{ ...position, moves }, null, {}];
    isAdding = moves.length === 4;
    remember(here());
    draw();
    facts = await call("position", spelled(position));
    draw();
    if (facts.isOver || isYourTurn()) return;
    if (you !== null) return advance([...moves, (await ask("engine")).move]);
    const { stones } = await ask("swap2");
    if (stones.length > 1) return advance([...moves, ...stones]);
    return settle(stones.length ? 0 : 1, stones); // it has played white's move, or takes black
  }

  function settle(colour, added) {
    [you, opened] = [colour, count()];
    return advance([...position.moves, ...added]);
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

  const restart = (changes) =>
    go({ moves: null, given: null, opened: null, ...(opener && { you: null }), ...changes });

  // A game's result belongs to the sides that it was played with, so another side is a new game.
  // A set-up stays.
  function changeSide(side) {
    if (!COLOURS.includes(side)) return restart({ swap2: side, you: null });
    restart({ ...spelled(position, given), given: given || null, swap2: null, you: side });
  }

  let problem = null;
  position = await addressedPosition(parameters).catch((error) => ((problem = error), position));
  if (you === null) position.moves = swap2Start(opener, position.moves);
  draw();
  actions.run(() => advance(position.moves)).then(() => problem && actions.refuse(problem));
  return boardLayout({
    title: t("Gomoku"),
    heading: t("Play Gomoku"),
    board: card(board.element),
    beside: [
      card(
        html("div", { role: "status" }, status, details),
        actions.element,
        choices,
        html(
          "div.row",
          pass,
          takeBack,
          hint,
          button(t("New game"), () => restart()),
        ),
        html(
          "div.row",
          review,
          actions.button(t("Save SGF"), () => saveSgf(GameTree.ofLine({ ...position, given }))),
        ),
      ),
      settingsCard({
        position,
        level,
        side: opener ?? COLOURS[you],
        onLevel: (chosen) => go({ level: chosen }),
        onSide: changeSide,
        onRules: restart,
      }),
    ],
  });
}
