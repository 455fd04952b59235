// The best moves of the position on the board, shown as the engine deepens. It follows the board.

import { percentage } from "/static/board.js";
import { button, chooser } from "/static/controls.js";
import { fill, html, range } from "/static/dom.js";
import { PASS } from "/static/gomoku/report/rules.js";
import { percent, t } from "/static/language.js";
import { keep, kept } from "/static/play/kept.js";
import { pause } from "/static/play/server.js";
import { Searches } from "./searches.js";

const COUNTS = [1, 2, 3, 5, 10];
const SETTLING_MILLISECONDS = 60; // a held arrow key starts no search for each move

const searches = new Searches("analyse", { limit: 200 });
const choices = kept("best-moves") ?? { isOn: false, count: 3 };

// How a line is marked. Only what the solver has proved has a sign and not a number.
function verdictOf({ chance, proved }, place) {
  if (!proved)
    return { kind: place ? "other" : "first", sign: percentage(chance), words: percent(chance, 1) };
  if (chance === 1) return { kind: "win", sign: "+", words: t("proved win"), badge: ".success" };
  if (chance === 0) return { kind: "loss", sign: "−", words: t("proved loss"), badge: ".error" };
  return { kind: "draw", sign: "=", words: t("proved draw"), badge: "" };
}

export class BestMoves {
  #search = null; // of the position on the board
  #pointedAt = null; // the row whose line is drawn
  #rows = [];
  #table = html("div.best-lines");
  #note = html("small");

  // `seconds()` is how long to think about each position.
  constructor(analysis, seconds) {
    Object.assign(this, { analysis, seconds });
    const { signal } = analysis;
    this.button = button(t("Best moves"), () => this.#choose({ isOn: !choices.isOn }), ".primary");
    const counts = COUNTS.map((count) => [count, `${count}`]);
    this.element = html(
      "div.best-moves",
      this.#table,
      html(
        "div.row",
        this.#note,
        chooser(t("Lines"), counts, choices.count, (n) => this.#choose({ count: Number(n) })),
      ),
    );
    analysis.layers.push(() => this.#layer());
    analysis.addEventListener("step", () => this.refresh());
    searches.addEventListener("update", () => this.#search && this.#show(), { signal });
    searches.addEventListener("refusal", ({ detail }) => analysis.actions.refuse(detail), {
      signal,
    });
    signal.addEventListener(
      "abort",
      () => location.hash.startsWith("#/analysis") || searches.stop(),
    );
  }

  get #lines() {
    return (this.#search?.result ?? this.#search?.progress)?.lines ?? [];
  }

  #choose(changes) {
    keep("best-moves", Object.assign(choices, changes));
    this.refresh();
  }

  async refresh() {
    const { analysis } = this;
    const asked = analysis.facts();
    const wanted = () => ({
      ...analysis.position,
      lines: choices.count,
      milliseconds: 1000 * this.seconds(),
    });
    const usable = () => {
      const known = choices.isOn && searches.about(wanted());
      return known && !known.isStopped ? known : null;
    };
    this.#search = usable();
    if (this.#search !== searches.list[0]) searches.stop();
    this.#show();
    if (this.#search || !choices.isOn) return;
    const [facts] = await Promise.all([asked.catch(() => null), pause(SETTLING_MILLISECONDS)]);
    const isStill = asked === analysis.facts() && choices.isOn && !analysis.signal.aborted;
    if (!isStill || !facts || facts.isOver) return;
    this.#search = usable() ?? searches.start(wanted());
    this.#show();
  }

  // The rows stay while their contents change, so that one can be pressed at any moment.
  #newRow(place) {
    const point = (at) => () => ((this.#pointedAt = at), this.analysis.draw());
    return html("button", {
      type: "button",
      onclick: () => {
        const [{ position }, move] = [this.analysis, this.#lines[place]?.line[0]];
        this.#pointedAt = null;
        const isStill = () => this.analysis.position.moves === position.moves;
        if (move) this.analysis.actions.run(() => isStill() && this.analysis.play(move));
      },
      onpointerenter: point(place),
      onpointerleave: point(null),
      onfocus: point(place),
      onblur: point(null),
    });
  }

  #show() {
    this.button.ariaPressed = choices.isOn;
    this.element.hidden = !choices.isOn;
    if (this.#rows.length !== choices.count)
      fill(this.#table, (this.#rows = range(choices.count).map((place) => this.#newRow(place))));
    this.#rows.forEach((row, place) => {
      const found = this.#lines[place];
      row.classList.toggle("blank", !found);
      if (!found) return fill(row);
      const { words, badge } = verdictOf(found, place);
      const [move, ...rest] = found.line;
      fill(
        row,
        html(found.proved ? `span.badge${badge}` : "span.chance", words),
        " ",
        html("span.line", html("b", move), " ", rest.join(" ")),
      );
    });
    const { result, progress } = this.#search ?? {};
    const depth = (result ?? progress)?.depth;
    fill(
      this.#note,
      depth >= 0 && [
        this.analysis.at % 2 ? t("White’s chances.") : t("Black’s chances."),
        " ",
        result ? t("Depth {depth}.", { depth }) : t("Depth {depth}, thinking…", { depth }),
      ],
    );
    this.analysis.draw();
  }

  #layer() {
    const pointed = this.#lines[this.#pointedAt];
    if (pointed) return { line: pointed.line, numbered: false };
    const best = this.#lines.map((each, place) => ({
      move: each.line[0],
      ...verdictOf(each, place),
    }));
    return { best: best.filter(({ move }) => move !== PASS) };
  }
}
