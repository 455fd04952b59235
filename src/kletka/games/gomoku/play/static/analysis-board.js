// The analysis board: a tree of variations, the line and move that it stands at, and what is drawn
// over it.

import { fill, html } from "/static/dom.js";
import { GomokuBoard } from "/static/gomoku/report/board.js";
import { PASS, nameOf } from "/static/gomoku/report/rules.js";
import { t } from "/static/language.js";
import { Actions, call } from "/static/play/server.js";
import { address, remember } from "/static/shell.js";
import { Stepper } from "/static/stepper.js";
import { GameTree } from "./game-tree.js";
import { keepTree } from "./kept-trees.js";
import { forbiddenWords, requireAllowed, spelled, startsWith, stateWords } from "./position.js";

const LABEL_LETTERS = 4; // as many as fit in a cell

// The labels that a file gave to empty cells, to which its comments refer.
function labelsOf(node, size, moves) {
  const labels = (node.properties?.LB ?? []).flatMap((value) => {
    const [, column, row, text] = value.match(/^([a-z])([a-z]):(.+)/s) ?? [];
    const [x, y] = [column, row].map((letter) => letter?.charCodeAt(0) - 97);
    if (!(x < size && y < size)) return [];
    const letters = [...text.replace(/\\(.)/gs, "$1")].slice(0, LABEL_LETTERS);
    return [[nameOf(x, size - 1 - y), letters.join("")]];
  });
  return Object.fromEntries(labels.filter(([cell]) => !moves.includes(cell)));
}

// It sends "change" when the tree or the line is another, and "step" whenever the board is.
export class AnalysisBoard extends EventTarget {
  element = html("div.card");
  status = html("p.status", { role: "status" });
  tree = null;
  path = []; // the nodes of the line that the arrows move along, from the root
  game = null; // that line: rule, size, moves, and how many of those are the set-up
  at = 0;
  // Functions that add to `GomokuBoard.show`, of which the later prevails. `instead` is a cell that,
  // when picked, takes the place of the last move.
  layers = [];
  // A tool that has the board: `pick(cell)` takes the clicks, and `look` is its layer.
  tool = null;
  #treeName = null;
  #board = null;
  #facts = null;
  #asked = null;
  #look = {};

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
  }

  get moves() {
    return this.game.moves.slice(0, this.at);
  }

  get node() {
    return this.path[this.at - this.game.given];
  }

  // The position on the board, as the server takes it.
  get position() {
    return spelled(this.game, this.at);
  }

  // What the server says of it, once it has.
  facts() {
    return this.#asked;
  }

  // Shows the tree that the address holds or names.
  begin(tree, name, node, at) {
    [this.tree, this.#treeName] = [tree, name];
    this.#follow(node, at, false);
  }

  // Shows a new or changed tree at a node. That is a step in the browser's history, so Back undoes it.
  setTree(tree, node = tree.pathThrough(tree.root).at(-1), at = undefined) {
    [this.tree, this.#treeName] = [tree, keepTree(tree)];
    this.#follow(node, at, true);
  }

  setComment(comment) {
    this.node.comment = comment;
    this.#treeName = keepTree(this.tree, this.#treeName);
    this.#remember(false);
  }

  // Goes to a line, which is added to the tree or, if it is of another game, replaces it.
  goTo({ rule, size, moves, given }, at = moves.length) {
    const tree = this.tree.fits({ rule, size, moves })
      ? this.tree
      : GameTree.ofLine({ rule, size, moves, given });
    const known = tree === this.tree && tree.find(moves);
    if (!known) this.setTree(tree, tree.add(moves), at);
    else if (startsWith(this.game.moves, moves)) this.step(at);
    else this.#follow(known, at, false);
  }

  goToNode(node) {
    this.stepper.pause();
    if (this.path.includes(node)) this.step(this.game.given + this.path.indexOf(node));
    else this.#follow(node, undefined, false);
  }

  #follow(node, at, asNewStep) {
    if (this.signal.aborted) return;
    this.stepper.pause();
    const { rule, size, setup } = this.tree;
    this.path = this.tree.pathThrough(node);
    const moves = [...setup, ...this.path.slice(1).map(({ move }) => move)];
    this.game = { rule, size, moves, given: setup.length };
    if (this.#board?.size !== size) {
      this.#board = new GomokuBoard({
        size,
        onPick: (cell) => {
          const tool = this.tool ?? this; // the one in hand now, even if the click must wait
          this.actions.run(() => tool.pick(cell));
        },
      });
      fill(this.element, this.#board.element);
    }
    this.at = this.#within(at ?? setup.length + this.path.indexOf(node));
    this.dispatchEvent(new Event("change"));
    this.step(this.at, asNewStep);
  }

  #within(at) {
    return Math.max(this.game.given, Math.min(this.game.moves.length, at));
  }

  // The address of the line alone, which means the same in any tab.
  lineAddress(more = {}) {
    const { moves, given } = this.game;
    const at = this.at < moves.length ? this.at : null;
    return address("analysis", { ...spelled(this.game), given: given || null, at, ...more });
  }

  #remember(asNewStep) {
    remember(this.lineAddress({ tree: this.#treeName }), { asNewStep });
  }

  step(at, asNewStep = false) {
    if (this.signal.aborted) return;
    const { moves, given } = this.game;
    [this.at, this.#facts] = [this.#within(at), null];
    this.#remember(asNewStep);
    this.stepper.set(this.at - given, moves.length - given);
    const asked = (this.#asked = call("position", this.position));
    asked.then(
      (facts) => asked === this.#asked && ((this.#facts = facts), this.draw()),
      (error) => this.actions.refuse(error),
    );
    this.dispatchEvent(new Event("step"));
    this.draw();
  }

  draw() {
    const { moves, node } = this;
    const isOpen = (cell) => !this.#facts?.isOver && !moves.includes(cell);
    const branches = node.children.length > 1 ? node.children.map(({ move }) => move) : [];
    this.#look = Object.assign({}, ...this.layers.map((layer) => layer()), this.tool?.look);
    this.#board.show({
      moves,
      rule: this.game.rule,
      given: this.game.given,
      forbidden: forbiddenWords(this.#facts),
      dots: branches.filter((move) => move !== PASS),
      hints: this.#look.line || this.#look.best?.length ? {} : labelsOf(node, this.game.size, moves),
      isOpen,
      ...this.#look,
    });
    this.#showStatus();
  }

  // Only when it changes, as a screen reader says it each time.
  #showStatus() {
    const pass = this.#facts?.mustPass && this.actions.button(t("Pass"), () => this.play(PASS));
    const fresh = html("span", stateWords(this.#facts, this.at), pass && [" ", pass]);
    if (fresh.textContent !== this.status.textContent) fill(this.status, fresh);
  }

  async pick(cell) {
    if (cell === this.#look.instead) this.step(this.at - 1);
    await this.play(cell);
  }

  // A move that the tree lacks starts a variation. A forbidden cell is refused in words.
  async play(cell) {
    const { game, moves } = this;
    const facts = await this.facts();
    requireAllowed(facts, cell);
    if (facts.isOver || (cell !== PASS && moves.includes(cell))) return;
    this.goTo({ ...game, moves: [...moves, cell] });
  }

  // Tells the tool that had the board, by its `drop`.
  useTool(tool) {
    const old = this.tool;
    this.tool = tool;
    if (old !== tool) old?.drop();
    this.draw();
  }
}
