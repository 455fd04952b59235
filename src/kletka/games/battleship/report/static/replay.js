// A Battleship game's two fields, at any shot.

import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { BattleshipBoard, answerWords, fleetStrip, legend } from "./board.js";
import { CELLS, answerTo, cellName, isKnownWater, marksAfter, noMarks } from "./rules.js";

const shotWords = ({ answer, isWasted }) =>
  isWasted ? t("wasted: it was surely water") : answerWords(answer);

// Each shot, with the marks on both fields after it. `answers` stand in for a hidden fleet.
function playThrough({ fields, moves, answers }) {
  let [side, marks] = [0, [noMarks(), noMarks()]];
  return moves.map((cell, i) => {
    const target = 1 - side;
    const answer = answers?.[i] ?? answerTo(fields[target], marks[target], cell);
    const isWasted = answer === "p" && isKnownWater(marks[target], cell);
    marks = marks.with(target, marksAfter(marks[target], cell, answer));
    const shot = { side, cell, answer, isWasted, marks };
    if (answer === "p") side = target;
    return shot;
  });
}

// Two columns, a line for each turn.
function listShots(game, shots, list) {
  const turns = [];
  shots.forEach(({ side, cell, answer, isWasted }, i) => {
    if (side !== shots[i - 1]?.side) turns.push(html("div"));
    const title = shotWords({ answer, isWasted });
    const sign = isWasted ? "?" : { w: "×", k: "†" }[answer];
    turns.at(-1).append(
      list.button(i + 1, [cellName(cell), sign], {
        title,
        class: isWasted ? "wasted" : answer !== "p" && "on-target",
      }),
    );
  });
  list.element.classList.add("volleys");
  fill(
    list.element,
    game.players.map((row) => html("b", html("bdi", row.bot))),
    turns,
  );
}

export function battleshipReplay(game, replay, list) {
  const shots = playThrough(replay);
  const captions = game.players.map((row) => t("{bot}’s fleet", { bot: row.bot }));
  const boards = captions.map((label) => new BattleshipBoard({ label }));
  const strips = boards.map(() => html("div"));
  // On each field, the cell that a faulty shot named.
  const faulty = [1, 0].map((shooter) =>
    CELLS.filter((cell) => shots.length && cellName(cell) === game.faults[shooter]?.cell),
  );
  listShots(game, shots, list);

  function show(at) {
    const shot = shots[at - 1];
    boards.forEach((board, side) => {
      const marks = shot?.marks[side] ?? noMarks();
      board.show({
        field: replay.fields[side] ?? "",
        marks,
        fresh: shot?.side === 1 - side ? [shot.cell] : [],
        blamed: replay.blamed?.[side] ?? (at === shots.length ? faulty[side] : []),
      });
      fill(
        strips[side],
        replay.fields[side] || side === replay.hidden
          ? shots.length > 0 && fleetStrip(marks)
          : html("p.legend", t("It never placed a fleet.")),
      );
    });
    if (!shot) return shots.length ? t("Before the first shot") : t("No shot was fired");
    return `${game.players[shot.side].bot}: ${cellName(shot.cell)} — ${shotWords(shot)}`;
  }

  const figures = boards.map((board, side) =>
    html("figure", html("figcaption", captions[side]), board.element, strips[side]),
  );
  return {
    isWide: true,
    pace: 450,
    show,
    boards: html("div.boards", figures),
    below: legend(),
    beside: shots.length > 0 && html("small", t("× wounded, † sunk, ? wasted")),
  };
}
