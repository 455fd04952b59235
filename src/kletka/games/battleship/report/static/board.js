// The Battleship board: one field, in ink on squared paper.

import {
  CELLS,
  FLEET,
  HIT,
  MISSED,
  SUNK,
  UNKNOWN,
  cellName,
  isBesideShip,
  noMarks,
  roster,
  ships,
} from "./rules.js";
import { Board, PITCH, cross, disc, heatShapes, label, percentage, square } from "/static/board.js";
import { html, range, svg } from "/static/dom.js";
import { t } from "/static/language.js";

const SIDE = 10 * PITCH;
const MARK_WORDS = { [MISSED]: "miss", [HIT]: "wounded", [SUNK]: "killed" };

const centreOf = (cell) => [((cell % 10) + 0.5) * PITCH, (Math.floor(cell / 10) + 0.5) * PITCH];

function paper() {
  const lines = range(9).map((i) => `M1 ${(i + 1) * PITCH}H${SIDE - 1}M${(i + 1) * PITCH} 1V${SIDE - 1}`);
  return [
    svg("rect.water", { width: SIDE, height: SIDE, rx: 3 }),
    svg("path.lines", { d: lines.join("") }),
    range(10).map((i) => [
      label("coordinate", [(i + 0.5) * PITCH, -14], `${i}`),
      label("coordinate", [-15, (i + 0.5) * PITCH], cellName(10 * i)[0]),
    ]),
  ];
}

function hull(ship, kind) {
  const [[left, top], [right, bottom]] = [centreOf(ship[0]), centreOf(ship.at(-1))];
  const isStraight = ship.every((deck) => centreOf(deck)[0] === left) || top === bottom;
  if (!isStraight) return ship.map((deck) => hull([deck], kind));
  const half = PITCH / 2 - 4;
  return svg(`rect.${kind}`, {
    x: left - half,
    y: top - half,
    width: right - left + 2 * half,
    height: bottom - top + 2 * half,
    rx: 11,
  });
}

function markShape(marks, field, cell, hasHeat) {
  const centre = centreOf(cell);
  if (marks[cell] === MISSED) return disc("miss", centre, 4.5);
  if (marks[cell] === SUNK) return cross("sunk", centre, 7);
  if (marks[cell] === HIT) return cross("hit", centre, 10);
  if (field[cell] === "#") return hasHeat ? null : disc("porthole", centre, 5);
  if (field[cell] && field[cell] !== ".")
    return label("stray", centre, /[!-~]/.test(field[cell]) ? field[cell] : "?");
  return isBesideShip(marks, cell) && svg("path.beside", { d: `M${centre[0] - 4} ${centre[1]}h8` });
}

export class BattleshipBoard extends Board {
  constructor({ label: name, onPick }) {
    super({ kind: "battleship", label: name, names: CELLS.map(cellName), paper: paper(), onPick });
  }

  // `field` shows the ships, `marks` the shots, and `heat` a share for each cell.
  // `fresh` cells are ringed, `blamed` ones flagged, and `aim` is framed.
  show({
    field = "",
    marks = noMarks(),
    heat = [],
    fresh = [],
    blamed = [],
    aim = null,
    isOpen = () => false,
  }) {
    const shares = heat.map((share, cell) => (marks[cell] === UNKNOWN ? share : 0));
    const shapes = [
      heatShapes(shares, centreOf),
      ships(field).map((ship) => hull(ship, "hull")),
      ships(marks).map((ship) => hull(ship, "wreck")),
      CELLS.map((cell) => markShape(marks, field, cell, shares[cell] > 0)),
      fresh.map((cell) => disc("fresh", centreOf(cell), 17)),
      blamed.map((cell) => square("blamed", centreOf(cell), PITCH - 2)),
      aim !== null && square("aim", centreOf(aim), PITCH - 1, { rx: 4 }),
    ];
    return this.draw(shapes, (cell) => ({
      isOpen: isOpen(cell),
      words: [
        marks[cell] === UNKNOWN ? field[cell] === "#" && t("deck") : t(MARK_WORDS[marks[cell]]),
        shares[cell] > 0 && `${percentage(shares[cell])}%`,
        blamed.includes(cell) && t("blamed"),
      ],
    }));
  }
}

// The ten ships in miniature. Those found in `cells` get the class `kind`.
export function fleetStrip(cells, kind, words) {
  const found = roster(cells);
  const count = found.filter(Boolean).length;
  return html(
    "div.fleet",
    { role: "img", "aria-label": t(words, { n: count }) },
    FLEET.map((size, i) => html("i", { class: found[i] && kind, style: { "--decks": size } })),
  );
}

export function legend() {
  const entry = (words, ...shapes) =>
    html("span", svg("svg", { viewBox: "-20 -20 40 40", "aria-hidden": "true" }, shapes), t(words));
  const centre = [0, 0];
  return html(
    "p.legend.battleship",
    entry("miss", disc("miss", centre, 6)),
    entry("wounded", cross("hit", centre, 10)),
    entry("killed", square("wreck", centre, 32, { rx: 11 }), cross("sunk", centre, 7)),
    entry("knownWater", svg("path.beside", { d: "M-7 0h14" })),
    entry("lastShot", disc("fresh", centre, 16)),
  );
}
