// A game's moves as buttons, of which the current one is marked and kept in view.

import { fill, html } from "./dom.js";

export class MoveList {
  element = html("div.moves");
  #buttons = [];

  constructor(onStep) {
    this.onStep = onStep;
  }

  // The stepper does the same by keys, so Tab passes these over.
  button(at, content, more = {}) {
    const onclick = () => this.onStep(at);
    return (this.#buttons[at] = html(
      "button",
      { type: "button", tabindex: -1, onclick, ...more },
      content,
    ));
  }

  // Moves, numbered from the first that wasn't given. `signs` has one for some plies.
  list(moves, given = 0, signs = {}) {
    this.#buttons = [];
    const entry = (name, i) =>
      this.button(given + i + 1, [
        html("small", `${i + 1}`),
        name,
        signs[given + i] && html("b", ` ${signs[given + i]}`),
      ]);
    fill(this.element, moves.slice(given).map(entry));
  }

  mark(at) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#buttons[at]?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which on a phone would take the board out of sight.
    requestAnimationFrame(() => {
      const { offsetTop = 0, offsetHeight = 1 } = this.#buttons[at] ?? {};
      const rowsAbove = Math.floor(this.element.clientHeight / offsetHeight / 2);
      this.element.scrollTop = offsetTop - rowsAbove * offsetHeight;
    });
  }
}
