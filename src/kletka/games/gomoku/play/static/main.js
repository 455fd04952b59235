// Gomoku's pages in `kletka play`.

import { GomokuBoard } from "/static/gomoku/report/board.js";
import { t } from "/static/language.js";
import { address } from "/static/shell.js";
import { analysisView } from "./analysis.js";
import { engineGameView } from "./engine-game.js";
import { proofView } from "./proof.js";
import { puzzlesView } from "./puzzles.js";

// The front page's pictures.
const GAME = "e5 f6 e6 e4 d5 f5 f4 g3 c4 f7 f8 d7 c5 b5 c6 c3 c7 g6 c8".split(" ");
const picture = (shown) => new GomokuBoard({ size: 10 }).show(shown).element;

export const PAGES = [
  {
    path: "gomoku",
    view: engineGameView,
    tab: () => t("Gomoku"),
    card: () => ({
      title: t("Play Gomoku"),
      note: t("Five in a row against the engine: six levels, three rules, and Swap2."),
      picture: picture({ moves: GAME, rule: "freestyle" }),
    }),
  },
  {
    path: "analysis",
    view: analysisView,
    tab: () => t("Analysis"),
    card: () => ({
      title: t("Gomoku analysis"),
      note: t("See the best moves, solve a position, or review a game."),
      picture: picture({ moves: GAME.slice(0, 14), numbered: false, line: GAME.slice(14) }),
    }),
  },
  {
    path: "proof",
    view: proofView,
    cards: () => ({
      href: address("proof"),
      title: t("Black wins: the proof"),
      note: t("Try any defence against the proof that the first player wins Gomoku."),
      picture: picture({ moves: GAME.slice(0, 3), dots: "d4 d6 e4 e7 e8 f5 f7 g5".split(" ") }),
    }),
  },
  {
    path: "puzzles",
    view: puzzlesView,
    card: () => ({
      title: t("Gomoku puzzles"),
      note: t("Find the wins that were missed in your games."),
      picture: picture({ moves: GAME.slice(0, 14), numbered: false, hints: { [GAME[14]]: "?" } }),
    }),
  },
];
