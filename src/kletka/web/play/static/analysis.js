// The Gomoku analysis board and its panels.

import { button, chooser } from "../controls.js";
import { html } from "../dom.js";
import { COLOURS } from "../gomoku.js";
import { t } from "../language.js";
import { address, whole } from "../shell.js";
import { Desk } from "./desk.js";
import { STRONGEST, addressedPosition, emptyPosition } from "./position.js";
import { Review } from "./review.js";
import { Searching } from "./searching.js";
import { call } from "./server.js";
import { setupPanel } from "./setup.js";
import { Solver } from "./solver.js";
import { card, tableView } from "./table.js";

// The seconds to solve for, and the milliseconds that a review gives to each position.
const EFFORTS = { quick: [3, 100], usual: [10, 300], deep: [60, 1500], long: [600, 10_000] };

let effort = "usual";

export async function analysisView(parameters, signal) {
  const desk = new Desk(signal);
  const { actions } = desk;
  const searching = new Searching(desk);
  const [solver, review, setup] = [
    new Solver(desk, searching),
    new Review(desk, searching),
    setupPanel(desk),
  ];
  const playOn = html("a.button", t("playFromHere"));
  desk.addEventListener("step", () => {
    playOn.href = address("gomoku", {
      ...desk.position,
      given: desk.game.given || null,
      you: COLOURS[desk.at % 2],
    });
  });

  async function playEngineMove() {
    desk.useTool(null);
    const { position } = desk;
    desk.status.textContent = t("engineThinks");
    const { move } = await call("engine", { ...position, level: STRONGEST }).finally(() =>
      desk.draw(),
    );
    if (JSON.stringify(position) === JSON.stringify(desk.position)) await desk.pick(move);
  }

  // A search runs beside the other actions, so it is started and not waited for.
  const solve = actions.handler(() => void solver.solve(EFFORTS[effort][0]));
  const startReview = actions.handler(() => void review.start(EFFORTS[effort][1]));
  const position = await addressedPosition(parameters).catch(
    (error) => actions.refuse(error) ?? emptyPosition(parameters),
  );
  desk.setGame(
    { ...position, given: whole(parameters.given, 0, Infinity, 0) },
    { at: whole(parameters.at, 0, Infinity), asNewStep: false },
  );
  if (parameters.review && position.moves.length) startReview();
  const efforts = Object.entries(EFFORTS).map(([name, [seconds]]) => [
    name,
    seconds < 60 ? t("seconds", { n: seconds }) : t("minutes", { n: seconds / 60 }),
  ]);
  return tableView({
    title: "analysis",
    heading: "door.analysis",
    kind: ".analysis",
    board: desk.board,
    beside: [
      card(desk.status, actions.element, desk.stepper.element, desk.list.element),
      card(
        html(
          "div.row",
          button(t("solve"), solve, ".primary"),
          button(t("reviewGame"), startReview),
          chooser(t("searchFor"), efforts, effort, (name) => (effort = name)),
        ),
        searching.element,
        html("div.row.last", actions.button("engineMove", playEngineMove), playOn),
      ),
      setup,
    ],
  });
}
