// Before a game of Battleship: the person's fleet, and the opponent.

import { CELLS, FLEET, cellNamed, corners, roster, ships } from "/static/battleship/report/rules.js";
import { button, chooser, notice, singlePress } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { knows, t, translated } from "/static/language.js";
import { BattleshipBoard, fleetStrip } from "/static/battleship/report/board.js";
import { address } from "/static/shell.js";
import { faultWords, outputOf } from "./battle.js";
import { encoded, openButton } from "/static/play/files.js";
import { keep, kept } from "/static/play/kept.js";
import { Actions, call } from "/static/play/server.js";
import { card, boardLayout } from "/static/play/layout.js";

const LADDER = ["sample", "random", "finisher", "surveyor", "smuggler", "champion"];

// These outlast a reload, and a game.
const choices = kept("choices") ?? { field: CELLS.map(() => "."), opponent: null, starts: "you" };
const choose = (changes) => keep("choices", Object.assign(choices, changes));

// The first thing wrong with a fleet that is still being drawn, and the cells to blame.
function flaw(field) {
  const touching = CELLS.filter(
    (cell) => field[cell] === "#" && corners(cell).some((corner) => field[corner] === "#"),
  );
  if (touching.length) return ["shipsTouch", touching];
  const fleet = ships(field);
  const tooLong = fleet.filter((ship) => ship.length > FLEET[0]).flat();
  if (tooLong.length) return ["shipTooLong", tooLong];
  // A short ship may yet grow, so a count is wrong only if too many have at least some length.
  const length = [4, 3, 2, 1].find(
    (n) =>
      fleet.filter((ship) => ship.length >= n).length > FLEET.filter((size) => size >= n).length,
  );
  return length
    ? ["tooManyShips", fleet.filter((ship) => ship.length === length).flat()]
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
    label: t("yourFleet"),
    onPick: (cell) => set([cell], choices.field[cell] === "."),
  });
  const begin = singlePress(actions.button("startGame", startGame, ".primary"));

  function set(cells, isDeck) {
    const mark = isDeck ? "#" : ".";
    choose({ field: choices.field.map((old, cell) => (cells.includes(cell) ? mark : old)) });
    const [problem, blamed] = flaw(choices.field);
    const placed = roster(choices.field).filter(Boolean).length;
    begin.disabled = Boolean(problem) || placed < FLEET.length;
    status.textContent = t(problem ?? (begin.disabled ? "shipsPlaced" : "fleetReady"), {
      n: placed,
    });
    board.show({ field: choices.field, blamed, isOpen: () => true });
    fill(strip, fleetStrip(choices.field, "placed", "shipsPlaced"));
  }

  async function placeAtRandom() {
    choose({ field: [...(await call("fleet")).field] });
    set([]);
  }

  async function listOpponents() {
    const { builtin, named, problems, uploaded } = await call("opponents");
    const options = [
      ...named.map((name) => [`named:${name}`, name]),
      ...uploaded.map((name) => [`uploaded:${name}`, t("yourModule", { name })]),
      ...builtin
        .toSorted((a, b) => LADDER.indexOf(a) - LADDER.indexOf(b))
        .map((name) => [
          `builtin:${name}`,
          knows(`bot.${name}`) ? `${name} — ${t(`bot.${name}`)}` : name,
        ]),
    ];
    if (!options.some(([id]) => id === choices.opponent))
      choose({ opponent: named.length ? options[0][0] : "builtin:surveyor" });
    fill(
      opponents,
      chooser(t("opponent"), options, choices.opponent, (opponent) => choose({ opponent })),
    );
    const lines = problems.map((problem) => html("p", translated(problem)));
    fill(missing, lines.length > 0 && notice("warning", t("opponentsMissing"), lines));
  }

  async function upload(file) {
    fill(complaint, notice("", t("compiling")));
    try {
      const answer = await call("upload", { name: file.name, content: await encoded(file) });
      fill(
        complaint,
        answer.complaint &&
          notice(
            "error",
            t("doesNotCompile", { name: file.name }),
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
    status.textContent = t("starting");
    const isFirst = choices.starts === "lot" ? Math.random() < 0.5 : choices.starts === "you";
    fill(complaint);
    try {
      const { field, opponent } = choices;
      const { game, failed } = await call("start", { field: field.join(""), opponent, isFirst });
      if (failed) fill(complaint, notice("error", faultWords(failed, "cannotStart"), outputOf(failed)));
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
  const starters = ["you", "bot", "lot"].map((who) => [who, t(`starts.${who}`)]);
  const battle = kept("battle");
  return boardLayout({
    title: "battleship",
    heading: "placeFleet",
    kind: ".placing",
    board: card(board.element, strip),
    beside: [
      battle && notice("", html("a", { href: battle.address }, t("backToGame", battle))),
      card(
        status,
        html("p.muted", t("placingHelp")),
        html(
          "div.row",
          actions.button("atRandom", placeAtRandom),
          button(t("clear"), () => set(CELLS, false)),
        ),
      ),
      card(
        html(
          "div.row",
          opponents,
          chooser(t("firstShot"), starters, choices.starts, (starts) => choose({ starts })),
        ),
        html(
          "div.row",
          openButton(t("ownModule"), ".cpp,.cc,.cxx,.c++,.cp,.py", actions.handler(upload)),
          html("small", t("ownModuleHelp")),
        ),
        missing,
        complaint,
        actions.element,
        html("div.row.last", begin),
      ),
    ],
  });
}
