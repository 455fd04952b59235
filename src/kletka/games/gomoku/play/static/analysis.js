// The Gomoku analysis board and its panels.

import { button, chooser, notice } from "/static/controls.js";
import { html } from "/static/dom.js";
import { COLOURS } from "/static/gomoku/report/rules.js";
import { t } from "/static/language.js";
import { keep, kept } from "/static/play/kept.js";
import { card, boardLayout } from "/static/play/layout.js";
import { call } from "/static/play/server.js";
import { address, whole } from "/static/shell.js";
import { AnalysisBoard } from "./analysis-board.js";
import { BestMoves } from "./best-moves.js";
import { GameTree } from "./game-tree.js";
import { keptTree } from "./kept-trees.js";
import { STRONGEST, addressedPosition, emptyPosition } from "./position.js";
import { Review } from "./review.js";
import { setupPanel } from "./setup.js";
import { Solver } from "./solver.js";
import { Variations } from "./variations.js";

// The seconds for one position, and the milliseconds that a review gives to each.
const EFFORTS = { quick: [3, 100], usual: [10, 300], deep: [60, 1500], long: [600, 10_000] };

let effort = kept("effort") ?? "usual";

export async function analysisView(parameters, signal) {
  const analysis = new AnalysisBoard(signal);
  const { actions } = analysis;
  const variations = new Variations(analysis);
  const review = new Review(analysis, variations);
  const solver = new Solver(analysis);
  const bestMoves = new BestMoves(analysis, () => EFFORTS[effort][0]);
  const setup = setupPanel(analysis);
  const playOn = html("a.button", t("Play from here"));
  analysis.addEventListener("step", () => {
    playOn.href = address("gomoku", {
      ...analysis.position,
      given: analysis.game.given || null,
      you: COLOURS[analysis.at % 2],
    });
  });

  async function playEngineMove() {
    analysis.useTool(null);
    const { position } = analysis;
    engineNote.hidden = false;
    const { move } = await call("engine", { ...position, level: STRONGEST }).finally(
      () => (engineNote.hidden = true),
    );
    if (JSON.stringify(position) === JSON.stringify(analysis.position)) await analysis.play(move);
  }

  function chooseEffort(name) {
    keep("effort", (effort = name));
    bestMoves.refresh();
  }

  const engineNote = html("small", { hidden: true }, t("The engine is thinking…"));
  const startReview = actions.handler(() => review.start(EFFORTS[effort][1]));
  const line = await addressedPosition(parameters).catch(
    (error) => actions.refuse(error) ?? emptyPosition(parameters),
  );
  // The address may have been edited since it named its tree.
  const named = keptTree(parameters.tree);
  const hasTree = named?.fits(line) && named.find(line.moves);
  const tree = hasTree
    ? named
    : GameTree.ofLine({ ...line, given: whole(parameters.given, 0, Infinity, 0) });
  const at = whole(parameters.at, 0, Infinity);
  analysis.begin(tree, hasTree ? parameters.tree : null, tree.find(line.moves), at);
  if (parameters.review && line.moves.length) startReview();
  const efforts = Object.entries(EFFORTS).map(([name, [seconds]]) => [
    name,
    seconds < 60 ? t("{n}\u00a0s", { n: seconds }) : t("{n}\u00a0min", { n: seconds / 60 }),
  ]);
  const lostTree = t("An address has one line of a game. Save SGF keeps variations and comments.");
  return boardLayout({
    title: t("Analysis"),
    heading: t("Gomoku analysis"),
    kind: ".analysis",
    board: analysis.element,
    beside: [
      card(
        analysis.status,
        actions.element,
        parameters.tree && !hasTree ? notice("warning", lostTree) : null,
        analysis.stepper.element,
        variations.element,
      ),
      card(
        html(
          "div.row.searches",
          bestMoves.button,
          button(
            t("Solve"),
            actions.handler(() => solver.solve(EFFORTS[effort][0])),
          ),
          button(t("Review the game"), startReview),
          chooser(t("Time"), efforts, effort, chooseEffort),
        ),
        bestMoves.element,
        solver.element,
        review.element,
        html(
          "div.row.last",
          actions.button(t("Engine’s move"), playEngineMove),
          playOn,
          engineNote,
        ),
      ),
      setup,
    ],
  });
}
