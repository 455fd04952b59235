// Solving the position on the board.

import { notice } from "../controls.js";
import { html } from "../dom.js";
import { t } from "../language.js";
import { save } from "./files.js";
import { ProofWalk } from "./proof-walk.js";
import { call } from "./server.js";

const winnersMoves = (plies) => Math.ceil(plies / 2);

export class Solver {
  #solved = null; // the position that the search or its result is about

  constructor(desk, searching) {
    Object.assign(this, { desk, searching });
    desk.addEventListener("step", () => {
      const hasMoved = JSON.stringify(desk.position) !== this.#solved;
      if (searching.owner === this && hasMoved) searching.clear();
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
    searching.owner = this;
    desk.overlay({ line: result.line, numbered: false });
    searching.show(
      notice(
        "success",
        html("p", html("b", t(`wins.${result.winner}`)), " ", length),
        html("p.line", result.line.join(" ")),
      ),
      html(
        "div.row",
        desk.actions.button(
          "walkProof",
          () => new ProofWalk(desk, searching, result, () => this.#showWin(result)).begin(),
          ".primary",
        ),
        desk.actions.button("saveProof", saveProof),
      ),
    );
  }
}
