// The report of a Gomoku tournament.

import { html } from "/static/dom.js";
import { duration, t } from "/static/language.js";
import { summary } from "/static/report/data.js";
import { startReport } from "/static/report/start.js";
import { gomokuReplay } from "./replay.js";
import { COLOURS } from "./rules.js";
import { gomokuStatistics } from "./statistics.js";

startReport({
  facts() {
    const { size, rule } = summary.settings;
    return [`${t("gomoku")} ${size}×${size}`, t(`rule.${rule}`)];
  },
  timeFacts: ({ time, increment, "move-time": moveTime }) => [
    time &&
      t(increment ? "aGamePlus" : "aGame", { time: duration(time), plus: duration(increment) }),
    moveTime && t("aMove", { time: duration(moveTime) }),
  ],
  seatNames: () => [t("blackSeat"), t("whiteSeat")],
  seatPoints: () => [t("asBlack"), t("asWhite")],
  seatSign: (side) =>
    html(`span.stone-sign.${COLOURS[side]}`, { role: "img", "aria-label": t(COLOURS[side]) }),
  replay: gomokuReplay,
  statistics: gomokuStatistics,
});
