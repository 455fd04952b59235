// The report of a Battleship tournament.

import { t } from "/static/language.js";
import { startReport } from "/static/report/start.js";
import { battleshipReplay } from "./replay.js";
import { battleshipStatistics } from "./statistics.js";

startReport({
  seatPoints: () => [t("Shooting first"), t("Shooting second")],
  replay: battleshipReplay,
  statistics: battleshipStatistics,
});
