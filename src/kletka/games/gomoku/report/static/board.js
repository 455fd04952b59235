// The Gomoku board, with row 1 at the bottom.

import { Board, PITCH, cross, disc, heatShapes, label, square } from "/static/board.js";
import { range, svg } from "/static/dom.js";
import { t } from "/static/language.js";
import { REASONS } from "/static/reasons.js";
import { COLOURS, PASS, fives, nameOf, pointOf } from "./rules.js";

const RADIUS = 18;

REASONS.five = () => t("five in a row");

export const colourWords = (side) => (side ? t("white") : t("black"));
export const ruleWords = (rule) =>
  ({ freestyle: t("Freestyle"), standard: t("Exactly five"), renju: t("Renju") })[rule];

const centreOf = (name, size) => {
  const [x, y] = pointOf(name);
  return [(x + 0.5) * PITCH, (size - y - 0.5) * PITCH];
};

function paper(size) {
  const [near, far, side] = [PITCH / 2, (size - 0.5) * PITCH, size * PITCH];
  const at = (i) => near + i * PITCH;
  const stars =
    size >= 11
      ? [3, size - 4].flatMap((x) => [
          [x, 3],
          [x, size - 4],
        ])
      : [];
  if (size % 2) stars.push([size >> 1, size >> 1]);
  return [
    svg("rect.wood", { x: -2, y: -2, width: side + 4, height: side + 4, rx: 8 }),
    svg("path.lines", {
      d: range(size)
        .map((i) => `M${near} ${at(i)}H${far}M${at(i)} ${near}V${far}`)
        .join(""),
    }),
    stars.map((star) => disc("star", star.map(at), 3.5)),
    range(size).map((i) => [
      label("coordinate", [at(i), side + 15], nameOf(i, 0)[0]),
      label("coordinate", [-16, at(i)], `${size - i}`),
    ]),
  ];
}

function stone(centre, ply, number, kind = "stone") {
  const kinds = `${kind}.${COLOURS[ply % 2]}`;
  return svg(
    `g.${kinds}`,
    disc("body", centre, RADIUS),
    number > 0 && label(number > 99 ? "ply.long" : "ply", centre, `${number}`),
  );
}

export class GomokuBoard extends Board {
  #names;

  constructor({ size, label: name = t("Board"), onPick }) {
    const names = range(size * size).map((place) =>
      nameOf(place % size, size - 1 - Math.floor(place / size)),
    );
    super({
      kind: "gomoku",
      label: name,
      names,
      paper: paper(size),
      lettersBelow: true,
      onPick: onPick && ((place) => onPick(names[place])),
    });
    this.size = size;
    this.#names = names;
  }

  // The first `given` of `moves` have no number. `line` is drawn faintly, as moves to come.
  // `forbidden` and `hints` map a cell to its words and its sign; `heat` has a share by y and x.
  // `best` has moves, each with its `kind`, `sign` and `words`.
  show({
    moves = [],
    rule,
    given = 0,
    numbered = true,
    line = [],
    forbidden = {},
    hints = {},
    dots = [],
    best = [],
    blamed = [],
    heat = [],
    next = moves.length % 2,
    isOpen = () => false,
  }) {
    const at = (name) => centreOf(name, this.size);
    const plies = new Map(moves.map((name, ply) => [name, ply]).filter(([name]) => name !== PASS));
    const [rows, last] = [fives(moves, rule), moves.length > given ? moves.at(-1) : PASS];
    const inFive = new Set(rows.flat());
    const shapes = [
      heatShapes(
        heat,
        (place) => at(nameOf(place % this.size, Math.floor(place / this.size))),
        0.05,
      ),
      dots.map((name) => disc("dot", at(name), 6)),
      Object.keys(forbidden).map((name) => cross("forbidden", at(name), 9)),
      rows.map((row) => svg("path.five", { d: `M${at(row[0])}L${at(row.at(-1))}` })),
      [...plies].map(([name, ply]) =>
        stone(
          at(name),
          ply,
          numbered ? ply + 1 - given : 0,
          inFive.has(name) ? "stone.winning" : "stone",
        ),
      ),
      last !== PASS && !rows.length && disc("fresh", at(last), numbered ? RADIUS + 1 : 6),
      line.map(
        (name, i) => name !== PASS && stone(at(name), moves.length + i, i + 1, "stone.coming"),
      ),
      best.map(({ move, kind, sign }) =>
        svg(
          `g.best.${kind}`,
          square("body", at(move), 32, { rx: 6 }),
          label("sign", at(move), sign),
        ),
      ),
      Object.entries(hints).map(([name, sign]) => [
        square("hint", at(name), 28, { rx: 7 }),
        label(`${sign}`.length > 2 ? "sign.long" : "sign", at(name), `${sign}`),
      ]),
      blamed.map((name) => square("blamed", at(name), PITCH + 2)),
    ];
    this.element.dataset.next = COLOURS[next] ?? "";
    return this.draw(shapes, (place) => {
      const name = this.#names[place];
      const ply = plies.get(name);
      return {
        isOpen: isOpen(name) && !forbidden[name],
        words: [
          ply >= 0 && colourWords(ply % 2),
          ply >= given && t("move {n}", { n: ply + 1 - given }),
          inFive.has(name) && t("in the five"),
          forbidden[name],
          hints[name],
          best.find(({ move }) => move === name)?.words,
          dots.includes(name) && t("marked"),
        ],
      };
    });
  }
}
