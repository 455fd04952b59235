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
    const { size, rule, swap2 } = summary.settings;
    return [`${title} ${size}×${size}`, ruleWords(rule), ...(swap2 ? ["Swap2"] : [])];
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
  seatNames: () => (summary.settings.swap2 ? [t("First"), t("Second")] : [t("Black"), t("White")]),
  seatPoints: () =>
    summary.settings.swap2
      ? [t("Setting the opening"), t("Answering the opening")]
      : [t("With black"), t("With white")],
  seatSign(seat, replay) {
    if (!replay && summary.settings?.swap2) return null; // one game's page has no settings
    const side = seat ^ (replay?.black ?? 0);
    return html(`span.stone-sign.${COLOURS[side]}`, {
      role: "img",
      "aria-label": colourWords(side),
    });
  },
  replay: gomokuReplay,
  statistics: gomokuStatistics,
});
