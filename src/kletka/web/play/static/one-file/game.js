// A game of one file against a bot. Until it ends, the server tells only what the person may know.

import { button, singlePress } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { MoveList } from "/static/moves.js";
import { rebuiltFrames } from "/static/one-file/frames.js";
import { Grids, isWide } from "/static/one-file/grids.js";
import { oneFileReplay } from "/static/one-file/replay.js";
import { Stepper } from "/static/stepper.js";
import { GameAgainstBot } from "../against-bot.js";
import { card } from "../layout.js";
import { call, pause } from "../server.js";
import { cellName, movesByName } from "./picking.js";
import { statementOf } from "./setup.js";

const LEAST_THOUGHT_MILLISECONDS = 400; // an instant reply is easy to miss
const FEW_MOVES = 24; // past this, those that a cell stands for have no button
const MOST_BUTTONS = 200; // past this, they are found by typing

// The whole game, as a spectator sees it.
function replayParts({ end, seat, bot }, signal) {
  const players = [{ bot }].toSpliced(seat, 0, { bot: t("You") });
  const [line, list] = [html("p"), new MoveList((at) => stepper.go(at))];
  const replay = oneFileReplay({ players }, end.replay, list);
  const onStep = (at) => {
    line.textContent = replay.show(at);
    list.mark(at);
  };
  const stepper = new Stepper({ onStep, pace: replay.pace, signal });
  stepper.set(0, end.replay.moves.length);
  stepper.go(Infinity);
  return { ...replay, controls: [line, stepper.element, list.element] };
}

export async function gameView(place, actions, key) {
  const game = new GameAgainstBot(place, key, actions);
  const gone = await game.load(place.name);
  if (gone) return gone;

  const { bot, title, settings } = game.state;
  const grids = new Grids({ onPick: pick });
  const [status, help] = [html("p.status.large.turn", { role: "status" }), html("p.muted")];
  const [ending, boards, rules] = [html("div"), card(grids.element), html("div")];
  const buttons = html("div.row.choices", { role: "group", "aria-label": t("Legal moves") });
  const search = html("input", { type: "search", "aria-label": t("Find a move"), oninput: draw });
  const view = html("pre", { tabindex: 0 });
  const controls = html(
    "div",
    help,
    search,
    buttons,
    html("details", html("summary", t("What a bot would be told")), view),
  );
  const layout = html(
    "div.board-layout",
    boards,
    card(
      status,
      actions.element,
      controls,
      html("div.row.last", game.resignButton, game.newGameButton),
    ),
  );
  let [chosen, shown] = [null, null]; // the cell whose moves are offered, and the state on the page

  function play(move) {
    if (!game.canMove) return;
    [chosen, search.value] = [null, ""];
    game.send("move", { move, turn: game.state.turn });
    draw();
  }

  function pick(name) {
    const moves = movesByName(game.state.moves).get(name) ?? [];
    if (moves.length === 1) return play(moves[0]);
    chosen = name === chosen ? null : name;
    draw();
    if (chosen) buttons.querySelector("button")?.focus();
  }

  function draw() {
    const { moves, isYourTurn } = game.state;
    const [frame] = rebuiltFrames([game.state.grids]);
    const [byName, onBoard] = [movesByName(moves), new Set()];
    const nameAt = (grid, r, c) => {
      const name = cellName(byName, grid, r, c);
      byName.get(name)?.forEach((move) => onBoard.add(move));
      return game.canMove ? name : null;
    };
    grids.show(frame, { nameAt, chosen });
    layout.classList.toggle("wide", isWide(frame));
    status.textContent = isYourTurn ? t("Your move") : t("{bot} is thinking…", { bot });
    help.textContent = onBoard.size && !chosen ? t("Pick a cell on the board.") : "";
    const offered =
      byName.get(chosen) ?? moves.filter((move) => moves.length <= FEW_MOVES || !onBoard.has(move));
    view.textContent = game.state.view;
    search.hidden = offered.length <= MOST_BUTTONS;
    const found = offered.filter((move) => move.toLowerCase().includes(search.value.toLowerCase()));
    const hadFocus =
      buttons.contains(document.activeElement) || document.activeElement === document.body;
    fill(
      buttons,
      found.slice(0, MOST_BUTTONS).map((move) => singlePress(button(move, () => play(move)))),
    );
    if (hadFocus && !onBoard.size) buttons.firstChild?.focus({ preventScroll: true });
  }

  function drawEnd() {
    const { end } = game.state;
    const replay = replayParts(game.state, actions.signal);
    status.textContent = game.resultWords();
    const hasResigned = end.reason === "resigned";
    if (end.detail || end.output || hasResigned)
      fill(ending, game.endNotice(hasResigned ? t("You resigned.") : game.resultWords()));
    fill(boards, replay.boards);
    fill(controls, replay.controls);
    layout.classList.toggle("wide", replay.isWide);
    game.resignButton.hidden = true;
    game.newGameButton.classList.add("primary");
  }

  game.follow(async () => {
    const { state } = game;
    if (!state.end) draw();
    else if (!shown?.end) drawEnd();
    const isBotsTurn = shown?.isYourTurn && !state.isYourTurn && !state.end;
    shown = state;
    if (isBotsTurn && !matchMedia("(prefers-reduced-motion)").matches)
      await pause(LEAST_THOUGHT_MILLISECONDS);
  });
  call(`${place.prefix}rules`, { settings }).then(
    (answer) => fill(rules, statementOf(answer)),
    (error) => fill(rules, html("p", error.message)),
  );
  const order = game.state.seat ? t("you are the second player") : t("you are the first player");
  return {
    title,
    content: [
      html("h1", title),
      html("p.lead", `${t("You against {bot}", { bot })} · ${order}`),
      ending,
      layout,
      html("details.card.rules", html("summary", t("Rules")), rules),
    ],
  };
}
