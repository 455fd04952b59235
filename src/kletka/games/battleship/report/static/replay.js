// A Battleship game's two fields, at any shot.

import {
  ANSWER_WORDS,
  answerTo,
  cellName,
  cellNamed,
  isKnownWater,
  marksAfter,
  noMarks,
} from "./rules.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { BattleshipBoard, fleetStrip, legend } from "./board.js";

// Each shot, with the marks on both fields after it.
function playThrough({ fields, moves }) {
  let [side, marks] = [0, [noMarks(), noMarks()]];
  return moves.map((cell) => {
    const target = 1 - side;
    const answer = answerTo(fields[target], marks[target], cell);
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
    const title = t(isWasted ? "wastedShot" : ANSWER_WORDS[answer]);
    const sign = isWasted ? "?" : { w: "×", k: "†" }[answer];
    turns.at(-1).append(
      list.button(i + 1, [cellName(cell), sign], {
        title,
        class: isWasted ? "wasted" : ANSWER_WORDS[answer],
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
  const captions = game.players.map((row) => t("fleetOf", { bot: row.bot }));
  const boards = captions.map((label) => new BattleshipBoard({ label }));
  const strips = boards.map(() => html("div"));
  const repeated = game.reason === "move" && game.detail.match(/: shot \d+ repeats ([a-j]\d) /);
  listShots(game, shots, list);

  function show(at) {
    const shot = shots[at - 1];
    boards.forEach((board, side) => {
      const marks = shot?.marks[side] ?? noMarks();
      const isRepeated = repeated && at === shots.length && side === game.result;
      board.show({
        field: replay.fields[side] ?? "",
        marks,
        fresh: shot?.side === 1 - side ? [shot.cell] : [],
        blamed: isRepeated ? [cellNamed(repeated[1])] : replay.blamed?.[side],
      });
      fill(
        strips[side],
        replay.fields[side]
          ? shots.length > 0 && fleetStrip(marks, "lost", "shipsSunk")
          : html("p.legend", t("noFleet")),
      );
    });
    if (!shot) return t(shots.length ? "beforeShots" : "noShots");
    const answer = t(shot.isWasted ? "wastedShot" : ANSWER_WORDS[shot.answer]);
    return `${game.players[shot.side].bot}: ${cellName(shot.cell)} — ${answer}`;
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
    beside: shots.length > 0 && html("small", t("shotSigns")),
  };
}
