// A game with its variations and comments. play/trees.py describes the form that it is sent in.
// A line is a list of moves that begins with the set-up's.

import { startsWith } from "./position.js";

const newNode = (parent, { move, comment = "", properties }) => {
  const node = { parent, move, comment, properties, children: [] };
  parent?.children.push(node);
  return node;
};

export class GameTree {
  // `setup` is the stones that are given, as moves. A node's first child goes on with its line.
  constructor({ rule, size, setup = [], players = ["", ""], nodes = [{}] }) {
    Object.assign(this, { rule, size, setup, players });
    const built = [];
    for (const entry of nodes) built.push(newNode(built[entry.parent], entry));
    this.root = built[0];
  }

  static ofLine({ rule, size, moves, given = 0 }) {
    const tree = new GameTree({ rule, size, setup: moves.slice(0, given) });
    tree.add(moves);
    return tree;
  }

  // Whether one line of moves says all of it.
  get isPlain() {
    const isBare = (node) => !node.comment && !node.properties && node.children.length < 2;
    return !this.players.some(Boolean) && this.pathThrough(this.root).every(isBare);
  }

  // Whether this game starts from the same stones, under the same rules.
  fits({ rule, size, moves }) {
    return rule === this.rule && size === this.size && startsWith(moves, this.setup);
  }

  // The node at the end of a line, if the tree has it.
  find(moves) {
    return moves
      .slice(this.setup.length)
      .reduce((node, move) => node?.children.find((child) => child.move === move), this.root);
  }

  // The same, but what is missing is added.
  add(moves) {
    const next = (node, move) =>
      node.children.find((child) => child.move === move) ?? newNode(node, { move });
    return moves.slice(this.setup.length).reduce(next, this.root);
  }

  remove(node) {
    node.parent.children = node.parent.children.filter((child) => child !== node);
  }

  makeMain(last) {
    for (let node = last; node.parent; node = node.parent)
      node.parent.children = [node, ...node.parent.children.filter((child) => child !== node)];
  }

  // The nodes from the root to this one, and on to the end of its line.
  pathThrough(middle) {
    const path = [];
    for (let node = middle; node; node = node.parent) path.unshift(node);
    for (let node = middle.children[0]; node; node = node.children[0]) path.push(node);
    return path;
  }

  toJSON() {
    const waiting = [[this.root, undefined]];
    const nodes = [];
    for (const [{ move, comment, properties, children }, parent] of waiting) {
      for (const child of children) waiting.push([child, nodes.length]);
      nodes.push({ parent, move, comment: comment || undefined, properties });
    }
    const { rule, size, setup, players } = this;
    return { rule, size, setup, players, nodes };
  }

  forServer() {
    const { rule, size, setup, ...tree } = this.toJSON();
    return { rule, size, moves: setup.join(""), tree };
  }
}
