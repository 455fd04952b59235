// Starts a tournament's report, or a page of one game.

import { t, tc } from "../language.js";
import { start } from "../shell.js";
import { botView } from "./bot.js";
import { crossView } from "./cross.js";
import { summary } from "./data.js";
import { gameParts } from "./game-parts.js";
import { gameView, singleGameView } from "./game.js";
import { listView } from "./games.js";
import { ratingsView } from "./ratings.js";
import { seriesView } from "./series.js";
import { standingsView } from "./standings.js";
import { unfinishedNotice } from "./state.js";

// A link may lead to any view, so each that counts games says if more are to come.
const counting = (view) => async (parameters) => {
  const { title, content } = await view(parameters);
  return { title, content: [unfinishedNotice(), content] };
};

export function startReport(ownParts) {
  Object.assign(gameParts, ownParts);
  const { title, language } = summary;
  if (summary.single) return start({ title, language, views: { "": singleGameView } });
  if (summary.series) {
    document.body.classList.add("framed");
    const outer = frameElement?.ownerDocument.documentElement.lang;
    return start({ title, language: outer, views: { "": seriesView, game: seriesView } });
  }
  start({
    title,
    language,
    tabs: () => [
      ["", t("Standings")],
      ["cross", t("Cross-table")],
      ["ratings", t("Ratings")],
      ["games", t("Games")],
      ...(summary.forfeits ? [["forfeits", tc("list of games", "Forfeits")]] : []),
    ],
    views: {
      "": counting(standingsView),
      cross: counting(crossView),
      ratings: counting(ratingsView),
      games: counting(listView("games")),
      forfeits: counting(listView("forfeits")),
      game: gameView,
      bot: counting(botView),
    },
    footer: () => t("Made with kletka. This file works offline."),
  });
}
