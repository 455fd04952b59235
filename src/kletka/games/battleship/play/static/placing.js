// Before a game of Battleship: the person's fleet, and the opponent.

import { BattleshipBoard, fleetStrip } from "/static/battleship/report/board.js";
import {
  CELLS,
  FLEET,
  cellNamed,
  corners,
  roster,
  ships,
} from "/static/battleship/report/rules.js";
import { button } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { keep, kept } from "/static/play/kept.js";
import { card, boardLayout } from "/static/play/layout.js";
import { newGamePanel } from "/static/play/new-game.js";
import { Actions, call } from "/static/play/server.js";
import { PLACE } from "./battle.js";

const builtinNotes = () => ({
  sample: t("the contest’s example"),
  random: t("shoots anywhere"),
  finisher: t("finishes what it hits"),
  surveyor: t("counts the odds"),
  smuggler: t("hides well"),
  champion: t("the strongest"),
});

// It outlasts a reload, and a game.
let drawn = kept("fleet") ?? CELLS.map(() => ".");

// The first thing wrong with a fleet that is still being drawn, and the cells to blame.
function flaw(field) {
  const touching = CELLS.filter(
    (cell) => field[cell] === "#" && corners(cell).some((corner) => field[corner] === "#"),
  );
  if (touching.length) return [t("Ships are straight, and never touch"), touching];
  const fleet = ships(field);
  const tooLong = fleet.filter((ship) => ship.length > FLEET[0]).flat();
  if (tooLong.length) return [t("No ship has more than four decks"), tooLong];
  // A short ship may yet grow, so a count is wrong only if too many have at least some length.
  const length = [4, 3, 2, 1].find(
    (n) =>
      fleet.filter((ship) => ship.length >= n).length > FLEET.filter((size) => size >= n).length,
  );
  return length
    ? [t("Too many ships of this size"), fleet.filter((ship) => ship.length === length).flat()]
    : [null, []];
}

// With a mouse, a drag draws or erases a whole ship.
function allowDragging(board, set) {
  let start = null;
  const cellOf = (event) => event.pointerType === "mouse" && event.target.dataset.cell;
  board.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event) ? cellNamed(cellOf(event)) : null;
    start = cell === null ? null : { cell, isDeck: drawn[cell] === "." };
  });
  board.addEventListener("pointerleave", () => (start = null));
  board.addEventListener("pointerover", (event) => {
    if (start && event.buttons === 1 && cellOf(event))
      set([start.cell, cellNamed(cellOf(event))], start.isDeck);
  });
}

export async function placingView(_, signal) {
  const actions = new Actions(signal);
  const [status, strip] = [html("p.status", { role: "status" }), html("div")];
  const board = new BattleshipBoard({
    label: t("Your fleet"),
    onPick: (cell) => set([cell], drawn[cell] === "."),
  });
  const { element, startButton, backLink } = await newGamePanel({
    place: PLACE,
    actions,
    fields: () => ({ field: drawn.join("") }),
    firstLabel: t("First shot"),
    notes: builtinNotes(),
  });

  function set(cells, isDeck) {
    const mark = isDeck ? "#" : ".";
    keep("fleet", (drawn = drawn.map((old, cell) => (cells.includes(cell) ? mark : old))));
    const [problem, blamed] = flaw(drawn);
    const placed = roster(drawn).filter(Boolean).length;
    startButton.disabled = Boolean(problem) || placed < FLEET.length;
    status.textContent =
      problem ??
      (startButton.disabled ? t("{n} of 10 ships placed", { n: placed }) : t("The fleet is ready"));
    board.show({ field: drawn, blamed, isOpen: () => true });
    fill(strip, fleetStrip(drawn, "placed"));
  }

  async function placeAtRandom() {
    drawn = [...(await call("fleet")).field];
    set([]);
  }

  set([]);
  allowDragging(board.element, set);
  return boardLayout({
    title: t("Battleship"),
    heading: t("Place your fleet"),
    kind: ".placing",
    board: card(board.element, strip),
    beside: [
      backLink,
      card(
        status,
        html(
          "p.muted",
          t(
            "Pick cells to draw or erase decks, or drag along a ship. You need one ship of four decks, two of three, three of two and four of one.",
          ),
        ),
        html(
          "div.row",
          actions.button(t("At random"), placeAtRandom),
          button(t("Clear"), () => set(CELLS, false)),
        ),
      ),
      element,
    ],
  });
}
