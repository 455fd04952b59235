// The front page: four things to do, each with a picture.

import { answerTo, marksAfter, noMarks } from "../battleship.js";
import { html } from "../dom.js";
import { Goban } from "../goban.js";
import { t } from "../language.js";
import { Sea } from "../sea.js";
import { resumeAddress } from "./resume.js";
import { call } from "./server.js";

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
const GAME = "e5 f6 e6 e4 d5 f5 f4 g3 c4 f7 f8 d7 c5 b5 c6 c3 c7 g6 c8".split(" ");

export async function homeView() {
  const marks = SHOTS.reduce(
    (known, cell) => marksAfter(known, cell, answerTo(FIELD, known, cell)),
    noMarks(),
  );
  const card = (path, board) =>
    html(
      "a.card.door",
      { href: resumeAddress(path) },
      html("div", { "aria-hidden": "true" }, board.element),
      html("h2", t(`door.${path}`)),
      html("p.muted", t(`door.${path}.note`)),
    );
  const odds = new Sea({}).show({ marks });
  call("odds", { start: marks.join(""), shots: "" }).then(
    ({ chances, shot }) => odds.show({ marks, heat: chances, aim: shot }),
    () => {}, // it is only a picture
  );
  return {
    content: [
      html("h1", t("homeTitle")),
      html("p.lead", t("homeLead")),
      html(
        "div.cards.doors",
        card("battleship", new Sea({}).show({ field: FIELD, marks, fresh: SHOTS.slice(-1) })),
        card("adviser", odds),
        card("gomoku", new Goban({ size: 10 }).show({ moves: GAME, rule: "freestyle" })),
        card(
          "analysis",
          new Goban({ size: 10 }).show({
            moves: GAME.slice(0, 14),
            numbered: false,
            line: GAME.slice(14),
          }),
        ),
      ),
    ],
  };
}
