// Battleship's pages in `kletka play`.

import { BattleshipBoard } from "/static/battleship/report/board.js";
import { answerTo, marksAfter, noMarks } from "/static/battleship/report/rules.js";
import { t } from "/static/language.js";
import { underWay } from "/static/play/against-bot.js";
import { call } from "/static/play/server.js";
import { adviserView } from "./adviser.js";
import { PLACE, battleView } from "./battle.js";
import { placingView } from "./placing.js";

// The front page's pictures.
const FIELD = [
  "..........",
  ".####...#.",
  "........#.",
  "...##...#.",
  "#.........",
  "...###..#.",
  "..........",
  "......#...",
  ".##.....##",
  "....#.....",
].join("");
const SHOTS = [0, 12, 13, 25, 33, 34, 47, 53, 54, 55, 66, 79, 62, 90, 58];
const marks = SHOTS.reduce(
  (known, cell) => marksAfter(known, cell, answerTo(FIELD, known, cell)),
  noMarks(),
);

function oddsPicture() {
  const board = new BattleshipBoard({}).show({ marks });
  call("odds", { start: marks.join(""), shots: "" }).then(
    ({ chances, shot }) => board.show({ marks, heat: chances, aim: shot }),
    () => {}, // it is only a picture
  );
  return board.element;
}

export const PAGES = [
  {
    path: "battleship",
    view: (parameters, signal) => (parameters.game ? battleView : placingView)(parameters, signal),
    underWay: () => underWay(PLACE)?.address,
    tab: () => t("Battleship"),
    card: () => ({
      title: t("Play Battleship"),
      note: t("Against a built-in bot, or a module of your own."),
      picture: new BattleshipBoard({}).show({ field: FIELD, marks, fresh: SHOTS.slice(-1) })
        .element,
    }),
  },
  {
    path: "adviser",
    view: adviserView,
    tab: () => t("Adviser"),
    card: () => ({
      title: t("Battleship adviser"),
      note: t("Exact odds for every cell, in a game on paper."),
      picture: oddsPicture(),
    }),
  },
];
