// A bot's page, for its author.

import { notice } from "../controls.js";
import { html } from "../dom.js";
import { duration, number, percent, signed, t } from "../language.js";
import { address } from "../shell.js";
import { battleshipHabits } from "./bot-battleship.js";
import { gomokuHabits } from "./bot-gomoku.js";
import { botNamed, isGomoku, profiles, rows, summary } from "./data.js";
import { tile } from "./figures.js";
import { findGames, gamesTable } from "./games.js";
import { reasonWords } from "./pieces.js";
import { intervalWords } from "./ratings.js";

const GAMES_SHOWN = 10;

function timeTile(row, own) {
  const limit = summary.settings.time;
  const most = t("atMost", { time: duration(own.mostSeconds) });
  return tile(
    t("timeAGame"),
    row.games ? duration(own.seconds / row.games) : null,
    most,
    limit && own.mostSeconds > limit / 1000 && t("ofLimit", { share: percent(own.mostSeconds / limit, 1) }),
  );
}

function resultsCard(row, own) {
  const line = (name, value) => html("div", html("span", name), html("b", value));
  const seats = isGomoku ? ["asBlack", "asWhite"] : ["asFirst", "asSecond"];
  const faults = Object.entries(own.faults).map(([reason, count]) =>
    line(
      html("a", { href: address("forfeits", { bot: row.bot }) }, reasonWords(reason)),
      number(count),
    ),
  );
  return html(
    "div.card",
    html("h2", t("points")),
    html(
      "div.pairs",
      seats.map((key, side) =>
        line(t(key), `${number(own.pointsBySeat[side])} / ${number(own.gamesBySeat[side])}`),
      ),
    ),
    html("h2", t("faults")),
    faults.length ? html("div.pairs", faults) : html("p.muted", t("noFaults")),
  );
}

export async function botView({ name }) {
  const row = botNamed(name);
  if (!row) return { title: t("bot"), content: notice("warning", t("noSuchBot")) };
  const all = await profiles();
  const own = all[row.id];
  const habits = (isGomoku ? gomokuHabits : battleshipHabits)(own, all);
  const advice = [
    row.forfeits > 0 && [
      t("advice.forfeits", { n: row.forfeits }),
      " ",
      html("a", { href: address("forfeits", { bot: name }) }, t("seeWhy")),
    ],
    summary.settings.time && own.mostSeconds > summary.settings.time / 2 && t("advice.time"),
    ...habits.advice,
  ].filter(Boolean);
  const games = await findGames({ bot: row, replaysOnly: true });
  const facts = [
    t("placeOf", { rank: row.rank, bots: rows.length }),
    t("pointsInGames", { points: row.points, games: row.games }),
    `${t("elo")} ${signed(row.elo)} (${intervalWords(row)})`,
  ];
  return {
    title: name,
    content: [
      html("h1", html("bdi", name)),
      html("p.lead", facts.join(" · ")),
      html("div.cards.tiles", habits.tiles, timeTile(row, own)),
      advice.length > 0 &&
        notice(
          "warning",
          html("b", t("toImprove")),
          html(
            "ul",
            advice.map((words) => html("li", words)),
          ),
        ),
      html("div.cards.maps", habits.maps),
      html("div.cards", habits.lengths, resultsCard(row, own)),
      html("h2", t("games")),
      games.length > 0 && (await gamesTable(games.slice(0, GAMES_SHOWN))),
      html("a.button", { href: address("games", { bot: name }) }, t("allItsGames")),
    ],
  };
}
