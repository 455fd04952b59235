// Reviewing the line on the board: its chances, the move that lost it, and the wins it missed.
// The review stays for as long as the tree has that line.

import { button, notice } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { PASS } from "/static/gomoku/report/rules.js";
import { percent, t, tn } from "/static/language.js";
import { Refusal } from "/static/play/server.js";
import { chancesPlot } from "./chances-plot.js";
import { listed, spelled, startsWith } from "./position.js";
import { puzzlesAddress } from "./puzzles.js";
import { SearchPanel } from "./search-panel.js";
import { Searches } from "./searches.js";

const searches = new Searches("review", { limit: 6, outlastsReload: true });

const lineOf = ({ fields }) => ({ ...fields, moves: listed(fields.moves) });

function chanceWords({ chance, proved }) {
  if (!proved) return t("Black’s chance here is about {chance}.", { chance: percent(chance, 1) });
  if (chance === 0.5) return t("Proved: neither side can force five.");
  return chance ? t("Here black has a proved win.") : t("Here white has a proved win.");
}

function explanation({ ply, isFatal, missedAWin, missedAFoul, better }) {
  if (missedAFoul) return t("Black’s last move was a foul, and white didn’t claim the win.");
  const [isBlack, cell] = [ply % 2 === 0, better ?? PASS];
  if (!isFatal)
    return isBlack
      ? t("Black had a forced win, beginning with {cell}; after this move none was found.", {
          cell,
        })
      : t("White had a forced win, beginning with {cell}; after this move none was found.", {
          cell,
        });
  const rescue = missedAWin
    ? t("{cell} would have won instead.", { cell })
    : better
      ? t("After {cell} instead, no win was found.", { cell })
      : t("No saving move was found, so a longer search may find an earlier mistake.");
  return `${isBlack ? t("After it, white wins by force.") : t("After it, black wins by force.")} ${rescue}`;
}

export class Review {
  #panel = new SearchPanel(searches);
  #plot = html("div");
  element = html("div", this.#plot, this.#panel.element);
  #search = null; // the latest of a line that the tree has
  #awaited = null; // the board goes to its losing move, unless it was moved meanwhile

  constructor(analysis, variations) {
    Object.assign(this, { analysis, variations });
    const { signal } = analysis;
    variations.marks = () => this.#marks();
    analysis.layers.push(() => this.#layer());
    analysis.addEventListener("change", () => this.#choose());
    analysis.addEventListener("step", () => ((this.#awaited = null), this.#show()));
    searches.addEventListener("update", () => analysis.game && this.#update(), { signal });
    searches.addEventListener("refusal", ({ detail }) => analysis.actions.refuse(detail), {
      signal,
    });
  }

  start(milliseconds) {
    const { analysis } = this;
    const { given, moves } = analysis.game;
    if (moves.length === given)
      throw new Refusal(t("There are no moves to review. Play some, or paste or open a game."));
    analysis.useTool(null);
    const fields = { ...spelled(analysis.game), given, milliseconds };
    const same = searches.about(fields);
    this.#awaited = same && !same.result && !same.isStopped ? same : searches.start(fields);
  }

  get #findings() {
    return this.#search?.result ?? this.#search?.progress ?? { positions: {}, mistakes: [] };
  }

  // The board's ply, if it stands in the line that was reviewed.
  get #at() {
    const { moves, at } = this.analysis;
    return this.#search && startsWith(lineOf(this.#search).moves, moves) ? at : null;
  }

  #choose() {
    const { tree } = this.analysis;
    const isInTree = (line) =>
      tree.fits(line) && tree.setup.length === line.given && tree.find(line.moves);
    const [before, [latest]] = [this.#search, searches.list];
    this.#search = searches.list.find((each) => isInTree(lineOf(each))) ?? null;
    if (this.#search !== latest) searches.stop();
    if (this.#search !== before) this.variations.list();
  }

  #update() {
    this.#choose();
    const losing = this.#search === this.#awaited && this.#search?.result?.losing;
    if (this.#search?.result) this.variations.list();
    if (losing) return this.#goTo(losing.ply + 1);
    this.#show();
    this.analysis.draw();
  }

  #goTo(ply) {
    this.analysis.goTo(lineOf(this.#search), ply);
  }

  #show() {
    const search = this.#search;
    if (!search) return (fill(this.#plot), this.#panel.show(null, [], () => null));
    const [{ positions, mistakes }, at] = [this.#findings, this.#at];
    const { given, moves } = lineOf(search);
    const [n, total] = [Object.keys(positions).length, moves.length - given + 1];
    fill(
      this.#plot,
      chancesPlot({
        positions,
        first: given,
        last: moves.length,
        marked: mistakes.map(({ ply }) => ply + 1),
        at,
        onPick: (ply) => this.#goTo(ply),
      }),
      html("p.plot-words", positions[at] && chanceWords(positions[at])),
      html("small", t("The dark area is black’s chance. It is proved where green runs below.")),
    );
    const words = t("{n} of {total} positions checked, from the end.", { n, total });
    this.#panel.show(
      search.result ? null : { share: n / total, words },
      [search.result],
      () => search.result && this.#summary(search, n === total),
    );
  }

  #summary(search, isWhole) {
    const { losing, mistakes, positions } = search.result;
    const { rule, size, moves, given, milliseconds } = lineOf(search);
    const link = ({ ply, mark }) =>
      button(`${ply + 1 - given}. ${moves[ply]} ${mark}`, () => this.#goTo(ply + 1), ".move");
    const others = mistakes.filter(({ ply }) => ply !== losing?.ply);
    const puzzles = mistakes
      .filter(({ missedAWin }) => missedAWin)
      .map(({ ply }) => spelled({ rule, size, moves }, ply));
    const unexplained = () =>
      !isWhole
        ? t("Stopped before the losing move was found.")
        : [0, 1].includes(positions[moves.length].chance)
          ? t("The game was already decided where it began.")
          : t("No forced win was found in the last position, so no move has lost this game yet.");
    return [
      losing
        ? notice(
            "warning",
            html("p", html("b", t("The losing move:")), " ", link(losing)),
            html("p", explanation(losing)),
          )
        : notice("", unexplained()),
      others.length > 0 &&
        html(
          "ul.mistakes",
          others.map((mistake) => html("li", link(mistake), " ", explanation(mistake))),
        ),
      losing && !isWhole && html("p.muted", t("Stopped, so the earlier moves weren’t checked.")),
      puzzles.length > 0 &&
        html(
          "div.row",
          html(
            "a.button",
            { href: puzzlesAddress(puzzles, milliseconds / 1000) },
            tn(
              "Solve {n} missed win as a puzzle",
              "Solve {n} missed wins as puzzles",
              puzzles.length,
            ),
          ),
        ),
    ];
  }

  #marks() {
    const { tree } = this.analysis;
    const moves = this.#search ? lineOf(this.#search).moves : [];
    const nodeOf = (ply) => tree.find(moves.slice(0, ply + 1));
    return new Map(this.#findings.mistakes.map(({ ply, mark }) => [nodeOf(ply), mark]));
  }

  #layer() {
    const mistake = this.#findings.mistakes.find(({ ply }) => ply + 1 === this.#at);
    return (
      mistake && {
        blamed: this.analysis.moves.slice(-1).filter((move) => move !== PASS),
        hints: mistake.better ? { [mistake.better]: "✓" } : {},
        instead: mistake.better,
      }
    );
  }
}
