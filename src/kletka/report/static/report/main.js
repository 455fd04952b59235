// A tournament's report.

import { t } from "../language.js";
import { start } from "../shell.js";
import { botView } from "./bot.js";
import { crossView } from "./cross.js";
import { summary } from "./data.js";
import { gameView } from "./game.js";
import { listView } from "./games.js";
import { ratingsView } from "./ratings.js";
import { standingsView } from "./standings.js";

start({
  title: summary.title,
  language: summary.language,
  tabs: [
    ["", "standings"],
    ["cross", "crossTable"],
    ["ratings", "ratings"],
    ["games", "games"],
    ...(summary.forfeits ? [["forfeits", "forfeits"]] : []),
  ],
  views: {
    "": standingsView,
    cross: crossView,
    ratings: ratingsView,
    games: listView("games"),
    forfeits: listView("forfeits"),
    game: gameView,
    bot: botView,
  },
  footer: () => t("madeBy"),
});
