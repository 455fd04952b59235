"""A game's tree of variations, on its way to the page and back.

The page has it as `players` and a flat list of `nodes`, since a game is deeper than JSON may nest.
The first node is the set-up position. Each other has a `move` and the index of its `parent`, which
comes before it. Any may have a `comment`, and `properties` that the page only keeps for SGF.
"""

from collections import deque
from typing import Any

from kletka.errors import InputError
from kletka.games.gomoku.formats import sgf
from kletka.games.gomoku.formats.movelist import name_of, read_move
from kletka.games.gomoku.formats.tree import GameTree, Node
from kletka.games.gomoku.position import Position
from kletka.translation import gettext
from kletka.web.play.call import Answer, MalformedCallError

PLY_LIMIT = 1000  # room for a full board that was set up with passes
NODE_LIMIT = 50_000

_SETUP = {"AB", "AW", "PL"}
_UNPLAYABLE = {"AB", "AW", "AE", "B", "W"}  # a move stays a property if it wasn't understood


def tree_for_page(tree: GameTree, start: Position) -> tuple[Answer, list[str]]:
    """With words on what was left out. `start` has the main line's set-up stones."""
    nodes: list[Answer] = [{}]
    index_of: dict[tuple[int, str], int] = {}
    has_unplayable = False
    # The main line goes first and the rest by depth, so that the limit cuts off the deepest.
    waiting = deque([(tree.root, 0, start, True)])
    while waiting and len(nodes) <= NODE_LIMIT:
        node, index, before, is_main = waiting.popleft()
        if is_main and waiting and node.properties.keys() & {"AB", "AW"}:
            has_unplayable = True  # they branched off before these stones were set
            waiting.clear()
        position = _after(node, before)
        if position is None or (not is_main and node.properties.keys() & _UNPLAYABLE):
            has_unplayable = True
            continue
        if node.colour is not None:
            parent, move = index, name_of(node.move)
            if (index := index_of.setdefault((parent, move), len(nodes))) == len(nodes):
                nodes.append({"parent": parent, "move": move})
        _add_notes(node, nodes[index])
        if is_main and node.children:
            waiting.appendleft((node.children[0], index, position, True))
        others = node.children[1:] if is_main else node.children
        waiting.extend((child, index, position, False) for child in others)
    losses = []
    if has_unplayable:
        losses.append(gettext("variations that can’t be played on this board are left out"))
    if waiting:
        cut = gettext("only the first {limit} moves of the variations are kept")
        losses.append(cut.format(limit=NODE_LIMIT))
    return {"players": tree.players, "nodes": nodes}, losses


def _after(node: Node, before: Position) -> Position | None:
    if node.colour is None:
        return before
    if node.colour is not before.turn or len(before.moves) >= PLY_LIMIT:
        return None
    position = before.copy()
    try:
        position.push(node.move)
    except InputError:
        return None
    return position


def _add_notes(node: Node, shown: Answer) -> None:
    """Several nodes of SGF may be one position."""
    if node.comment:
        shown["comment"] = "\n".join(filter(None, [shown.get("comment"), node.comment]))
    for name, values in node.properties.items():
        if name not in _SETUP:
            shown.setdefault("properties", {}).setdefault(name, []).extend(values)


def tree_from_page(sent: dict[str, Any], start: Position) -> GameTree:
    match sent:
        case {"players": [str(black), str(white)], "nodes": [root, *others]}:
            tree = GameTree(start.size, start.rule, (black, white), _noted(root))
        case _:
            raise MalformedCallError("a tree needs two players and a root")
    tree.root.properties = sgf.setup_properties(start.moves, start.size) | tree.root.properties
    nodes = [tree.root]
    for entry in others:
        match entry:
            case {"parent": int(index), "move": str(move)} if 0 <= index < len(nodes):
                node, last = nodes[index].add(_noted(entry)), nodes[index].colour
                node.colour, node.move = last.other if last else start.turn, read_move(move)
                nodes.append(node)
            case _:
                raise MalformedCallError("a node needs a move, and a parent before it")
    return tree


def _noted(entry: object) -> Node:
    match {"comment": "", "properties": {}} | entry if isinstance(entry, dict) else None:
        case {"comment": str(comment), "properties": dict(properties)} if all(
            isinstance(values, list) and all(isinstance(value, str) for value in values)
            for values in properties.values()
        ):
            return Node(comment=comment, properties=properties)
    raise MalformedCallError("a node's comment and properties must be text")


def sgf_of(tree: GameTree) -> str:
    nodes = [tree.root]
    for node in nodes:
        if node.move and not (min(node.move) >= 0 and max(node.move) < tree.size):
            raise MalformedCallError("a move is off the board")
        nodes += node.children
    return sgf.write(tree)
