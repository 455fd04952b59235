// The adviser for a game on paper. The address holds the answers so far.

import { ANSWER_WORDS, UNKNOWN, cellName } from "../battleship.js";
import { percentage } from "../board.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { Sea, fleetStrip } from "../sea.js";
import { address, remember } from "../shell.js";
import { Actions, call } from "./server.js";
import { card, tableView } from "./table.js";

export async function adviserView(parameters, signal) {
  const actions = new Actions(signal);
  let [game, odds, aim] = [{ start: "", shots: "" }, null, null];
  const isOpen = (cell) => odds.marks[cell] === UNKNOWN && odds.shot !== null;
  const sea = new Sea({ label: t("enemyField"), onPick: pick });
  const [status, count, strip] = [
    html("p.status.large", { role: "status" }),
    html("p.muted"),
    html("div"),
  ];
  const pasted = html("textarea", {
    rows: 10,
    spellcheck: "false",
    "aria-label": t("boardAsText"),
  });
  const answers = Object.entries(ANSWER_WORDS).map(([answer, key]) =>
    actions.button(
      `answer.${key}`,
      () => aim !== null && load({ ...game, shots: game.shots + cellName(aim) + answer }),
      ".primary",
    ),
  );
  const undo = actions.button("takeBack", () => load({ ...game, shots: game.shots.slice(0, -3) }));

  function pick(cell) {
    if (isOpen(cell)) aim = cell;
    draw();
  }

  function draw(blamed = []) {
    sea.show({ marks: [...odds.marks], heat: odds.chances, aim, blamed, isOpen });
    status.textContent =
      aim === null
        ? t("fleetIsSunk")
        : t(aim === odds.shot ? "shootAt" : "yourOwnShot", {
            cell: cellName(aim),
            chance: percentage(odds.chances[aim]),
          });
    count.textContent = t("fleetsAgree", { n: odds.fleets });
    fill(strip, fleetStrip(odds.marks, "lost", "shipsSunk"));
    for (const answer of answers) answer.disabled = aim === null;
    undo.disabled = !game.shots;
  }

  // An answer that no fleet agrees with changes nothing.
  async function load(next) {
    try {
      odds = await call("odds", next);
    } catch (error) {
      if (odds && next.start === game.start) draw(error.cells);
      throw error;
    }
    [game, aim] = [
      { ...next, start: next.start && !next.shots ? odds.marks : next.start },
      odds.shot,
    ];
    if (!signal.aborted) remember(address("adviser", game));
    pasted.value = odds.marks.match(/.{10}/g).join("\n");
    draw();
  }

  await actions.run(() =>
    load({ start: parameters.start ?? "", shots: parameters.shots ?? "" }).catch(async (error) => {
      await load(game);
      throw error;
    }),
  );
  const restart = actions.button("newGame", () => load({ start: "", shots: "" }));
  const useBoard = actions.button("useBoard", () => load({ start: pasted.value, shots: "" }));
  return tableView({
    title: "adviser",
    heading: "door.adviser",
    board: card(sea.element, strip),
    beside: [
      card(
        status,
        html("div.row.answers", answers),
        actions.element,
        html("p.muted", t("adviserHelp")),
        html("div.row", undo, restart),
      ),
      card(
        html("p.muted", t("oddsHelp")),
        count,
        html(
          "details",
          html("summary", t("boardAsText")),
          html("p", html("small", t("boardAsTextHelp"))),
          pasted,
          html("div.row", useBoard),
        ),
      ),
    ],
  });
}
