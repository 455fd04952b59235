// The games of one file: their list, and the way to each.

import { html } from "/static/dom.js";
import { t } from "/static/language.js";
import { rebuiltFrames } from "/static/one-file/frames.js";
import { Grids } from "/static/one-file/grids.js";
import { address } from "/static/shell.js";
import { underWay } from "../against-bot.js";
import { activityCards } from "../layout.js";
import { Actions, call } from "../server.js";
import { gameView } from "./game.js";
import { setupView } from "./setup.js";

const placeOf = (name) => ({
  name,
  prefix: `games/${encodeURIComponent(name)}/`,
  address: (parameters) => address("play", { name, ...parameters }),
});

const cardOf = ({ name, title, grids, isOwn }) => ({
  href: underWay(placeOf(name))?.address ?? placeOf(name).address(),
  title,
  note: t("Against a built-in bot, or a module of your own."),
  picture: new Grids().show(rebuiltFrames([grids])[0]).element,
  comesFirst: isOwn,
});

async function view({ name, game }, signal) {
  const actions = new Actions(signal);
  let [names, games] = [[], []];
  await actions.run(async () => ({ names } = await call("games/names")));
  if (names.includes(name)) return (game ? gameView : setupView)(placeOf(name), actions, game);
  await actions.run(async () => ({ games } = await call("games/cards")));
  const title = t("Other games");
  return { title, content: [html("h1", title), actions.element, activityCards(games.map(cardOf))] };
}

export const OTHER_GAMES = {
  path: "play",
  view,
  underWay: () => null, // its list leads back to each game
  tab: () => t("More"),
  cards: () =>
    call("games/cards").then(
      ({ games }) => games.map(cardOf),
      () => [],
    ),
};
