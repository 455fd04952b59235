// Moves through a game: by buttons, slider and keys, or by itself.

import { fill, html, svg } from "./dom.js";
import { number, t } from "./language.js";

const ICONS = {
  toStart: "M4 4h2v12H4zm12 0v12l-9-6z",
  stepBack: "M13 3l1.6 1.6L9.2 10l5.4 5.4L13 17l-7-7z",
  autoplay: "M6 3v14l11-7z",
  pause: "M5 4h4v12H5zm6 0h4v12h-4z",
  stepOn: "M7 3L5.4 4.6l5.4 5.4l-5.4 5.4L7 17l7-7z",
  toEnd: "M14 4h2v12h-2zM4 4v12l9-6z",
};
const SPEEDS = [1, 2, 4, 0.5];

// Space presses a button that was reached by Tab, but not one that was merely clicked last.
let isTabbing = false;
addEventListener("keydown", (event) => (isTabbing ||= event.key === "Tab"));
addEventListener("pointerdown", () => (isTabbing = false));

function dress(button, name) {
  button.title = button.ariaLabel = {
    toStart: t("To the start"),
    stepBack: t("Back a move"),
    autoplay: t("Autoplay"),
    pause: t("Pause"),
    stepOn: t("On a move"),
    toEnd: t("To the end"),
  }[name];
  return fill(button, svg("svg.icon", { viewBox: "0 0 20 20" }, svg("path", { d: ICONS[name] })));
}

export class Stepper {
  #at = 0;
  #length = 0;
  #timer = null;
  #speed = 0;

  // `pace` is the milliseconds that a move is shown for. `signal` ends the autoplay and the keys.
  constructor({ onStep, pace, signal }) {
    const control = (name, onclick, kind = "") =>
      dress(html(`button${kind}`, { type: "button", onclick }), name);
    const keys = {
      Home: () => this.go(0),
      ArrowLeft: () => this.go(this.#at - 1),
      ArrowRight: () => this.go(this.#at + 1),
      End: () => this.go(this.#length),
      " ": () => (this.#timer ? this.pause() : this.#play()),
    };
    Object.assign(this, { onStep, pace });
    this.playButton = control("autoplay", keys[" "], ".primary");
    this.slider = html("input", {
      type: "range",
      min: 0,
      "aria-label": t("Move"),
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    this.counter = html("span.counter");
    const speed = html("button.quiet.speed", { type: "button", title: t("Speed") }, "×1");
    speed.onclick = () =>
      (speed.textContent = `×${number(SPEEDS[(this.#speed = (this.#speed + 1) % SPEEDS.length)])}`);
    this.element = html(
      "div.stepper",
      html(
        "div.buttons",
        control("toStart", keys.Home),
        control("stepBack", keys.ArrowLeft),
        this.playButton,
        control("stepOn", keys.ArrowRight),
        control("toEnd", keys.End),
        speed,
      ),
      html("div.track", this.slider, this.counter),
    );
    const onKey = (event) => {
      const owners = `select, textarea, pre, [role=grid], input:not([type=range])${event.key === " " && isTabbing ? ", button, summary" : ""}`;
      if (
        !keys[event.key] ||
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        event.target.closest(owners)
      )
        return;
      event.preventDefault();
      keys[event.key]();
    };
    document.addEventListener("keydown", onKey, { signal });
    signal.addEventListener("abort", () => this.pause());
  }

  // Shows where the game stands, without telling `onStep`.
  set(at, length = this.#length) {
    [this.#at, this.#length] = [at, length];
    Object.assign(this.slider, { max: length, value: at });
    this.counter.textContent = `${at} / ${length}`;
  }

  go(at) {
    this.pause();
    this.#step(Math.max(0, Math.min(this.#length, at)));
  }

  pause() {
    clearTimeout(this.#timer);
    if (this.#timer) dress(this.playButton, "autoplay");
    this.#timer = null;
  }

  #step(at) {
    this.set(at);
    this.onStep(at);
  }

  #play() {
    const advance = (at) => {
      this.#timer = setTimeout(() => advance(this.#at + 1), this.pace / SPEEDS[this.#speed]);
      this.#step(at);
      if (at >= this.#length) this.pause();
    };
    dress(this.playButton, "pause");
    advance(this.#at < this.#length ? this.#at + 1 : 0);
  }
}
