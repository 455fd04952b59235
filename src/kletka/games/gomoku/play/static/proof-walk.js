// A walk through a proof: the person defends, and the proof answers. It is a tool of the analysis board.

import { fill, html } from "/static/dom.js";
import { COLOURS } from "/static/gomoku/report/rules.js";
import { t, tc, tn } from "/static/language.js";
import { call } from "/static/play/server.js";
import { listed } from "./position.js";

export class ProofWalk {
  #answers = new Map(); // what the server said, by the number of moves on the board
  #over = new AbortController();
  #help = html("div");

  // `onLeave` is called once the board is back at the game that was solved.
  constructor(analysis, searchPanel, result, onLeave) {
    Object.assign(this, { analysis, searchPanel, result, game: analysis.game, start: analysis.at });
    const { actions } = analysis;
    this.toughest = actions.button(
      t("Toughest defence"),
      () => this.pick(this.#answer.toughest),
      ".primary",
    );
    this.back = actions.button(tc("a move", "Take back"), () =>
      this.#reach(this.#defences.slice(0, -1)),
    );
    this.leave = actions.button(t("Leave"), () => {
      analysis.useTool(null);
      analysis.setGame(this.game, { at: this.start, asNewStep: false });
      onLeave();
    });
  }

  get #answer() {
    return this.#answers.get(this.analysis.at);
  }

  get #defences() {
    const winner = COLOURS.indexOf(this.result.winner);
    return this.analysis.moves.filter((_, ply) => ply >= this.start && ply % 2 !== winner);
  }

  async begin() {
    const { analysis, searchPanel } = this;
    const first = await this.#ask([]);
    analysis.useTool(this);
    searchPanel.owner = this;
    analysis.addEventListener("step", () => this.#show(), { signal: this.#over.signal });
    this.#place(first);
    searchPanel.show(
      html("h3", t("The proof")),
      this.#help,
      html("div.row", this.toughest, this.back, this.leave),
    );
  }

  async pick(cell) {
    if (!this.#answer) this.analysis.step(this.analysis.at + 1);
    else if (cell && (await this.analysis.admits(cell)))
      await this.#reach([...this.#defences, cell]);
  }

  drop() {
    this.#over.abort();
    this.analysis.overlay({ hints: {} });
    this.searchPanel.clear();
  }

  #ask(defences) {
    return call("walk", { search: this.result.search, defences: defences.join("") });
  }

  async #reach(defences) {
    const answer = await this.#ask(defences);
    if (!this.#over.signal.aborted) this.#place(answer);
  }

  #place(answer) {
    const moves = listed(answer.moves);
    this.#answers.set(moves.length, answer);
    this.analysis.setGame(
      { moves, given: this.start },
      { asNewStep: this.analysis.game === this.game },
    );
  }

  #show() {
    const { defences = {}, otherwise, toughest } = this.#answer ?? {};
    const words = toughest
      ? t("You defend. Play anywhere, and the proof answers.")
      : this.#answer
        ? t("This defence has lost. Take it back to try another.")
        : t("Step on to see the proof’s move.");
    const notes = [
      Object.keys(defences).length > 0 &&
        t("A marked cell shows how many more moves the win takes after it, at most."),
      otherwise &&
        tn(
          "An unmarked cell loses within {n} move.",
          "An unmarked cell loses within {n} moves.",
          otherwise,
        ),
    ];
    this.analysis.overlay({ hints: defences });
    fill(this.#help, html("p", words), html("p.muted", notes.filter(Boolean).join(" ")));
    this.toughest.disabled = !toughest;
    this.back.disabled = !this.#defences.length;
  }
}
