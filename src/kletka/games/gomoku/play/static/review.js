// Reviewing the game on the board, to find the move that lost it.

import { button, notice } from "/static/controls.js";
import { html, range } from "/static/dom.js";
import { COLOURS } from "/static/gomoku/report/rules.js";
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
      return searchPanel.show(notice("", t("nothingToReview")));
    }
    const checked = ({ winners }) => Object.keys(winners).length;
    const describe = (progress) => [
      checked(progress) / total,
      t("positionsChecked", { n: checked(progress), total }),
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
        ? "reviewStopped"
        : winners[moves.length]
          ? "lostFromTheStart"
          : "nobodyLost";
    searchPanel.show(
      losing
        ? notice(
            "warning",
            html("p", html("b", t("losingMove")), " ", this.#link(losing)),
            html("p", this.#explanation(losing)),
          )
        : notice("", t(unexplained)),
      this.#strip(findings),
      html("small", t("stripHelp")),
      others.length > 0 &&
        html(
          "ul.mistakes",
          others.map((mistake) => html("li", this.#link(mistake), " ", this.#explanation(mistake))),
        ),
      losing && checked(findings) < total && html("p.muted", t("reviewPartial")),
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
    if (!isFatal) return t(`missedWin.${COLOURS[ply % 2]}`, { cell: better });
    const rescue = this.#findings.winners[ply]
      ? "thisWouldWin"
      : better
        ? "thisHolds"
        : "nothingHolds";
    return `${t(`afterItWins.${COLOURS[1 - (ply % 2)]}`)} ${t(rescue, { cell: better })}`;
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
