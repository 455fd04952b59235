// Setting up a position on the analysis board: by hand, from a paste, or from a file.

import { button, chooser, copyButton, notice } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { PASS, pointOf } from "/static/gomoku/report/rules.js";
import { t, tc } from "/static/language.js";
import { encoded, openButton } from "/static/play/files.js";
import { call } from "/static/play/server.js";
import { listed, ruleChoosers, saveSgf, spelled } from "./position.js";

// SGF is the format that can say "these stones, and this side to move".
function setupSgf(stones, turn, size) {
  const point = (cell) => {
    const [x, y] = pointOf(cell);
    return `[${String.fromCharCode(97 + x, 97 + size - 1 - y)}]`; // its rows count from the top
  };
  const lists = stones.map((cells, side) =>
    cells.length ? `A${"BW"[side]}${cells.map(point).join("")}` : "",
  );
  return `(;GM[4]${lists.join("")}PL[${"BW"[turn]}])`;
}

export function setupPanel(analysis) {
  const { actions } = analysis;
  const [choosers, found] = [html("div.row"), html("div")];
  const pasted = html("textarea", {
    rows: 2,
    spellcheck: "false",
    placeholder: "h8 i9 g7 …",
    "aria-label": t("Paste moves, SGF, .psq or a diagram"),
  });
  const read = async (content) =>
    call("read", {
      rule: analysis.game.rule,
      size: analysis.game.size,
      content: await encoded(content),
    });
  const show = ({ rule, size, moves, given }) =>
    analysis.setGame({ rule, size, moves: listed(moves), given });

  async function arrange(cell, side, turn) {
    const stones = [0, 1].map((colour) =>
      analysis.moves.filter((move, ply) => ply % 2 === colour && move !== PASS && move !== cell),
    );
    if (side !== null && analysis.moves.indexOf(cell) % 2 !== side) stones[side].push(cell);
    // While the counts fit a game, so does the turn.
    const lead = stones[0].length - stones[1].length;
    const next = turn ?? (lead === 0 || lead === 1 ? lead : analysis.at % 2);
    show((await read(setupSgf(stones, next, analysis.game.size))).positions[0]);
  }

  const tools = [
    [t("In turn"), null],
    ...[tc("a stone", "Black"), tc("a stone", "White")].map((words, side) => [
      words,
      { pick: (cell) => arrange(cell, side), look: { next: side, isOpen: () => true } },
    ]),
    [
      t("Erase"),
      {
        pick: (cell) => arrange(cell, null),
        look: { next: null, isOpen: (cell) => analysis.moves.includes(cell) },
      },
    ],
  ];
  const press = (chosen) =>
    toolButtons.forEach((each, i) => each.setAttribute("aria-pressed", i === chosen));
  const toolButtons = tools.map(([words, tool], i) =>
    button(words, () => {
      analysis.useTool(tool && { ...tool, drop: () => press(0) });
      press(i);
    }),
  );
  press(0);

  // A link from another machine may name another port, so it can be pasted here as well.
  function load(text) {
    const link = text.match(/#\/(?:analysis|gomoku)(\?\S*)/);
    if (link) location.hash = `#/analysis${link[1]}`;
    else return open(text);
  }

  async function open(content) {
    fill(found);
    const { positions, problems } = await read(content);
    const doubts = html("div");
    const choose = (i) => {
      analysis.useTool(null);
      show(positions[i]);
      fill(
        doubts,
        [...problems, positions[i].doubt].filter(Boolean).map((words) => notice("warning", words)),
      );
    };
    const options = positions.map(({ moves }, i) => [
      i,
      `${i + 1}. ${listed(moves).slice(0, 5).join(" ")} … (${listed(moves).length})`,
    ]);
    fill(
      found,
      positions.length > 1 && html("div.row", chooser(t("Game in the file"), options, 0, choose)),
      doubts,
    );
    choose(0);
  }

  // Stones that don't fit the new rules are refused, and the choosers go back.
  async function changeRules(changes) {
    try {
      await call("position", spelled({ ...analysis.game, ...changes }));
      analysis.useTool(null);
      analysis.setGame(changes, { at: analysis.at });
    } finally {
      showRules();
    }
  }

  function showRules() {
    const [rule, size] = choosers.querySelectorAll("select");
    if (rule) [rule.value, size.value] = [analysis.game.rule, analysis.game.size];
    else fill(choosers, ruleChoosers(analysis.game, actions.handler(changeRules)));
  }

  const clear = () => {
    analysis.useTool(null);
    analysis.setGame({ moves: [], given: 0 });
  };
  analysis.addEventListener("change", showRules);
  return html(
    "div.card",
    html("h2", t("Position")),
    html(
      "div.row.segments",
      { role: "group", "aria-label": t("What picking a cell does") },
      toolButtons,
    ),
    html(
      "div.row",
      actions.button(t("Other side to move"), () =>
        analysis.at > analysis.game.given
          ? analysis.pick(PASS)
          : arrange(null, null, 1 - (analysis.at % 2)),
      ),
      actions.button(t("Clear"), clear),
    ),
    choosers,
    html("label.field.whole", html("span", t("Paste moves, SGF, .psq or a diagram")), pasted),
    html(
      "div.row",
      actions.button(t("Load"), () => load(pasted.value)),
      openButton(t("Open a file…"), null, actions.handler(open)),
      actions.button(t("Save SGF"), () => saveSgf(analysis.game)),
      copyButton(t("Copy link"), () => location.href),
    ),
    found,
  );
}
