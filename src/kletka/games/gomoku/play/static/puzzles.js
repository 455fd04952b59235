// Puzzles: the side to move has a forced win. The solver judges each move, so any that wins counts.

import { button, notice } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { GomokuBoard } from "/static/gomoku/report/board.js";
import { COLOURS } from "/static/gomoku/report/rules.js";
import { t } from "/static/language.js";
import { encoded, openButton } from "/static/play/files.js";
import { boardLayout, card } from "/static/play/layout.js";
import { Actions, call } from "/static/play/server.js";
import { address, remember, whole } from "/static/shell.js";
import {
  addressedPosition,
  emptyPosition,
  forbiddenWords,
  listed,
  requireAllowed,
  spelled,
} from "./position.js";
import { Searches } from "./searches.js";

const [LEAST_SECONDS, MOST_SECONDS] = [3, 3600];
const TIME_FACTOR = 4; // to judge a move takes longer than to find one: every defence needs an answer

const searches = new Searches("judge", { limit: 1 });

// `seconds` is the time in which their wins were found.
export function puzzlesAddress(puzzles, seconds = 0) {
  const set = puzzles.map(({ rule, size, moves }) => [rule, size, moves].join(".")).join("_");
  const needed = Math.ceil(TIME_FACTOR * seconds);
  return address("puzzles", { seconds: needed > LEAST_SECONDS ? needed : null, set });
}

function sourcesCard(actions) {
  async function open(file) {
    const { rule, size } = emptyPosition({});
    const { positions, problems } = await call("read", {
      rule,
      size,
      content: await encoded(file),
    });
    // In a file of problems, the moves that follow a set-up are its solution.
    const href = puzzlesAddress(
      positions.map(({ moves, given, ...rules }) =>
        spelled({ ...rules, moves: listed(moves) }, given || undefined),
      ),
    );
    if (!problems.length) location.hash = href;
    const rest = html("a", { href }, t("Solve the others"));
    fill(warnings, problems.length > 0 && notice("warning", problems.join("; "), ". ", rest));
  }

  const warnings = html("div");
  return card(
    html(
      "p",
      t("Review a game on the analysis board, and its missed wins become puzzles."),
      " ",
      t("Or open a file of positions, such as this command writes:"),
    ),
    html("pre.command", "kletka gomoku review games.sgf --puzzles puzzles.sgf"),
    html("div.row", openButton(t("Open a file…"), null, actions.handler(open))),
    warnings,
  );
}

export async function puzzlesView(parameters, signal) {
  const actions = new Actions(signal);
  const title = t("Gomoku puzzles");
  const set = parameters.set?.split("_") ?? [];
  const number = whole(parameters.n, 1, set.length, 1);
  const [rule, size, start] = set[number - 1]?.split(".") ?? [];
  const puzzle =
    set.length > 0 &&
    (await addressedPosition({ rule, size, moves: start }).catch((error) => actions.refuse(error)));
  if (!puzzle)
    return {
      title,
      content: [html("h1", title), html("div.narrow", actions.element, sourcesCard(actions))],
    };

  const seconds = whole(parameters.seconds, 1, MOST_SECONDS, LEAST_SECONDS);
  const [given, you] = [puzzle.moves.length, COLOURS[puzzle.moves.length % 2]];
  const here = (more) => address("puzzles", { ...parameters, n: number, played: null, ...more });
  let [moves, facts, isBusy] = [puzzle.moves, null, false];
  const isOpen = (cell) => !isBusy && !facts.isOver && !moves.includes(cell);
  const board = new GomokuBoard({
    size: puzzle.size,
    onPick: (cell) => isOpen(cell) && actions.run(() => attempt(cell, seconds)),
  });
  const [status, verdict] = [html("p.status.large"), html("div")];
  const solution = actions.button(t("Show a winning line"), showLine);
  const analyse = html("a.button", t("Analyse this position"));
  const neighbour = (words, n) =>
    n >= 1 && n <= set.length && html("a.button", { href: here({ n }) }, words);
  signal.addEventListener("abort", () => searches.stop());
  searches.addEventListener("refusal", ({ detail }) => actions.refuse(detail), { signal });

  function draw(look = {}, words = null) {
    board.show({
      moves,
      rule: puzzle.rule,
      given,
      forbidden: forbiddenWords(facts),
      isOpen,
      ...look,
    });
    const task = you === "black" ? t("Black to move and win") : t("White to move and win");
    const isSolved = facts.winner === you && moves.length > given;
    fill(status, isSolved ? t("Solved!") : facts.isOver ? t("This game is over") : task);
    fill(verdict, words);
    solution.disabled = facts.isOver;
    analyse.href = address("analysis", spelled({ ...puzzle, moves }));
  }

  async function reach(line, words) {
    facts = await call("position", spelled({ ...puzzle, moves: line }));
    moves = line;
    if (signal.aborted) return;
    remember(here({ played: moves.slice(given).join("") }));
    draw({}, !facts.isOver && words);
  }

  // Null if the server refused.
  async function judged(line, time) {
    isBusy = true;
    draw({ moves: line }, html("p.muted", t("Searching…")));
    const fields = { ...spelled({ ...puzzle, moves: line }), milliseconds: 1000 * time };
    const result = await searches.start(fields).done;
    isBusy = false;
    draw();
    return result;
  }

  async function attempt(cell, time) {
    if (!isOpen(cell)) return;
    requireAllowed(facts, cell);
    const result = await judged([...moves, cell], time);
    if (!result) return;
    const { winner, isDraw, line } = result;
    if (winner === you) {
      const words = t("{cell} wins by force. The defence is {reply}; go on to five.", {
        cell,
        reply: line[0],
      });
      return reach([...moves, cell, ...line.slice(0, 1)], notice("success", words));
    }
    const longer = () => attempt(cell, Math.min(TIME_FACTOR * time, MOST_SECONDS));
    const words = winner
      ? t("After {cell} the other side wins by force.", { cell })
      : isDraw
        ? t("After {cell} neither side can force five.", { cell })
        : [
            t("After {cell} no win was found in {n}\u00a0s.", { cell, n: time }),
            " ",
            actions.button(t("Search longer"), longer, ".move"),
          ];
    draw({ blamed: [cell] }, notice("warning", words));
  }

  async function showLine() {
    const result = await judged(moves, TIME_FACTOR * seconds);
    if (result?.winner === you) draw({ line: result.line }, html("p.line", result.line.join(" ")));
    else if (result) draw({}, notice("warning", t("No win was found in this position.")));
  }

  // The person's moves and the defences come in pairs, but for a last one that makes five.
  const played = [...puzzle.moves, ...listed(parameters.played ?? "")];
  await reach(played).catch(() => null);
  if (!facts || (!facts.isOver && (moves.length - given) % 2)) await reach(puzzle.moves);
  const again = button(t("Start again"), () => {
    searches.stop();
    actions.run(() => reach(puzzle.moves));
  });
  return boardLayout({
    title,
    heading: t("Puzzle {number} of {total}", { number, total: set.length }),
    board: card(board.element),
    beside: [
      card(
        html("div", { role: "status" }, status, verdict),
        html("p.muted", t("Any move that wins by force counts.")),
        actions.element,
        html("div.row", solution, again, analyse),
        set.length > 1 &&
          html(
            "div.row.last",
            neighbour(t("Previous puzzle"), number - 1),
            neighbour(t("Next puzzle"), number + 1),
          ),
      ),
      sourcesCard(actions),
    ],
  });
}
