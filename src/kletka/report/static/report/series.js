// A few games of one bot, for its author. A contest's site shows this page in a frame.

import { notice } from "../controls.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { DRAW, summary } from "./data.js";
import { gameAddress } from "./elements.js";
import { gameParts } from "./game-parts.js";
import { storedGameView } from "./game.js";

function gameLink({ game, seat }, isShown) {
  const [tone, sign, words] =
    game.result === seat
      ? ["won", "✓", t("a win")]
      : game.result === DRAW
        ? ["drawn", "=", t("a draw")]
        : ["lost", "✕", t("a loss")];
  const label = `${t("Game {n}", { n: `${game.number}` })}: ${words}`;
  return html(
    `a.button.${tone}`,
    { href: gameAddress(game.number), "aria-label": label, title: label, "aria-current": isShown && "true" },
    `${game.number} ${sign}`,
  );
}

// What the bot printed at its latest move. The last step also has the move that it never made.
function printsBeside({ game, prints }) {
  if (!prints.length) return null;
  const element = html("div.prints");
  function show(at) {
    const latest = prints.findLast(([move]) => move <= at || at === game.length);
    if (!latest) return fill(element);
    const [move, text] = latest;
    const words = move ? t("Printed at move {n}", { n: move }) : t("Printed before the first move");
    element.classList.toggle("earlier", move < at);
    fill(element, html("h3", words), html("pre", { tabindex: 0 }, text));
  }
  return { element, show };
}

function adviceNotice(profile) {
  const advice = gameParts.statistics(profile, [profile]).advice.filter(Boolean);
  const item = (words) => html("li", words);
  return (
    advice.length > 0 &&
    notice("warning", html("b", t("What to improve")), html("ul", advice.map(item)))
  );
}

export async function seriesView(parameters, signal) {
  const { games, profile } = summary.series;
  const shown =
    games.find(({ game }) => `${game.number}` === parameters.n) ??
    games.find(({ game, seat }) => game.faults[seat]) ??
    games[0];
  const { title, content } = storedGameView(shown, parameters, signal, printsBeside(shown));
  const links = games.map((each) => gameLink(each, each === shown));
  return { title, content: [links.length > 1 && html("div.row.series", links), content, adviceNotice(profile)] };
}
