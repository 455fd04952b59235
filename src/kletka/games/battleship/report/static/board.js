// The Battleship board: one field, in ink on squared paper.

import { Board, PITCH, cross, disc, heatShapes, label, percentage, square } from "/static/board.js";
import { html, range, svg } from "/static/dom.js";
import { t, tc } from "/static/language.js";
import { REASONS } from "/static/reasons.js";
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

const SIDE = 10 * PITCH;
const ANSWER_OF = { [MISSED]: "p", [HIT]: "w", [SUNK]: "k" };

REASONS.sunk = () => t("fleet sunk");
REASONS.fleet = () => t("illegal fleet");

export const answerWords = (answer) =>
  ({ p: t("miss"), w: t("wounded"), k: tc("one ship", "sunk") })[answer];

const centreOf = (cell) => [((cell % 10) + 0.5) * PITCH, (Math.floor(cell / 10) + 0.5) * PITCH];

function paper() {
  const lines = range(9).map(
    (i) => `M1 ${(i + 1) * PITCH}H${SIDE - 1}M${(i + 1) * PITCH} 1V${SIDE - 1}`,
  );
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
        marks[cell] === UNKNOWN
          ? field[cell] === "#" && t("deck")
          : answerWords(ANSWER_OF[marks[cell]]),
        shares[cell] > 0 && `${percentage(shares[cell])}%`,
        blamed.includes(cell) && t("at fault"),
      ],
    }));
  }
}

// The ten ships in miniature. Those found in `cells` get the class `kind`.
export function fleetStrip(cells, kind = "lost") {
  const found = roster(cells);
  const n = found.filter(Boolean).length;
  const words =
    kind === "lost" ? t("{n} of 10 ships sunk", { n }) : t("{n} of 10 ships placed", { n });
  return html(
    "div.fleet",
    { role: "img", "aria-label": words },
    FLEET.map((size, i) => html("i", { class: found[i] && kind, style: { "--decks": size } })),
  );
}

export function legend() {
  const entry = (words, ...shapes) =>
    html("span", svg("svg", { viewBox: "-20 -20 40 40", "aria-hidden": "true" }, shapes), words);
  const centre = [0, 0];
  return html(
    "p.legend.battleship",
    entry(t("miss"), disc("miss", centre, 6)),
    entry(t("wounded"), cross("hit", centre, 10)),
    entry(
      tc("one ship", "sunk"),
      square("wreck", centre, 32, { rx: 11 }),
      cross("sunk", centre, 7),
    ),
    entry(t("surely water"), svg("path.beside", { d: "M-7 0h14" })),
    entry(t("last shot"), disc("fresh", centre, 16)),
  );
}
