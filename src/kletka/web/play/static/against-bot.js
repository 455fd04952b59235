// A game against a bot. The server holds it, and the address names it.
// `place` says where its calls and addresses are: `prefix` goes before a call's name, and
// `address(parameters)` leads to its page.

import { button, notice, singlePress } from "/static/controls.js";
import { html } from "/static/dom.js";
import { t } from "/static/language.js";
import { reasonWords } from "/static/reasons.js";
import { keep, kept } from "./kept.js";
import { call } from "./server.js";

// The `bot` and `address` of the game that hasn't ended yet.
export const underWay = (place) => kept(`${place.prefix}game`);

export const outputOf = ({ end, bot }) =>
  end.output !== "" &&
  html(
    "details",
    { open: Boolean(end.detail) },
    html("summary", t("What {bot} printed", { bot })),
    html("pre", { tabindex: 0 }, end.output),
  );

export class GameAgainstBot {
  state = null;
  #isBusy = false;

  constructor(place, key, actions) {
    Object.assign(this, { place, key, actions });
    this.resignButton = singlePress(button(t("Resign"), () => this.send("resign")));
    this.newGameButton = singlePress(html("a.button", { href: place.address() }, t("New game")));
  }

  get canMove() {
    return !this.#isBusy && this.state.isYourTurn;
  }

  // Resolves to a view that says why, if the server no longer has the game.
  async load(title) {
    await this.actions.run(async () => (this.state = await this.#call("peek")));
    this.rememberAddress();
    if (this.state) return null;
    return { title, content: [html("h1", title), this.actions.element, this.newGameButton] };
  }

  // `show()` draws each new state, and may take its time.
  follow(show) {
    this.show = show;
    show();
    if (!this.state.isYourTurn && !this.state.end) this.send("peek");
  }

  // Makes a call, and then waits for the bot to finish its turn.
  send(name, fields) {
    this.#isBusy = true;
    return this.actions.run(async () => {
      try {
        do {
          this.state = await this.#call(name, fields);
          this.rememberAddress();
          await this.show();
          name = "duel";
        } while (!this.state.isYourTurn && !this.state.end && !this.actions.signal.aborted);
      } finally {
        this.#isBusy = false;
        await this.show();
      }
    });
  }

  // So that the tab and the page for a new game can lead back to this one.
  rememberAddress() {
    const { place, key, state } = this;
    if (!state || state.end) {
      if (underWay(place)?.key === key) keep(`${place.prefix}game`, null);
    } else if (!this.actions.signal.aborted)
      keep(`${place.prefix}game`, { key, bot: state.bot, address: location.hash });
  }

  resultWords() {
    const { end, bot } = this.state;
    if (end.isDraw) return t("A draw");
    return end.youWon ? t("You win!") : t("{bot} wins", { bot });
  }

  // `words` are for a game that the bot didn't forfeit.
  endNotice(words) {
    const { end, bot } = this.state;
    const forfeit = t("{bot} forfeits: {reason}.", { bot, reason: reasonWords(end.reason) });
    return notice(
      end.youWon ? "success" : end.isDraw ? "" : "warning",
      html("p", end.detail ? [forfeit, " ", end.detail] : words),
      outputOf(this.state),
    );
  }

  #call(name, fields) {
    return call(this.place.prefix + name, { game: this.key, ...fields });
  }
}
