// The tree of variations as a list of moves, and the comment on the move that the board stands at.

import { singlePress } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { MoveList } from "/static/moves.js";

// Only the main line and the current one are listed whole, as a library has thousands.
const PREVIEW_MOVES = 6;

export class Variations {
  marks = () => new Map(); // by node, signs such as "??"
  #nodes = [];
  #list = new MoveList((i) => this.analysis.goToNode(this.#nodes[i]));
  #players = html("p.muted.players");

  constructor(analysis) {
    this.analysis = analysis;
    const { actions } = analysis;
    this.comment = html("textarea.comment", {
      rows: 1,
      placeholder: t("Comment"),
      "aria-label": t("Comment"),
      oninput: () => {
        analysis.setComment(this.comment.value);
        this.list();
      },
    });
    const edit = (change) => () => analysis.setTree(analysis.tree, change(analysis));
    this.promote = actions.button(
      t("Make main line"),
      edit(({ tree, node }) => (tree.makeMain(node), node)),
      ".quiet",
    );
    this.delete = actions.button(
      t("Delete from here"),
      edit(({ tree, node }) => (node.parent ? (tree.remove(node), node.parent) : node)),
      ".quiet",
    );
    singlePress(this.delete);
    this.element = html(
      "div.variations",
      this.#players,
      this.#list.element,
      this.comment,
      html("div.row", this.promote, this.delete),
    );
    analysis.addEventListener("change", () => this.list());
    analysis.addEventListener("step", () => this.#showNode());
  }

  list() {
    const { tree, path, node: current } = this.analysis;
    const [marks, onPath] = [this.marks(), new Set(path)];
    this.#nodes = [];
    const entry = (node, number) =>
      this.#list.button(
        this.#nodes.push(node) - 1,
        [
          html("small", `${number}`),
          node.move,
          marks.has(node) && html("b", ` ${marks.get(node)}`),
        ],
        { class: node.comment ? "commented" : null },
      );
    const line = (first, start, isWhole) => {
      const parts = [];
      for (let [node, number] = [first, start]; node; node = node.children[0], number++) {
        if (!isWhole && number - start === PREVIEW_MOVES) return [...parts, "…"];
        parts.push(entry(node, number));
        const [main, ...others] = node.parent.children;
        if (isWhole && node === main)
          for (const other of others)
            parts.push(html("div.variation", line(other, number, onPath.has(other))));
      }
      return parts;
    };
    fill(this.#list.element, line(tree.root.children[0], 1, true));
    this.#list.mark(this.#nodes.indexOf(current));
    const [black, white] = tree.players.map((name) => html("bdi", name || "?"));
    fill(this.#players, tree.players.some(Boolean) && [black, " – ", white]);
  }

  #showNode() {
    const { node, path } = this.analysis;
    this.#list.mark(this.#nodes.indexOf(node));
    this.comment.value = node.comment;
    const isMain = (each) => !each.parent || each.parent.children[0] === each;
    this.promote.disabled = path.slice(0, path.indexOf(node) + 1).every(isMain);
    this.delete.disabled = !node.parent;
  }
}
