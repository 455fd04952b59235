// A Gomoku position as the address and the server spell it, and the controls for its rules.

import { chooser } from "/static/controls.js";
import { html, range } from "/static/dom.js";
import { ruleWords } from "/static/gomoku/report/board.js";
import { COLOURS } from "/static/gomoku/report/rules.js";
import { t } from "/static/language.js";
import { save } from "/static/play/files.js";
import { Refusal, call } from "/static/play/server.js";
import { whole } from "/static/shell.js";

export const STRONGEST = 5; // of the engine's levels

const RULES = ["freestyle", "standard", "renju"];
const [LEAST_SIZE, USUAL_SIZE, MOST_SIZE] = [5, 15, 22];

export const listed = (moves) => moves.match(/pass|[a-z]\d+/g) ?? [];
export const spelled = ({ rule, size, moves }, upto = moves.length) => ({
  rule,
  size,
  moves: moves.slice(0, upto).join(""),
});

export const startsWith = (moves, start) => start.every((move, ply) => moves[ply] === move);

export function emptyPosition(parameters) {
  const rule = RULES.includes(parameters.rule) ? parameters.rule : RULES[0];
  return { rule, size: whole(parameters.size, LEAST_SIZE, MOST_SIZE, USUAL_SIZE), moves: [] };
}

// The server reads the moves, so an address may be typed as freely as a paste.
export async function addressedPosition(parameters) {
  const position = emptyPosition(parameters);
  const facts = await call("position", { ...position, moves: parameters.moves ?? "" });
  return { ...position, moves: listed(facts.moves) };
}

export async function saveSgf(tree) {
  save("game.sgf", (await call("sgf", tree.forServer())).text);
}

export function ruleChoosers({ rule, size }, onChange) {
  const sizes = range(MOST_SIZE - LEAST_SIZE + 1).map((i) => [
    LEAST_SIZE + i,
    `${LEAST_SIZE + i}×${LEAST_SIZE + i}`,
  ]);
  return [
    chooser(
      t("Rule"),
      RULES.map((name) => [name, ruleWords(name)]),
      rule,
      (chosen) => onChange({ rule: chosen }),
    ),
    chooser(t("Size"), sizes, size, (chosen) => onChange({ size: Number(chosen) })),
  ];
}

export function forbiddenWords(facts) {
  return Object.fromEntries(
    Object.entries(facts?.forbidden ?? {}).map(([cell, foul]) => [
      cell,
      t("forbidden ({foul})", { foul }),
    ]),
  );
}

export function requireAllowed(facts, cell) {
  if (facts.forbidden[cell]) throw new Refusal(`${cell}: ${forbiddenWords(facts)[cell]}`);
}

const stoneSign = (colour) => html(`span.stone-sign.${colour}`);

// Whose turn it is, or how the game ended.
export function stateWords(facts, ply) {
  if (facts?.mustPass)
    return [stoneSign("black"), t("Every empty cell is forbidden, so black must pass")];
  if (!facts?.isOver)
    return [stoneSign(COLOURS[ply % 2]), ply % 2 ? t("White to move") : t("Black to move")];
  if (!facts.winner) return t("A draw: the board is full");
  return [
    stoneSign(facts.winner),
    facts.winner === "black" ? t("Black has won") : t("White has won"),
    facts.foul && `: ${t("black’s {foul} is forbidden", { foul: facts.foul })}`,
  ];
}
