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
import { button, chooser, notice, singlePress } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { encoded, openButton } from "/static/play/files.js";
import { keep, kept } from "/static/play/kept.js";
import { card, boardLayout } from "/static/play/layout.js";
import { Actions, call } from "/static/play/server.js";
import { reasonWords } from "/static/reasons.js";
import { address } from "/static/shell.js";
import { outputOf } from "./battle.js";

// From the weakest to the strongest.
const builtinNotes = () => ({
  sample: t("the contest’s example"),
  random: t("shoots anywhere"),
  finisher: t("finishes what it hits"),
  surveyor: t("counts the odds"),
  smuggler: t("hides well"),
  champion: t("the strongest"),
});

// These outlast a reload, and a game.
const choices = kept("choices") ?? { field: CELLS.map(() => "."), opponent: null, starts: "you" };
const choose = (changes) => keep("choices", Object.assign(choices, changes));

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
    start = cell === null ? null : { cell, isDeck: choices.field[cell] === "." };
  });
  board.addEventListener("pointerleave", () => (start = null));
  board.addEventListener("pointerover", (event) => {
    if (start && event.buttons === 1 && cellOf(event))
      set([start.cell, cellNamed(cellOf(event))], start.isDeck);
  });
}

export async function placingView(_, signal) {
  const actions = new Actions(signal);
  const [status, strip, opponents, missing, complaint] = [
    html("p.status", { role: "status" }),
    html("div"),
    html("div"),
    html("div"),
    html("div"),
  ];
  const board = new BattleshipBoard({
    label: t("Your fleet"),
    onPick: (cell) => set([cell], choices.field[cell] === "."),
  });
  const begin = singlePress(actions.button(t("Start the game"), startGame, ".primary"));

  function set(cells, isDeck) {
    const mark = isDeck ? "#" : ".";
    choose({ field: choices.field.map((old, cell) => (cells.includes(cell) ? mark : old)) });
    const [problem, blamed] = flaw(choices.field);
    const placed = roster(choices.field).filter(Boolean).length;
    begin.disabled = Boolean(problem) || placed < FLEET.length;
    status.textContent =
      problem ??
      (begin.disabled ? t("{n} of 10 ships placed", { n: placed }) : t("The fleet is ready"));
    board.show({ field: choices.field, blamed, isOpen: () => true });
    fill(strip, fleetStrip(choices.field, "placed"));
  }

  async function placeAtRandom() {
    choose({ field: [...(await call("fleet")).field] });
    set([]);
  }

  async function listOpponents() {
    const { builtin, named, problems, uploaded } = await call("opponents");
    const options = [
      ...named.map((name) => [`named:${name}`, name]),
      ...uploaded.map((name) => [`uploaded:${name}`, t("{name} — your module", { name })]),
      ...builtin.map((name) => [`builtin:${name}`, `${name} — ${builtinNotes()[name]}`]),
    ];
    if (!options.some(([id]) => id === choices.opponent))
      choose({ opponent: named.length ? options[0][0] : "builtin:surveyor" });
    fill(
      opponents,
      chooser(t("Opponent"), options, choices.opponent, (opponent) => choose({ opponent })),
    );
    const lines = problems.map((problem) => html("p", problem));
    fill(
      missing,
      lines.length > 0 &&
        notice("warning", t("Some opponents can’t be read now, and are left out:"), lines),
    );
  }

  async function upload(file) {
    fill(complaint, notice("", t("Compiling…")));
    try {
      const answer = await call("upload", { name: file.name, content: await encoded(file) });
      fill(
        complaint,
        answer.complaint &&
          notice(
            "error",
            t("{name} doesn’t compile:", { name: file.name }),
            html("pre", { tabindex: 0 }, answer.complaint),
          ),
      );
      if (answer.name) choose({ opponent: `uploaded:${answer.name}` });
    } catch (error) {
      fill(complaint);
      throw error;
    }
    await listOpponents();
  }

  async function startGame() {
    status.textContent = t("The bot is placing its fleet…");
    const isFirst = choices.starts === "lot" ? Math.random() < 0.5 : choices.starts === "you";
    fill(complaint);
    try {
      const { field, opponent } = choices;
      const { game, failed } = await call("start", { field: field.join(""), opponent, isFirst });
      const words =
        failed &&
        t("{bot} can’t start a game: {reason}.", {
          bot: failed.bot,
          reason: reasonWords(failed.end.reason),
        });
      if (failed) fill(complaint, notice("error", words, " ", failed.end.detail, outputOf(failed)));
      else if (!signal.aborted) location.hash = address("battleship", { game });
    } catch (error) {
      await listOpponents(); // the chosen one may have gone
      throw error;
    } finally {
      set([]);
    }
  }

  set([]);
  allowDragging(board.element, set);
  await actions.run(listOpponents);
  const starters = Object.entries({ you: t("yours"), bot: t("the bot’s"), lot: t("by lot") });
  const battle = kept("battle");
  return boardLayout({
    title: t("Battleship"),
    heading: t("Place your fleet"),
    kind: ".placing",
    board: card(board.element, strip),
    beside: [
      battle &&
        notice(
          "",
          html("a", { href: battle.address }, t("Back to your game against {bot}", battle)),
        ),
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
      card(
        html(
          "div.row",
          opponents,
          chooser(t("First shot"), starters, choices.starts, (starts) => choose({ starts })),
        ),
        html(
          "div.row",
          openButton(t("Your own module…"), ".cpp,.cc,.cxx,.c++,.cp,.py", actions.handler(upload)),
          html("small", t("A .cpp or .py file, as for a tournament.")),
        ),
        missing,
        complaint,
        actions.element,
        html("div.row.last", begin),
      ),
    ],
  });
}
