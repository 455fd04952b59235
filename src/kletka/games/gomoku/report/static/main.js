// The report of a Gomoku tournament.

import { html } from "/static/dom.js";
import { duration, t } from "/static/language.js";
import { summary } from "/static/report/data.js";
import { startReport } from "/static/report/start.js";
import { colourWords, ruleWords } from "./board.js";
import { gomokuReplay } from "./replay.js";
import { COLOURS } from "./rules.js";
import { gomokuStatistics } from "./statistics.js";

startReport({
  facts(title) {
    const { size, rule } = summary.settings;
    return [`${title} ${size}×${size}`, ruleWords(rule)];
  },
  timeFacts: ({ time, increment, "move-time": moveTime }) => [
    time &&
      (increment
        ? t("{time} a game, plus {plus} a move", {
            time: duration(time),
            plus: duration(increment),
          })
        : t("{time} a game", { time: duration(time) })),
    moveTime && t("{time} a move", { time: duration(moveTime) }),
  ],
  seatNames: () => [t("Black"), t("White")],
  seatPoints: () => [t("With black"), t("With white")],
  seatSign: (side) =>
    html(`span.stone-sign.${COLOURS[side]}`, { role: "img", "aria-label": colourWords(side) }),
  replay: gomokuReplay,
  statistics: gomokuStatistics,
});
