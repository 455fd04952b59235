// Reviewing the game on the board, to find the move that lost it.

import { button, notice } from "/static/controls.js";
import { html, range } from "/static/dom.js";
import { t } from "/static/language.js";
import { spelled } from "./position.js";

export class Review {
  #findings = null;

  constructor(analysis, searchPanel) {
    Object.assign(this, { analysis, searchPanel });
    analysis.addEventListener("change", () => {
      this.#findings = null;
      if (searchPanel.owner === this) searchPanel.clear();
    });
    analysis.addEventListener("step", () => this.#markBoard());
  }

  async start(milliseconds) {
    const { analysis, searchPanel } = this;
    analysis.useTool(null);
    const { given, moves } = analysis.game;
    const total = moves.length - given + 1;
    if (total === 1) {
      searchPanel.clear();
      return searchPanel.show(
        notice("", t("There are no moves to review. Play some, or paste or open a game.")),
      );
    }
    const checked = ({ winners }) => Object.keys(winners).length;
    const describe = (progress) => [
      checked(progress) / total,
      t("{n} of {total} positions checked, from the end.", { n: checked(progress), total }),
      this.#strip(progress),
    ];
    const findings = await searchPanel.run(
      this,
      "review",
      { ...spelled(analysis.game), given, milliseconds },
      describe,
    );
    if (!findings) return;
    this.#findings = findings;
    const { losing, mistakes, winners } = findings;
    analysis.list.list(
      moves,
      given,
      Object.fromEntries(mistakes.map(({ ply, isFatal }) => [ply, isFatal ? "??" : "?"])),
    );
    const others = mistakes.filter(({ ply }) => ply !== losing?.ply);
    const unexplained =
      checked(findings) < total
        ? t("Stopped before the losing move was found.")
        : winners[moves.length]
          ? t("The game was already decided where it began.")
          : t("No forced win was found in the last position, so no move has lost this game yet.");
    searchPanel.show(
      losing
        ? notice(
            "warning",
            html("p", html("b", t("The losing move:")), " ", this.#link(losing)),
            html("p", this.#explanation(losing)),
          )
        : notice("", unexplained),
      this.#strip(findings),
      html("small", t("Move by move, who had a proved win: black above the line, white below.")),
      others.length > 0 &&
        html(
          "ul.mistakes",
          others.map((mistake) => html("li", this.#link(mistake), " ", this.#explanation(mistake))),
        ),
      losing &&
        checked(findings) < total &&
        html("p.muted", t("Stopped, so the earlier moves weren’t checked.")),
    );
    analysis.step(losing ? losing.ply + 1 : analysis.at);
  }

  #link({ ply, isFatal }) {
    const { moves, given } = this.analysis.game;
    return button(
      `${ply + 1 - given}. ${moves[ply]} ${isFatal ? "??" : "?"}`,
      () => this.analysis.step(ply + 1),
      ".move",
    );
  }

  #explanation({ ply, isFatal, better }) {
    const [isBlack, cell] = [ply % 2 === 0, better];
    if (!isFatal)
      return isBlack
        ? t("Black had a forced win, beginning with {cell}; after this move none was found.", {
            cell,
          })
        : t("White had a forced win, beginning with {cell}; after this move none was found.", {
            cell,
          });
    const rescue = this.#findings.winners[ply]
      ? t("{cell} would have won instead.", { cell })
      : better
        ? t("After {cell} instead, no win was found.", { cell })
        : t("No saving move was found, so a longer search may find an earlier mistake.");
    return `${isBlack ? t("After it, white wins by force.") : t("After it, black wins by force.")} ${rescue}`;
  }

  // For each position, who has a proved win: black above the line, and white below.
  #strip({ winners }) {
    const { given, moves } = this.analysis.game;
    const bar = (ply) =>
      html("i", {
        class: ply in winners ? (winners[ply] ?? "even") : null,
        title: `${ply - given}`,
        onclick: () => this.analysis.step(ply),
      });
    return html(
      "div.strip",
      { "aria-hidden": "true" },
      range(moves.length - given + 1).map((i) => bar(given + i)),
    );
  }

  #markBoard() {
    const { analysis } = this;
    const mistake = this.#findings?.mistakes.find(({ ply }) => ply + 1 === analysis.at);
    if (mistake)
      analysis.overlay({
        blamed: analysis.moves.slice(-1).filter((move) => move !== "pass"),
        hints: mistake.better ? { [mistake.better]: "✓" } : {},
      });
  }
}
