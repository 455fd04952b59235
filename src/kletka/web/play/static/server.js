// Calls to the local server, and a place in a view for what it refuses.

import { button, notice } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { language, t } from "/static/language.js";

const token = document.querySelector("meta[name=token]").content;

// What the user is told, as opposed to a fault of the page. `cells` are to blame, if any.
export class Refusal extends Error {
  constructor(words, cells = []) {
    super(words);
    this.cells = cells;
  }
}

export async function call(name, fields = {}) {
  const request = {
    method: "POST",
    headers: {
      "X-CSRFToken": token,
      "Content-Type": "application/json",
      "Accept-Language": language(),
    },
    body: JSON.stringify(fields),
  };
  const response = await fetch(`call/${name}`, request).catch(() => null);
  if (!response)
    throw new Refusal(t("The site doesn’t answer. Run kletka play again, and reload this page."));
  if (!response.ok)
    throw new Refusal(
      response.status === 403
        ? t("Allow cookies for this site, and reload the page.")
        : t("This is a fault of kletka itself; its terminal has the details."),
    );
  const answer = await response.json();
  if (answer.refused) throw new Refusal(answer.refused, answer.cells);
  return answer;
}

// Runs a view's actions one after another, and shows why the last was refused.
export class Actions {
  element = html("div.problem");
  #queue = Promise.resolve();

  constructor(signal) {
    this.signal = signal;
  }

  run(action) {
    const attempt = async () => {
      if (this.signal.aborted) return;
      fill(this.element);
      await action();
    };
    return (this.#queue = this.#queue.then(attempt).catch((error) => this.refuse(error)));
  }

  refuse(error) {
    if (!(error instanceof Refusal)) return reportError(error);
    // Not where it begins with a cell or a file's name.
    const words = error.message.replace(/^\p{L}(?=\p{L}*[ ,])/u, (letter) => letter.toUpperCase());
    fill(this.element, notice("error", words));
    this.element.scrollIntoView({ block: "nearest" });
  }

  button(words, action, kind) {
    return button(words, this.handler(action), kind);
  }

  handler(action) {
    return (...values) => this.run(() => action(...values));
  }
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
