// The place where a search shows its progress, with a button to stop it, and then its result.

import { button } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { search } from "/static/play/server.js";

export class SearchPanel {
  element = html("div.result");
  #stop = new AbortController();

  constructor(analysis) {
    this.analysis = analysis;
    analysis.signal.addEventListener("abort", () => this.clear());
  }

  // Ends the search under way, whose result is then dropped.
  clear() {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.owner = null;
    fill(this.element);
  }

  // `describe(progress)` gives the share done and the words for it. Resolves to null if cleared.
  async run(owner, name, fields, describe) {
    this.clear();
    this.owner = owner;
    const stop = this.#stop;
    const [bar, words] = [
      html("progress", { "aria-label": t("Searching…") }),
      html("div.muted", t("Searching…")),
    ];
    fill(
      this.element,
      html(
        "div.progress",
        bar,
        button(t("Stop"), () => stop.abort(), ".danger"),
      ),
      words,
    );
    const onProgress = (progress) => {
      if (stop !== this.#stop || !Object.keys(progress).length) return;
      const [share, ...content] = describe(progress);
      bar.value = share;
      fill(words, content);
    };
    try {
      const result = await search(name, fields, { onProgress, stop: stop.signal });
      return stop === this.#stop ? result : null;
    } catch (error) {
      if (stop !== this.#stop) return null;
      this.clear();
      this.analysis.actions.refuse(error);
      return null;
    }
  }

  // The keyboard's focus is not lost with the button that had it.
  show(...content) {
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.element, html("div", { role: "status" }, content));
    if (hadFocus) this.element.querySelector("button:enabled")?.focus({ preventScroll: true });
  }
}
