// The settings of a game against the engine.

import { chooser } from "/static/controls.js";
import { html } from "/static/dom.js";
import { t, tc } from "/static/language.js";
import { card } from "/static/play/layout.js";
import { address } from "/static/shell.js";
import { ruleChoosers } from "./position.js";

function perfectNote() {
  const href = address("gomoku", { you: "white", level: "perfect" });
  return html(
    "p.muted",
    t(
      "With black in freestyle on 15×15 it plays from the proof that black wins. Elsewhere it plays at full strength.",
    ),
    " ",
    html("a", { href }, t("Play white against the proof")),
  );
}

// `side` is a colour, or who opens Swap2. `onLevel`, `onSide` and `onRules` take a change.
export function settingsCard({ position, level, side, onLevel, onSide, onRules }) {
  const levels = [t("beginner"), t("easy"), t("medium"), t("hard"), t("full strength")].map(
    (words, i) => [i + 1, `${i + 1} — ${words}`],
  );
  const sides = Object.entries({
    black: tc("you play", "black"),
    white: tc("you play", "white"),
    you: t("Swap2: you open"),
    engine: t("Swap2: the engine opens"),
  });
  const ruleNotes = {
    freestyle: t("Five or more in a row win."),
    standard: t("Exactly five in a row win; six or more don’t count."),
    renju: t(
      "Black may not make a double three, a double four, or more than five. Such cells are crossed out.",
    ),
  };
  return card(
    html(
      "div.row",
      chooser(t("Level"), [...levels, ["perfect", t("perfect")]], level, onLevel),
      chooser(t("You play"), sides, side, onSide),
      ruleChoosers(position, onRules),
    ),
    html("p.muted", ruleNotes[position.rule]),
    level === "perfect" && perfectNote(),
  );
}
