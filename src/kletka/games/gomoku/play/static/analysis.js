// The Gomoku analysis board and its panels.

import { button, chooser } from "/static/controls.js";
import { html } from "/static/dom.js";
import { COLOURS } from "/static/gomoku/report/rules.js";
import { t } from "/static/language.js";
import { card, boardLayout } from "/static/play/layout.js";
import { call } from "/static/play/server.js";
import { address, whole } from "/static/shell.js";
import { AnalysisBoard } from "./analysis-board.js";
import { STRONGEST, addressedPosition, emptyPosition } from "./position.js";
import { Review } from "./review.js";
import { SearchPanel } from "./search-panel.js";
import { setupPanel } from "./setup.js";
import { Solver } from "./solver.js";

// The seconds to solve for, and the milliseconds that a review gives to each position.
const EFFORTS = { quick: [3, 100], usual: [10, 300], deep: [60, 1500], long: [600, 10_000] };

let effort = "usual";

export async function analysisView(parameters, signal) {
  const analysis = new AnalysisBoard(signal);
  const { actions } = analysis;
  const searchPanel = new SearchPanel(analysis);
  const [solver, review, setup] = [
    new Solver(analysis, searchPanel),
    new Review(analysis, searchPanel),
    setupPanel(analysis),
  ];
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
    analysis.status.textContent = t("The engine is thinking…");
    const { move } = await call("engine", { ...position, level: STRONGEST }).finally(() =>
      analysis.draw(),
    );
    if (JSON.stringify(position) === JSON.stringify(analysis.position)) await analysis.pick(move);
  }

  // A search runs beside the other actions, so it is started and not waited for.
  const solve = actions.handler(() => void solver.solve(EFFORTS[effort][0]));
  const startReview = actions.handler(() => void review.start(EFFORTS[effort][1]));
  const position = await addressedPosition(parameters).catch(
    (error) => actions.refuse(error) ?? emptyPosition(parameters),
  );
  analysis.setGame(
    { ...position, given: whole(parameters.given, 0, Infinity, 0) },
    { at: whole(parameters.at, 0, Infinity), asNewStep: false },
  );
  if (parameters.review && position.moves.length) startReview();
  const efforts = Object.entries(EFFORTS).map(([name, [seconds]]) => [
    name,
    seconds < 60 ? t("{n}\u00a0s", { n: seconds }) : t("{n}\u00a0min", { n: seconds / 60 }),
  ]);
  return boardLayout({
    title: t("Analysis"),
    heading: t("Gomoku analysis"),
    kind: ".analysis",
    board: analysis.element,
    beside: [
      card(analysis.status, actions.element, analysis.stepper.element, analysis.list.element),
      card(
        html(
          "div.row",
          button(t("Solve"), solve, ".primary"),
          button(t("Review the game"), startReview),
          chooser(t("Time"), efforts, effort, (name) => (effort = name)),
        ),
        searchPanel.element,
        html("div.row.last", actions.button(t("Engine’s move"), playEngineMove), playOn),
      ),
      setup,
    ],
  });
}
