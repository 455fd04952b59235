// Solving the position on the board, and walking through the proof.

import { button, notice } from "../controls.js";
import { html } from "../dom.js";
import { COLOURS } from "../gomoku.js";
import { t } from "../language.js";
import { save } from "./files.js";
import { listed } from "./position.js";
import { call } from "./server.js";

const winnersMoves = (plies) => Math.ceil(plies / 2);

export class Solver {
  #solved = null; // the position that the search or its result is about
  #isWalking = false;

  constructor(desk, searching) {
    Object.assign(this, { desk, searching });
    desk.addEventListener("step", () => {
      if (
        searching.owner === this &&
        !this.#isWalking &&
        JSON.stringify(desk.position) !== this.#solved
      )
        searching.clear();
    });
  }

  async solve(seconds) {
    const { desk, searching } = this;
    desk.useTool(null);
    desk.stepper.pause();
    desk.overlay({ line: [], hints: {} });
    this.#solved = JSON.stringify(desk.position);
    const describe = (progress) => [
      progress.seconds / seconds,
      t("solverProgress", { seconds: Math.floor(progress.seconds), nodes: progress.nodes }),
      " ",
      progress.found
        ? t("foundSoFar", { n: winnersMoves(progress.found) })
        : t("ruledOut", { n: progress.ruled_out }),
    ];
    const result = await searching.run(
      this,
      "solve",
      { ...desk.position, milliseconds: 1000 * seconds },
      describe,
    );
    if (result?.winner) this.#showWin(result);
    else if (result)
      searching.show(
        notice("", t(result.isDraw ? "provedDraw" : "nothingProved", { n: result.plies })),
      );
  }

  #showWin(result) {
    const { desk, searching } = this;
    const saveProof = async () =>
      save("proof.txt", (await call("proof", { search: result.search })).text);
    const length = t(result.isShortest ? "inExactly" : "inAtMost", {
      n: winnersMoves(result.plies),
      plies: result.plies,
    });
    desk.overlay({ line: result.line, numbered: false });
    searching.show(
      notice(
        "success",
        html("p", html("b", t(`wins.${result.winner}`)), " ", length),
        html("p.line", result.line.join(" ")),
      ),
      html(
        "div.row",
        button(
          t("walkProof"),
          desk.actions.handler(() => this.#walk(result)),
          ".primary",
        ),
        button(t("saveProof"), desk.actions.handler(saveProof)),
      ),
    );
  }

  // The person defends, and the proof answers.
  async #walk(result) {
    const { desk, searching } = this;
    const [game, start] = [desk.game, desk.at];
    const answered = new Map(); // by the number of moves on the board
    // The loser's moves since the position that was solved.
    const defences = (moves) =>
      moves.filter((_, ply) => ply >= start && ply % 2 !== COLOURS.indexOf(result.winner));

    const reach = async (tried) => {
      const reached = await call("walk", { search: result.search, defences: tried.join("") });
      if (desk.tool !== tool) return;
      const moves = listed(reached.moves);
      answered.set(moves.length, reached);
      desk.setGame({ moves, given: start }, { asNewStep: desk.game === game });
    };
    const leave = () => {
      desk.useTool(null);
      desk.setGame(game, { at: start, asNewStep: false });
      searching.owner = this;
      this.#showWin(result);
    };
    const show = () => {
      const reached = answered.get(desk.at);
      const tried = defences(desk.moves);
      const act = (key, action, isPossible, kind) =>
        Object.assign(button(t(key), desk.actions.handler(action), kind), {
          disabled: !isPossible,
        });
      desk.overlay({
        hints: Object.fromEntries(
          Object.entries(reached?.defences ?? {}).map(([cell, moves]) => [cell, `${moves}`]),
        ),
      });
      const help = reached?.toughest
        ? [
            html("p", t("tryAnyDefence")),
            html(
              "p.muted",
              Object.keys(reached.defences).length > 0 && t("hintsHelp"),
              " ",
              reached.otherwise && t("otherDefences", { n: reached.otherwise }),
            ),
          ]
        : html("p", t(reached ? "proofEnds" : "winnerToMove"));
      searching.show(
        html("h3", t("proof")),
        help,
        html(
          "div.row",
          act(
            "toughestDefence",
            () => reach([...tried, reached.toughest]),
            reached?.toughest,
            ".primary",
          ),
          act("takeBack", () => reach(tried.slice(0, -1)), tried.length),
          act("leaveProof", leave, true),
        ),
      );
    };
    const tool = {
      pick: async (cell) => {
        if (!answered.has(desk.at)) return desk.step(desk.at + 1);
        if (await desk.admits(cell)) await reach([...defences(desk.moves), cell]);
      },
      drop: () => {
        this.#isWalking = false;
        desk.removeEventListener("step", show);
        desk.overlay({ hints: {} });
        searching.clear();
      },
    };
    this.#isWalking = true;
    desk.useTool(tool);
    desk.addEventListener("step", show);
    await reach([]);
  }
}
