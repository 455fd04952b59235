// Battleship's rules, as far as a page needs them. A cell is 10 * row + column.
// A field has "#" for a deck. Marks are what a shooter knows, as in `kletka battleship odds`.

import { range } from "/static/dom.js";

export const UNKNOWN = ".";
export const MISSED = "o";
export const HIT = "x";
export const SUNK = "#";
export const CELLS = range(100);
export const FLEET = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];

const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
const CORNERS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

export const cellName = (cell) => "abcdefghij"[Math.floor(cell / 10)] + (cell % 10);
export const cellNamed = (name) => 10 * (name.charCodeAt(0) - 97) + Number(name[1]);

function step(cell, [down, right]) {
  const [row, column] = [Math.floor(cell / 10) + down, (cell % 10) + right];
  return row >= 0 && row < 10 && column >= 0 && column < 10 ? 10 * row + column : null;
}

const neighbours = (cell, ways) =>
  ways.map((way) => step(cell, way)).filter((next) => next !== null);
export const corners = (cell) => neighbours(cell, CORNERS);

// The groups of "#" joined side to side, each in reading order.
export function ships(cells) {
  const unseen = new Set(CELLS.filter((cell) => cells[cell] === "#"));
  const found = [];
  for (const start of unseen) {
    const ship = [start];
    unseen.delete(start);
    for (const deck of ship)
      ship.push(...neighbours(deck, SIDES).filter((side) => unseen.delete(side)));
    found.push(ship.sort((a, b) => a - b));
  }
  return found;
}

export function answerTo(field, marks, cell) {
  const ship = ships(field).find((decks) => decks.includes(cell));
  if (!ship) return "p";
  return ship.every((deck) => deck === cell || marks[deck] === HIT) ? "k" : "w";
}

export function marksAfter(marks, cell, answer) {
  const after = marks.with(cell, answer === "p" ? MISSED : HIT);
  const sinking = answer === "k" ? [cell] : [];
  for (const deck of sinking) {
    after[deck] = SUNK;
    sinking.push(...neighbours(deck, SIDES).filter((side) => after[side] === HIT));
  }
  return after;
}

export const noMarks = () => CELLS.map(() => UNKNOWN);

// For each ship of FLEET, whether the marks or the field hold it.
export function roster(cells) {
  const sizes = ships(cells).map((ship) => ship.length);
  return FLEET.map((size) => sizes.includes(size) && Boolean(sizes.splice(sizes.indexOf(size), 1)));
}

// Ships never touch, so these cells are water.
export function isBesideShip(marks, cell) {
  return (
    corners(cell).some((corner) => marks[corner] === HIT || marks[corner] === SUNK) ||
    neighbours(cell, SIDES).some((side) => marks[side] === SUNK)
  );
}

// Whether a shooter can tell that an unknown cell is water: it is beside a ship, or in a small gap.
export function isKnownWater(marks, cell) {
  const isOpen = (at) =>
    at !== null && (marks[at] === HIT || (marks[at] === UNKNOWN && !isBesideShip(marks, at)));
  const run = (from, way) => (isOpen(step(from, way)) ? 1 + run(step(from, way), way) : 0);
  const [right, left, down, up] = SIDES.map((way) => run(cell, way));
  const sunk = roster(marks);
  return (
    !isOpen(cell) ||
    1 + Math.max(right + left, down + up) < Math.min(...FLEET.filter((_, i) => !sunk[i]))
  );
}
