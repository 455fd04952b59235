// The adviser for a game on paper. The address holds the answers so far.

import { BattleshipBoard, fleetStrip } from "/static/battleship/report/board.js";
import { HIT, UNKNOWN, cellName, ships } from "/static/battleship/report/rules.js";
import { percentage } from "/static/board.js";
import { button, singlePress } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t, tn } from "/static/language.js";
import { card, boardLayout } from "/static/play/layout.js";
import { Actions, call } from "/static/play/server.js";
import { address, remember } from "/static/shell.js";

// A game is a board to start from, which may be none, and then shots such as "e4pc5w".
const NEW_GAME = { start: "", shots: "" };

// The game with this answer at the cell, instead of any that it had. With none, it is erased.
function answered({ start, shots }, cell, answer) {
  const name = cellName(cell);
  const shot = answer ? name + answer : "";
  const earlier = shots.match(/.../g) ?? [];
  if (earlier.some((each) => each.startsWith(name)))
    return { start, shots: earlier.map((each) => (each.startsWith(name) ? shot : each)).join("") };
  if (!start || start[cell] === UNKNOWN) return { start, shots: shots + shot };
  // A ship that was sunk in the starting board is only wounded without this deck.
  const ship = ships(start).find((decks) => decks.includes(cell)) ?? [];
  const marks = [...start].map((mark, at) => (ship.includes(at) ? HIT : mark));
  return { start: marks.with(cell, UNKNOWN).join(""), shots: shot + shots };
}

export async function adviserView(parameters, signal) {
  const actions = new Actions(signal);
  let [game, odds, aim] = [NEW_GAME, null, null];
  const undoable = [];
  const isAnswered = (cell) => cell !== null && odds.marks[cell] !== UNKNOWN;
  const isOpen = (cell) => odds.shot !== null || isAnswered(cell);
  const board = new BattleshipBoard({ label: t("The enemy’s field"), onPick: pick });
  const [status, count, strip] = [
    html("p.status.large", { role: "status" }),
    html("p.muted"),
    html("div"),
  ];
  const pasted = html("textarea", {
    rows: 10,
    spellcheck: "false",
    "aria-label": t("The board as text"),
  });
  const answerButton = (words, answer, kind) =>
    singlePress(button(words, () => answerWith(answer), kind));
  const answers = [
    answerButton(t("Miss"), "p", ".primary"),
    answerButton(t("Wounded"), "w", ".primary"),
    answerButton(t("Sunk"), "k", ".primary"),
  ];
  const erase = answerButton(t("Erase this shot"), null);
  const undo = actions.button(t("Take back"), async () => {
    await load(undoable.at(-1) ?? { ...game, shots: game.shots.slice(0, -3) });
    undoable.pop();
    draw();
  });

  // The answer is for the cell that was named when it was pressed, however long it has to wait.
  function answerWith(answer) {
    const cell = aim;
    actions.run(() => change(answered(game, cell, answer)));
  }

  function pick(cell) {
    if (isOpen(cell)) aim = cell === aim && isAnswered(cell) ? odds.shot : cell;
    draw();
  }

  function advice() {
    if (aim === null) return t("The whole fleet is sunk");
    const values = { cell: cellName(aim), chance: percentage(odds.chances[aim]) };
    if (isAnswered(aim)) return t("What was the answer at {cell}?", values);
    return aim === odds.shot
      ? t("Shoot at {cell} ({chance}%)", values)
      : t("Your shot at {cell} ({chance}%)", values);
  }

  function draw(blamed = []) {
    board.show({ marks: [...odds.marks], heat: odds.chances, aim, blamed, isOpen });
    status.textContent = advice();
    count.textContent = tn(
      "{n} fleet agrees with this board.",
      "{n} fleets agree with this board.",
      odds.fleets,
    );
    fill(strip, fleetStrip(odds.marks));
    for (const answer of answers) answer.disabled = aim === null;
    erase.hidden = !isAnswered(aim);
    undo.disabled = !game.shots && !undoable.length;
  }

  // A game that no fleet agrees with changes nothing.
  async function load(next, { asNewStep = false } = {}) {
    odds = await call("odds", next);
    [game, aim] = [
      { ...next, start: next.start && !next.shots ? odds.marks : next.start },
      odds.shot,
    ];
    if (!signal.aborted) remember(address("adviser", game), { asNewStep });
    pasted.value = odds.marks.match(/.{10}/g).join("\n");
  }

  // Take back undoes any change. The browser's Back also undoes one that replaces the game.
  async function change(next, { replacesGame = false } = {}) {
    const before = game;
    try {
      await load(next, { asNewStep: replacesGame });
    } catch (error) {
      if (!replacesGame) draw(error.cells);
      throw error;
    }
    if (game.start !== before.start || game.shots !== before.shots) undoable.push(before);
    draw();
  }

  await actions.run(async () => {
    try {
      await load({ start: parameters.start ?? "", shots: parameters.shots ?? "" });
    } catch (error) {
      await load(NEW_GAME);
      throw error;
    } finally {
      if (odds) draw();
    }
  });
  const replaceGame = (next) => change(next, { replacesGame: true });
  const restart = actions.button(t("New game"), () => replaceGame(NEW_GAME));
  const useBoard = actions.button(t("Use this board"), () =>
    replaceGame({ start: pasted.value, shots: "" }),
  );
  return boardLayout({
    title: t("Adviser"),
    heading: t("Battleship adviser"),
    board: card(board.element, strip),
    beside: [
      card(
        status,
        html("div.row.answers", answers),
        actions.element,
        html(
          "p.muted",
          t(
            "Press the answer that you got. If you shot elsewhere, or want to correct an earlier answer, pick that cell first.",
          ),
        ),
        html("div.row", undo, restart, erase),
      ),
      card(
        html(
          "p.muted",
          t(
            "A number is the chance of a deck in percent, if every legal fleet is as likely as any other.",
          ),
        ),
        count,
        html(
          "details",
          html("summary", t("The board as text")),
          html("p", html("small", t("Ten rows: . unknown, o miss, x wounded, # sunk."))),
          pasted,
          html("div.row", useBoard),
        ),
      ),
    ],
  });
}
