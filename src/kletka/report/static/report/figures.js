// The pieces of a bot's page: a tile with one figure, a heat map, and a histogram.

import { html, range, sum } from "../dom.js";
import { number, t, tn } from "../language.js";

const BAR_WIDTHS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

// A figure's mean over bots, where `parts(profile)` gives its numerator and denominator.
function ratio(profiles, parts) {
  const [above, below] = [0, 1].map((i) => sum(profiles.map((profile) => parts(profile)[i])));
  return below ? above / below : null;
}

export function tile(title, value, ...notes) {
  return html(
    "div.card.tile",
    html("h2", title),
    html("p.figure", value ?? "–"),
    notes.filter(Boolean).map((note) => html("small", note)),
  );
}

// The bot's figure, with the same over all bots below it.
export function comparedTile(title, own, all, parts) {
  const [value, average] = [ratio([own], parts), ratio(all, parts)];
  return tile(
    title,
    value === null ? null : number(value),
    average !== null && t("all bots: {value}", { value: number(average) }),
  );
}

export function mapCard(title, board, note, tone = "") {
  return html(`div.card.map${tone}`, html("h2", title), board.element, html("small", note));
}

export const meanLength = ({ winsByLength }) => [
  sum(winsByLength.map((wins, length) => wins * length)),
  sum(winsByLength),
];

// How long the bot's wins were, on the scale of all bots' wins.
export function lengthsCard(title, own, all, unit) {
  const used = range(Math.max(...all.map(({ winsByLength }) => winsByLength.length))).filter((n) =>
    all.some(({ winsByLength }) => winsByLength[n]),
  );
  if (!sum(own.winsByLength))
    return html(
      "div.card",
      html("h2", title),
      html("p.muted", t("It has played no game out to a win.")),
    );
  const width = BAR_WIDTHS.find((step) => used.at(-1) - used[0] < 17 * step);
  const starts = range(Math.floor(used.at(-1) / width) + 1)
    .map((i) => i * width)
    .filter((start) => start + width > used[0]);
  const counts = starts.map((start) => sum(own.winsByLength.slice(start, start + width)));
  const bar = (count, i) => {
    const span = width > 1 ? `${starts[i]}–${starts[i] + width - 1}` : `${starts[i]}`;
    const words = `${span}: ${tn("{n} win", "{n} wins", count)}`;
    return html(
      "div",
      { role: "img", "aria-label": words, title: words },
      html(
        "i",
        { style: { height: `${(100 * count) / Math.max(...counts)}%` } },
        count > 0 && html("b", number(count)),
      ),
      html("span", `${starts[i]}`),
    );
  };
  return html(
    "div.card",
    html("h2", title),
    html("div.histogram", { class: width > 1 && "ranges" }, counts.map(bar)),
    html("small", unit),
  );
}
