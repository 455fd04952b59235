// Setting up a position on the analysis board: by hand, from a paste, or from a file.

import { button, chooser, copyButton, notice } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { PASS, pointOf } from "/static/gomoku/report/rules.js";
import { t, tc } from "/static/language.js";
import { encoded, openButton } from "/static/play/files.js";
import { call } from "/static/play/server.js";
import { GameTree } from "./game-tree.js";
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
  const [choosers, found, warnings] = [html("div.row"), html("div"), html("div")];
  const warn = (doubts) =>
    fill(
      warnings,
      doubts.map((words) => notice("warning", words)),
    );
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

  function show({ rule, size, moves: spelling, given, tree }) {
    const moves = listed(spelling);
    analysis.setTree(
      tree
        ? new GameTree({ rule, size, setup: moves.slice(0, given), ...tree })
        : GameTree.ofLine({ rule, size, moves, given }),
    );
  }

  // Takes a changed copy of the tree, and the moves to stand at. If those can't be played, the change
  // is refused; other lines that can't are left out.
  async function adopt(changed, played, at = changed.setup.length + played.length) {
    const moves = [...changed.setup, ...played];
    await call("position", spelled({ ...changed, moves }));
    const { tree: left, doubts } = await call("playable", changed.forServer());
    const tree = new GameTree({ ...changed.toJSON(), ...left });
    analysis.setTree(tree, tree.add(moves), at);
    warn(doubts);
  }

  // Puts a stone of `side` on a cell, or none. A game stays a game: a move whose stone is taken away
  // becomes a pass, and a new stone joins the set-up.
  async function arrange(cell, side, turn) {
    const { given, size } = analysis.game;
    const [ply, played] = [analysis.moves.indexOf(cell), analysis.moves.slice(given)];
    const tree = new GameTree(analysis.tree.toJSON());
    if (ply >= given) {
      const node = tree.find(analysis.moves.slice(0, ply + 1));
      if (node.children.length) node.move = played[ply - given] = PASS;
      else (tree.remove(node), played.pop());
    }
    const stones = [0, 1].map((colour) =>
      tree.setup.filter((move, i) => i % 2 === colour && move !== PASS && move !== cell),
    );
    if (side !== null && ply % 2 !== side) stones[side].push(cell);
    // While the counts fit a game, so does the turn, unless moves follow.
    const lead = stones[0].length - stones[1].length;
    const isFree = !analysis.tree.root.children.length && (lead === 0 || lead === 1);
    const next = turn ?? (isFree ? lead : given % 2);
    tree.setup = listed((await read(setupSgf(stones, next, size))).positions[0].moves);
    await adopt(tree, played);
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
    warn([]);
    const { positions, problems } = await read(content);
    const choose = (i) => {
      analysis.useTool(null);
      show(positions[i]);
      warn([...problems, ...positions[i].doubts]);
    };
    const options = positions.map(({ moves }, i) => [
      i,
      `${i + 1}. ${listed(moves).slice(0, 5).join(" ")} … (${listed(moves).length})`,
    ]);
    fill(
      found,
      positions.length > 1 && html("div.row", chooser(t("Game in the file"), options, 0, choose)),
    );
    choose(0);
  }

  // Stones that don't fit the new rules are refused, and the choosers go back.
  async function changeRules(changes) {
    try {
      const { tree, game, at } = analysis;
      analysis.useTool(null);
      await adopt(new GameTree({ ...tree.toJSON(), ...changes }), game.moves.slice(game.given), at);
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
    analysis.setTree(GameTree.ofLine({ ...analysis.game, moves: [] }));
    warn([]);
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
        analysis.tree.root.children.length
          ? analysis.play(PASS)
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
      actions.button(t("Save SGF"), () => saveSgf(analysis.tree)),
      copyButton(t("Copy link"), () => new URL(analysis.lineAddress(), location).href),
    ),
    found,
    warnings,
  );
}
