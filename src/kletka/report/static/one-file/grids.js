// Draws a frame: the Grids of a game of one file, side by side. A row is an array of texts.

import { moveByArrows } from "../arrows.js";
import { singlePress } from "../controls.js";
import { fill, html, range } from "../dom.js";
import { t } from "../language.js";

const EMPTY = ".";
const inks = new Map();

// Black or white, whichever can be read on the colour. A canvas knows every colour's name.
function inkOn(colour) {
  if (!inks.has(colour)) {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    for (canvas.fillStyle of ["grey", colour]) canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
    inks.set(colour, 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#10131d" : "#fff");
  }
  return inks.get(colour);
}

const colourOf = (colours = {}, text) => (Object.hasOwn(colours, text) ? colours[text] : null);
const painted = (colour) => (colour ? { background: colour, color: inkOn(colour) } : {});
const longest = (texts = []) => [...texts].reduce((most, text) => Math.max(most, text.length), 0);

// A disc has no text if its colour says all. Nor has a painted `#`.
function shownText(grid, text) {
  const colour = colourOf(grid.colours, text);
  const isOnlyOne = () => Object.values(grid.colours).filter((each) => each === colour).length < 2;
  const isPlainDisc = colour && /^\D$/u.test(text) && isOnlyOne();
  const isSolid = text === "#" && colourOf(grid.fills, text);
  return text === EMPTY || isPlainDisc || isSolid ? "" : text;
}

// Whether a frame needs the page's whole width.
export const isWide = (frame) =>
  frame.length > 1 ||
  frame.some(({ rows, plain }) => !plain && longest(rows) > Math.max(9, 2 * rows.length));

class GridView {
  element = html("figure.grid");
  #extent = { columns: 1, rows: 1, letters: 1, margin: 0 };
  #caption = html("figcaption");
  #shape = null;
  #cells = [];

  constructor(onPick) {
    this.onPick = onPick;
  }

  // It only ever grows, so that the cells keep their size from one frame to the next.
  makeRoomFor({ rows, row_labels, column_labels = [] }) {
    const old = this.#extent;
    this.#extent = {
      columns: Math.max(old.columns, longest(rows), column_labels.length),
      rows: Math.max(old.rows, rows.length),
      letters: Math.max(old.letters, longest(column_labels), ...rows.map(longest)),
      margin: Math.max(old.margin, longest(row_labels)),
    };
  }

  show(grid, { nameAt = () => null, chosen = null }) {
    this.#caption.textContent = grid.caption ?? "";
    this.element.classList.toggle("plain", Boolean(grid.plain));
    if (grid.plain) {
      this.#shape = null;
      const text = grid.rows.map((row) => row.join("")).join("\n");
      this.#setSizes({ columns: longest(grid.rows) + 1, rows: grid.rows.length || 1 });
      return fill(this.element, html("pre", { tabindex: 0 }, text), this.#caption);
    }
    this.makeRoomFor(grid);
    const { rows, row_labels, column_labels, clickable } = grid;
    const lengths = rows.map((row) => row.length);
    const shape = JSON.stringify([lengths, row_labels, column_labels, clickable, this.#extent]);
    if (shape !== this.#shape) this.#build(grid);
    this.#shape = shape;
    const marked = new Set((grid.marked ?? []).map(String));
    const hasHoles = Boolean(colourOf(grid.colours, EMPTY));
    this.element.classList.toggle("unruled", hasHoles);
    rows.forEach((row, r) =>
      row.forEach((text, c) => {
        const cell = this.#cells[r][c];
        const [disc, shown] = [colourOf(grid.colours, text), shownText(grid, text)];
        const paint = painted(colourOf(grid.fills, text) ?? grid.background);
        Object.assign(cell.style, { background: "", color: "" }, paint);
        cell.classList.toggle("marked", marked.has(`${r},${c}`));
        const kind = text === EMPTY ? "span.hole" : "span.disc";
        fill(cell, disc ? html(kind, { style: painted(disc) }, shown) : shown);
        const place = `${row_labels?.[r] ?? r + 1} ${column_labels?.[c] ?? c + 1}`;
        cell.ariaLabel = text === EMPTY ? place : `${place}, ${text}`;
        if (cell.tagName !== "BUTTON") return;
        cell.value = nameAt(grid, r, c) ?? "";
        cell.ariaDisabled = !cell.value;
        cell.ariaSelected = cell.value === chosen;
      }),
    );
    const open = this.#cells.flat().filter((cell) => cell.value).length;
    this.element.classList.toggle("few-open", !hasHoles && open < this.#cells.flat().length / 3);
  }

  #setSizes(sizes) {
    for (const [name, value] of Object.entries(sizes))
      this.element.style.setProperty(`--${name}`, value);
  }

  #build({ rows, row_labels = [], column_labels = [], clickable = true }) {
    const { columns, letters, margin } = this.#extent;
    // In cells' heights. Longer texts get wider cells, and then smaller type.
    const [wide, left] = [Math.min(4, Math.max(1, letters / 3)), margin && 0.3 + margin / 4];
    this.#setSizes({
      wide,
      left,
      type: Math.min(0.55, (1.25 * wide) / letters),
      across: left + columns * wide,
      down: this.#extent.rows + (column_labels.length ? 0.6 : 0),
    });
    const isLive = this.onPick && clickable;
    const pick = ({ currentTarget: { value } }) => value && this.onPick(value);
    const properties = { type: "button", role: "gridcell", tabindex: -1, onclick: pick };
    const cell = () =>
      isLive ? singlePress(html("button.cell", properties)) : html("div.cell", { role: "cell" });
    this.#cells = rows.map((row) => range(row.length).map(cell));
    const label = (text) => html("span.row-label", { "aria-hidden": "true" }, text);
    const table = html(
      "div.cells",
      { role: isLive ? "grid" : "table", "aria-label": t("Board") },
      column_labels.length > 0 &&
        html(
          "div.column-labels",
          { "aria-hidden": "true" },
          label(""),
          [...column_labels].map((text) => html("span", text)),
        ),
      this.#cells.map((row, r) => html("div", { role: "row" }, label(row_labels[r]), row)),
    );
    if (isLive) moveByArrows(table, this.#cells);
    fill(this.element, table, this.#caption);
  }
}

export class Grids {
  element = html("div.grids");
  #views = [];

  // `frames` are those that it will show, as far as they are known. `onPick` gets a cell's name.
  constructor({ frames = [], onPick = null } = {}) {
    this.onPick = onPick;
    for (const frame of frames)
      frame.forEach((grid, i) => grid.plain || this.#view(i).makeRoomFor(grid));
  }

  #view(i) {
    return (this.#views[i] ??= new GridView(this.onPick));
  }

  // `nameAt(grid, row, column)` names the cells that can be picked, and `chosen` is one such name.
  show(frame, picking = {}) {
    frame.forEach((grid, i) => this.#view(i).show(grid, picking));
    if (this.element.children.length !== frame.length)
      fill(
        this.element,
        frame.map((_, i) => this.#view(i).element),
      );
    return this;
  }
}
