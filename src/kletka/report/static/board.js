// What all boards share: a drawing, and over it a button for each cell.

import { moveByArrows } from "./arrows.js";
import { fill, html, range, svg } from "./dom.js";

export const PITCH = 40;
const MARGIN = 28; // for the coordinates
const RIM = 4;

export class Board {
  #drawing = svg("g");
  #buttons = [];

  // `names` holds the cells' names row by row from the top. Without `onPick` it is only a picture.
  constructor({ kind, label, names, paper, lettersBelow, onPick }) {
    const size = Math.sqrt(names.length);
    const [side, top] = [MARGIN + size * PITCH + RIM, lettersBelow ? RIM : MARGIN];
    const share = (length) => `${(100 * length) / side}%`;
    const picture = svg(
      "svg",
      {
        viewBox: `${-MARGIN} ${-top} ${side} ${side}`,
        ...(onPick ? { "aria-hidden": "true" } : { role: "img", "aria-label": label }),
      },
      paper,
      this.#drawing,
    );
    this.element = html(`div.board.${kind}`, picture);
    if (!onPick) return;
    this.#buttons = names.map((name, place) =>
      html("button", {
        type: "button",
        role: "gridcell",
        tabindex: -1,
        "data-cell": name,
        onclick: () => onPick(place),
      }),
    );
    const rows = range(size).map((row) => this.#buttons.slice(row * size, (row + 1) * size));
    const style = {
      left: share(MARGIN),
      top: share(top),
      width: share(size * PITCH),
      height: share(size * PITCH),
    };
    const grid = html(
      "div",
      { role: "grid", "aria-label": label, style },
      rows.map((row) => html("div", { role: "row" }, row)),
    );
    moveByArrows(grid, rows, rows[size >> 1][size >> 1]);
    this.element.append(grid);
  }

  // `describe(place)` gives a cell's words for a screen reader, and whether it can be picked.
  draw(shapes, describe) {
    fill(this.#drawing, shapes);
    this.#buttons.forEach((button, place) => {
      const { words, isOpen } = describe(place);
      button.setAttribute("aria-label", [button.dataset.cell, ...words.filter(Boolean)].join(", "));
      button.setAttribute("aria-disabled", !isOpen);
    });
    return this;
  }
}

// Shapes about a centre, which is an [x, y].

export const label = (kind, [x, y], words) => svg(`text.${kind}`, { x, y, dy: ".35em" }, words);
export const disc = (kind, [cx, cy], r) => svg(`circle.${kind}`, { cx, cy, r });

export function square(kind, [x, y], side, more = {}) {
  return svg(`rect.${kind}`, {
    x: x - side / 2,
    y: y - side / 2,
    width: side,
    height: side,
    ...more,
  });
}

export function cross(kind, [x, y], arm) {
  return svg(`path.${kind}`, {
    d: `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
  });
}

// A share as a whole percentage, in which 0 and 100 are never the result of rounding.
export function percentage(share) {
  const rounded = Math.round(100 * share);
  return share > 0 && rounded === 0 ? "<1" : `${share < 1 ? Math.min(rounded, 99) : 100}`;
}

// A heat map: each share is both a shade and a number.
export function heatShapes(shares, centreOf, least = 0) {
  const shown = shares.filter((share) => share > 0);
  const most = Math.max(...shown);
  const floor = 0.8 * Math.min(...shown);
  return shares.map((share, place) => {
    if (!(share > 0)) return null;
    const opacity = 0.05 + 0.67 * ((share - floor) / (most - floor)) ** 1.5;
    const centre = centreOf(place);
    return [
      square("heat", centre, PITCH - 1, { "fill-opacity": opacity }),
      share >= least && label("share", centre, percentage(share)),
    ];
  });
}
