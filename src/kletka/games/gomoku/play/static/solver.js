// Solving the position on the board. A search and its proof stay with their position.

import { button, notice } from "/static/controls.js";
import { html } from "/static/dom.js";
import { t, tn } from "/static/language.js";
import { save } from "/static/play/files.js";
import { call } from "/static/play/server.js";
import { address } from "/static/shell.js";
import { listed } from "./position.js";
import { SearchPanel } from "./search-panel.js";
import { Searches, isAbout } from "./searches.js";

const searches = new Searches("solve", { limit: 6, outlastsReload: true }); // as on the server

const winnersMoves = (plies) => Math.ceil(plies / 2);

// The latest search of a position, but one that proves nothing doesn't hide an earlier proof.
function searchOf(position) {
  const all = searches.list.filter((search) => isAbout(search, position));
  return all.find(({ result }) => result?.winner || result?.isDraw) ?? all[0];
}

function progressOf({ progress, fields }) {
  if (!progress) return { share: 0, words: t("Searching…") };
  const { seconds, nodes, found, ruled_out: ruledOut } = progress;
  const words = [
    tn("{seconds} s, {n} position.", "{seconds} s, {n} positions.", nodes, {
      seconds: Math.floor(seconds),
    }),
    " ",
    found
      ? tn(
          "A win in {n} move is proved; looking for a shorter one.",
          "A win in {n} moves is proved; looking for a shorter one.",
          winnersMoves(found),
        )
      : tn("No forced win within {n} ply.", "No forced win within {n} plies.", ruledOut),
  ];
  return { share: (1000 * seconds) / fields.milliseconds, words };
}

function winWords({ winner, plies: count, isShortest }) {
  const [n, plies] = [winnersMoves(count), tn("{n} ply", "{n} plies", count)];
  return [
    html("b", winner === "black" ? t("Black wins") : t("White wins")),
    " ",
    isShortest
      ? tn(
          "in {n} move ({plies}), and no sooner against the best defence.",
          "in {n} moves ({plies}), and no sooner against the best defence.",
          n,
          { plies },
        )
      : tn(
          "in at most {n} move ({plies}), whatever the defence.",
          "in at most {n} moves ({plies}), whatever the defence.",
          n,
          { plies },
        ),
  ];
}

export class Solver {
  #panel = new SearchPanel(searches);
  element = this.#panel.element;

  constructor(analysis) {
    this.analysis = analysis;
    const { signal } = analysis;
    analysis.layers.push(() => {
      const line = searchOf(analysis.position)?.result?.line;
      return line && { line, numbered: false, best: [] };
    });
    analysis.addEventListener("step", () => this.#show());
    searches.addEventListener("update", () => analysis.game && (this.#show(), analysis.draw()), {
      signal,
    });
    searches.addEventListener("refusal", ({ detail }) => analysis.actions.refuse(detail), {
      signal,
    });
  }

  solve(seconds) {
    const { analysis } = this;
    analysis.useTool(null);
    analysis.stepper.pause();
    const fields = { ...analysis.position, milliseconds: 1000 * seconds };
    const same = searches.about(fields);
    if (!same || same.result || same.isStopped)
      searches.start({ ...fields, given: analysis.game.given });
  }

  #show() {
    const [latest] = searches.list;
    const { position } = this.analysis;
    const here = searchOf(position);
    const elsewhere = latest && !isAbout(latest, position) && (!here || !latest.result) && latest;
    this.#panel.show(
      latest && !latest.result ? progressOf(latest) : null,
      [here?.result, elsewhere, elsewhere?.result],
      () => [elsewhere && this.#linkTo(elsewhere), here?.result && this.#findings(here)],
    );
  }

  #linkTo({ fields, result }) {
    const go = () => this.analysis.goTo({ ...fields, moves: listed(fields.moves) });
    return html(
      "p.muted",
      result ? t("The last search was of another position.") : t("It is solving another position."),
      " ",
      button(t("Go there"), go, ".move"),
    );
  }

  #findings({ result, key }) {
    if (!result.winner)
      return notice(
        "",
        result.isDraw
          ? t("Proved: neither side can force five.")
          : tn(
              "Nothing is proved yet. Neither side can force five within {n} ply.",
              "Nothing is proved yet. Neither side can force five within {n} plies.",
              result.plies,
            ),
      );
    const saveProof = async () => save("proof.txt", (await call("proof", { search: key })).text);
    return [
      notice("success", html("p", winWords(result)), html("p.line", result.line.join(" "))),
      html(
        "div.row",
        html(
          "a.button.primary",
          { href: address("proof", { search: key }) },
          t("Walk through the proof"),
        ),
        this.analysis.actions.button(t("Save the proof"), saveProof),
      ),
    ];
  }
}
