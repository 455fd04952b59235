// The place where a search shows its progress, with a button to stop it, and then its result.

import { button } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";

export class SearchPanel {
  #bar = html("progress", { "aria-label": t("Searching…") });
  #words = html("div.muted");
  #content = html("div", { role: "status" });
  #shown = [];

  constructor(searches) {
    const stop = button(t("Stop"), () => searches.stop(), ".danger");
    this.running = html(
      "div",
      { hidden: true },
      html("div.progress", this.#bar, stop),
      this.#words,
    );
    this.element = html("div.result", this.running, this.#content);
  }

  // `progress` is the share done and the words for it, or null if nothing is running.
  // `build()` gives the content, and is called only if one of `inputs` has changed, so that a button
  // stays under the pointer. The keyboard's focus is not lost with the button that had it.
  show(progress, inputs, build) {
    const hadFocus = this.element.contains(document.activeElement);
    this.running.hidden = !progress;
    if (progress) {
      this.#bar.value = progress.share;
      fill(this.#words, progress.words);
    }
    if (inputs.length === this.#shown.length && inputs.every((each, i) => each === this.#shown[i]))
      return;
    this.#shown = inputs;
    fill(this.#content, build());
    if (hadFocus && !progress)
      this.#content.querySelector("a, button")?.focus({ preventScroll: true });
  }
}
