// A walk through a proof: the person defends, and the proof answers. Without `search` in the
// address it is the shipped proof that black wins; with it, the one that Solve found.

import { notice } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { GomokuBoard } from "/static/gomoku/report/board.js";
import { t, tc, tn } from "/static/language.js";
import { boardLayout, card } from "/static/play/layout.js";
import { resumeAddress } from "/static/play/resume.js";
import { Actions, Refusal, call } from "/static/play/server.js";
import { address, remember } from "/static/shell.js";
import { STRONGEST, forbiddenWords, listed, requireAllowed, stateWords } from "./position.js";

function aboutShippedProof({ plies, steps }) {
  return card(
    html(
      "p",
      t(
        "In freestyle on 15×15, black starts on h8 and makes five within {plies} plies, whatever white does.",
        { plies },
      ),
      " ",
      tn("The proof has {n} step.", "The proof has {n} steps.", steps),
    ),
    html("p.muted", t("Its wins aren’t always the shortest. This command checks all of it:")),
    html("pre.command", "kletka gomoku verify builtin:perfect"),
  );
}

export async function proofView({ search = "", defences: typed = "" }, signal) {
  const actions = new Actions(signal);
  const title = search ? t("The proof") : t("Black wins: the proof");
  const backLink = html(
    "a.button",
    { href: resumeAddress({ path: "analysis" }) },
    t("Back to the analysis"),
  );
  const ask = (defences) => call("walk", { search, defences });
  let reached;
  try {
    reached = await ask(typed).catch((error) => actions.refuse(error) ?? ask(""));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { title, content: [html("h1", title), actions.element, backLink] };
  }
  const { rule, size, given } = reached;
  const board = new GomokuBoard({ size, onPick: actions.handler(defend) });
  const [status, help] = [html("p.status.large"), html("div")];
  const isOpen = (cell) => !reached.facts.isOver && !listed(reached.facts.moves).includes(cell);
  const suggested = actions.button("", defendAsSuggested, ".primary");
  const takeBack = actions.button(tc("a move", "Take back"), () =>
    reach(reached.played.slice(0, -1)),
  );
  const again = actions.button(t("Start again"), () => reach([]));
  const analyse = html("a.button", t("Analyse this position"));

  async function reach(defences) {
    reached = await ask(defences.join(""));
    if (!signal.aborted) draw();
  }

  async function defend(cell) {
    if (!isOpen(cell)) return;
    requireAllowed(reached.facts, cell);
    await reach([...reached.played, cell]);
  }

  // A large proof doesn't say which defence lasts longest, so there the engine picks one.
  async function defendAsSuggested() {
    if (reached.facts.isOver) return;
    const position = { rule, size, moves: reached.facts.moves, level: STRONGEST };
    await defend(reached.toughest ?? (await call("engine", position)).move);
  }

  function draw() {
    const { facts, defences, otherwise, within, played, hasLengths } = reached;
    const moves = listed(facts.moves);
    remember(address("proof", { search, defences: played.join("") }));
    const marks = hasLengths ? { hints: defences } : { dots: Object.keys(defences) };
    board.show({ moves, rule, given, forbidden: forbiddenWords(facts), isOpen, ...marks });
    fill(status, stateWords(facts, moves.length));
    const notes = [
      Object.keys(defences).length > 0 &&
        (hasLengths
          ? t("A marked cell shows how many more moves the win takes after it, at most.")
          : t("A cell with a dot has an answer of its own. All others get the same one.")),
      hasLengths
        ? otherwise &&
          tn(
            "An unmarked cell loses within {n} move.",
            "An unmarked cell loses within {n} moves.",
            otherwise,
          )
        : tn(
            "Any defence loses within {n} more move.",
            "Any defence loses within {n} more moves.",
            within,
          ),
    ];
    fill(
      help,
      facts.isOver
        ? notice("", t("This defence has lost. Take it back to try another."))
        : [
            html("p", t("You defend. Play anywhere, and the proof answers.")),
            html("p.muted", notes.filter(Boolean).join(" ")),
          ],
    );
    suggested.textContent = hasLengths ? t("Toughest defence") : t("Engine’s defence");
    suggested.disabled = facts.isOver;
    takeBack.disabled = again.disabled = !played.length;
    analyse.href = address("analysis", { rule, size, moves: facts.moves });
  }

  if (!signal.aborted) draw();
  return boardLayout({
    title,
    heading: title,
    board: card(board.element),
    beside: [
      card(
        html("div", { role: "status" }, status, help),
        actions.element,
        html("div.row", suggested, takeBack),
        html("div.row", again, search ? backLink : analyse),
      ),
      !search && aboutShippedProof(reached),
    ],
  });
}
