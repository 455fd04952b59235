// The analysis board: a game, the move that it stands at, and what is drawn over it.

import { fill, html } from "/static/dom.js";
import { GomokuBoard } from "/static/gomoku/report/board.js";
import { MoveList } from "/static/moves.js";
import { Actions, call } from "/static/play/server.js";
import { address, remember } from "/static/shell.js";
import { Stepper } from "/static/stepper.js";
import { forbiddenWords, requireAllowed, spelled, stateWords } from "./position.js";

// It sends "change" when the game is another, and "step" whenever the board is.
export class AnalysisBoard extends EventTarget {
  element = html("div.card");
  status = html("p.status", { role: "status" });
  game = null; // rule, size, moves, and how many of those were given as a set-up
  at = 0;
  // A tool that has the board: `pick(cell)` takes the clicks, and `look` adds to `GomokuBoard.show`.
  tool = null;
  #board = null;
  #facts = null;
  #asked = null;
  #overlay = {};

  constructor(signal) {
    super();
    this.signal = signal;
    this.actions = new Actions(signal);
    this.stepper = new Stepper({
      onStep: (at) => this.step(this.game.given + at),
      pace: 800,
      signal,
    });
    // After a click, as opposed to a key, the arrows go on stepping through the game.
    this.element.addEventListener("click", (event) => event.detail && event.target.blur());
    this.list = new MoveList((at) => this.stepper.go(at - this.game.given));
  }

  get moves() {
    return this.game.moves.slice(0, this.at);
  }

  // The position on the board, as the server takes it.
  get position() {
    return spelled(this.game, this.at);
  }

  // What the server says of it, once it has.
  facts() {
    return this.#asked;
  }

  // Each new game is a step in the browser's history, so Back undoes it.
  setGame(changes, { at, asNewStep = true } = {}) {
    if (this.signal.aborted) return;
    this.stepper.pause();
    this.game = { ...this.game, ...changes };
    this.game.given = Math.min(this.game.given, this.game.moves.length);
    if (this.#board?.size !== this.game.size) {
      this.#board = new GomokuBoard({
        size: this.game.size,
        onPick: (cell) => {
          const tool = this.tool ?? this; // the one in hand now, even if the click must wait
          this.actions.run(() => tool.pick(cell));
        },
      });
      fill(this.element, this.#board.element);
    }
    this.list.list(this.game.moves, this.game.given);
    this.dispatchEvent(new Event("change"));
    this.step(at ?? this.game.moves.length, asNewStep);
  }

  step(at, asNewStep = false) {
    if (this.signal.aborted) return;
    const { moves, given } = this.game;
    this.at = Math.max(given, Math.min(moves.length, at));
    [this.#facts, this.#overlay] = [null, {}];
    remember(
      address("analysis", {
        ...spelled(this.game),
        given: given || null,
        at: this.at < moves.length ? this.at : null,
      }),
      { asNewStep },
    );
    this.stepper.set(this.at - given, moves.length - given);
    this.list.mark(this.at);
    const asked = (this.#asked = call("position", this.position));
    asked.then(
      (facts) => asked === this.#asked && ((this.#facts = facts), this.draw()),
      (error) => this.actions.refuse(error),
    );
    this.dispatchEvent(new Event("step"));
    this.draw();
  }

  // Until the next step.
  overlay(more) {
    Object.assign(this.#overlay, more);
    this.draw();
  }

  draw() {
    const { moves } = this;
    const isOpen = (cell) => !this.#facts?.isOver && !moves.includes(cell);
    this.#board.show({
      moves,
      rule: this.game.rule,
      given: this.game.given,
      forbidden: forbiddenWords(this.#facts),
      isOpen,
      ...this.#overlay,
      ...this.tool?.look,
    });
    fill(this.status, stateWords(this.#facts, this.at));
  }

  // Whether a stone can go there now; a forbidden cell is refused in words.
  async admits(cell) {
    const facts = await this.facts();
    requireAllowed(facts, cell);
    return !facts.isOver && (cell === "pass" || !this.moves.includes(cell));
  }

  // Plays a move. The game's own next move keeps the rest of the game.
  async pick(cell) {
    if (!(await this.admits(cell))) return;
    if (this.game.moves[this.at] === cell) this.step(this.at + 1);
    else this.setGame({ moves: [...this.moves, cell] });
  }

  // Tells the tool that had the board, by its `drop`.
  useTool(tool) {
    const old = this.tool;
    this.tool = tool;
    if (old !== tool) old?.drop();
    this.draw();
  }
}
