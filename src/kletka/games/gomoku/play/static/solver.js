// Solving the position on the board.

import { notice } from "/static/controls.js";
import { html } from "/static/dom.js";
import { t } from "/static/language.js";
import { save } from "/static/play/files.js";
import { ProofWalk } from "./proof-walk.js";
import { call } from "/static/play/server.js";

const winnersMoves = (plies) => Math.ceil(plies / 2);

export class Solver {
  #solved = null; // the position that the search or its result is about

  constructor(analysis, searchPanel) {
    Object.assign(this, { analysis, searchPanel });
    analysis.addEventListener("step", () => {
      const hasMoved = JSON.stringify(analysis.position) !== this.#solved;
      if (searchPanel.owner === this && hasMoved) searchPanel.clear();
    });
  }

  async solve(seconds) {
    const { analysis, searchPanel } = this;
    analysis.useTool(null);
    analysis.stepper.pause();
    analysis.overlay({ line: [], hints: {} });
    this.#solved = JSON.stringify(analysis.position);
    const describe = (progress) => [
      progress.seconds / seconds,
      t("solverProgress", { seconds: Math.floor(progress.seconds), nodes: progress.nodes }),
      " ",
      progress.found
        ? t("foundSoFar", { n: winnersMoves(progress.found) })
        : t("ruledOut", { n: progress.ruled_out }),
    ];
    const result = await searchPanel.run(
      this,
      "solve",
      { ...analysis.position, milliseconds: 1000 * seconds },
      describe,
    );
    if (result?.winner) this.#showWin(result);
    else if (result)
      searchPanel.show(
        notice("", t(result.isDraw ? "provedDraw" : "nothingProved", { n: result.plies })),
      );
  }

  #showWin(result) {
    const { analysis, searchPanel } = this;
    const saveProof = async () =>
      save("proof.txt", (await call("proof", { search: result.search })).text);
    const length = t(result.isShortest ? "inExactly" : "inAtMost", {
      n: winnersMoves(result.plies),
      plies: result.plies,
    });
    searchPanel.owner = this;
    analysis.overlay({ line: result.line, numbered: false });
    searchPanel.show(
      notice(
        "success",
        html("p", html("b", t(`wins.${result.winner}`)), " ", length),
        html("p.line", result.line.join(" ")),
      ),
      html(
        "div.row",
        analysis.actions.button(
          "walkProof",
          () => new ProofWalk(analysis, searchPanel, result, () => this.#showWin(result)).begin(),
          ".primary",
        ),
        analysis.actions.button("saveProof", saveProof),
      ),
    );
  }
}
