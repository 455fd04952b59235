// The report of any game of one file.

import { t } from "../language.js";
import { comparedTile, lengthsCard, meanLength } from "../report/figures.js";
import { startReport } from "../report/start.js";
import { oneFileReplay, seatSign } from "./replay.js";

function statistics(own, all) {
  const title = t("Moves needed to win");
  return {
    tiles: [comparedTile(title, own, all, meanLength)],
    advice: [],
    maps: [],
    lengths: lengthsCard(title, own, all, t("Wins, by the number of its own moves.")),
  };
}

startReport({ replay: oneFileReplay, seatSign, statistics });
