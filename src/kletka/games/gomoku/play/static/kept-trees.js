// An address has room for one line of a game, and names the whole tree, which the browser tab keeps.
// Back finds the latest few, and a reload the last that was used.

import { keep, kept } from "/static/play/kept.js";
import { GameTree } from "./game-tree.js";

const LIMIT = 50;

const texts = new Map(kept("tree") ? [kept("tree")] : []);

function use(name, text) {
  texts.delete(name);
  texts.set(name, text);
  if (texts.size > LIMIT) texts.delete(texts.keys().next().value);
  keep("tree", [name, text]);
}

// Returns its name, or null if it needs none. With `name` it takes the place of that tree.
export function keepTree(tree, name = null) {
  if (tree.isPlain) return null;
  name ??= Math.random().toString(36).slice(2, 10);
  use(name, JSON.stringify(tree));
  return name;
}

export function keptTree(name) {
  if (!texts.has(name)) return null;
  use(name, texts.get(name));
  return new GameTree(JSON.parse(texts.get(name)));
}
