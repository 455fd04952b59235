// Solving the position on the board.

import { notice } from "/static/controls.js";
import { html } from "/static/dom.js";
import { t, tn } from "/static/language.js";
import { save } from "/static/play/files.js";
import { call } from "/static/play/server.js";
import { ProofWalk } from "./proof-walk.js";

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
      tn("{seconds} s, {n} position.", "{seconds} s, {n} positions.", progress.nodes, {
        seconds: Math.floor(progress.seconds),
      }),
      " ",
      progress.found
        ? tn(
            "A win in {n} move is proved; looking for a shorter one.",
            "A win in {n} moves is proved; looking for a shorter one.",
            winnersMoves(progress.found),
          )
        : tn(
            "No forced win within {n} ply.",
            "No forced win within {n} plies.",
            progress.ruled_out,
          ),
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
        notice(
          "",
          result.isDraw
            ? t("Proved: neither side can force five.")
            : tn(
                "Nothing is proved yet. Neither side can force five within {n} ply.",
                "Nothing is proved yet. Neither side can force five within {n} plies.",
                result.plies,
              ),
        ),
      );
  }

  #showWin(result) {
    const { analysis, searchPanel } = this;
    const saveProof = async () =>
      save("proof.txt", (await call("proof", { search: result.search })).text);
    const [n, plies] = [winnersMoves(result.plies), tn("{n} ply", "{n} plies", result.plies)];
    const length = result.isShortest
      ? tn(
          "in {n} move ({plies}), and no sooner against the best defence.",
          "in {n} moves ({plies}), and no sooner against the best defence.",
          n,
          { plies },
        )
      : tn(
          "in at most {n} move ({plies}), whatever the defence.",
          "in at most {n} moves ({plies}), whatever the defence.",
          n,
          { plies },
        );
    searchPanel.owner = this;
    analysis.overlay({ line: result.line, numbered: false });
    searchPanel.show(
      notice(
        "success",
        html(
          "p",
          html("b", result.winner === "black" ? t("Black wins") : t("White wins")),
          " ",
          length,
        ),
        html("p.line", result.line.join(" ")),
      ),
      html(
        "div.row",
        analysis.actions.button(
          t("Walk through the proof"),
          () => new ProofWalk(analysis, searchPanel, result, () => this.#showWin(result)).begin(),
          ".primary",
        ),
        analysis.actions.button(t("Save the proof"), saveProof),
      ),
    );
  }
}
