// The report of a Battleship tournament.

import { t } from "/static/language.js";
import { startReport } from "/static/report/start.js";
import { battleshipReplay } from "./replay.js";
import { battleshipStatistics } from "./statistics.js";

startReport({
  facts: () => [t("battleship")],
  replay: battleshipReplay,
  statistics: battleshipStatistics,
});
