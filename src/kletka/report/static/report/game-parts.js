// What the report's views ask of the game. A game's main.js gives its own to `startReport`.

import { duration, t } from "../language.js";

export const gameParts = {
  // What the first view says of the game and of the time limits, around the counts.
  facts: (title) => [title],
  timeFacts: ({ time }) => [t("{time} a game", { time: duration(time) })],
  // Headings for the two seats: in a list of games, and for a bot's points.
  seatNames: () => [t("First"), t("Second")],
  seatPoints: () => [t("Moving first"), t("Moving second")],
  // What stands before a player's name above a replay.
  seatSign: (side, replay) => null,
  // From a game, its replay and a MoveList: `boards`, `show(at)`, which returns a line on that move,
  // `pace`, and `isWide` for boards side by side. `below`, `beside` and `action` are optional.
  replay: null,
  // From a bot's profile and all bots': `tiles`, `advice`, `maps` and `lengths` for its page.
  statistics: null,
};
