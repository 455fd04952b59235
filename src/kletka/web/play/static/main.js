// The site of `kletka play`.

import { learn } from "../language.js";
import { start } from "../shell.js";
import { adviserView } from "./adviser.js";
import { analysisView } from "./analysis.js";
import { battleView } from "./battle.js";
import { engineGameView } from "./engine-game.js";
import { homeView } from "./home.js";
import { MESSAGES } from "./messages.js";
import { placingView } from "./placing.js";
import { resumeAddress } from "./resume.js";
import { WORDS } from "./words.js";

learn(WORDS, MESSAGES);
start({
  title: "kletka",
  tabs: [
    ["battleship", "battleship"],
    ["adviser", "adviser"],
    ["gomoku", "gomoku"],
    ["analysis", "analysis"],
  ],
  tabAddress: resumeAddress,
  views: {
    "": homeView,
    battleship: (parameters, signal) =>
      (parameters.game ? battleView : placingView)(parameters, signal),
    adviser: adviserView,
    gomoku: engineGameView,
    analysis: analysisView,
  },
});
