// The report of a Battleship tournament.

import { startReport } from "/static/report/start.js";
import { battleshipReplay } from "./replay.js";
import { battleshipStatistics } from "./statistics.js";

startReport({ replay: battleshipReplay, statistics: battleshipStatistics });
