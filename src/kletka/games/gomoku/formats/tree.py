"""A game with its variations, comments and players."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from kletka.games.gomoku.rules import Cell, Colour

NODE_LIMIT = 1_000_000


@dataclass(slots=True, eq=False, repr=False)  # both would recurse as deep as the game is long
class Node:
    """A move, or with no `colour` only a place for a comment, as the root usually is."""

    colour: Colour | None = None
    move: Cell | None = None  # with a colour, None is a pass
    comment: str = ""
    children: list["Node"] = field(default_factory=list)  # the first goes on with this line
    # All else that SGF says here, as SGF spells it: set-up stones, marks, the date, the result.
    properties: dict[str, list[str]] = field(default_factory=dict)

    def add(self, child: "Node") -> "Node":
        self.children.append(child)
        return child


@dataclass
class GameTree:
    """No rule has been applied to its moves."""

    size: int
    rule_name: str = ""
    players: tuple[str, str] = ("", "")  # black, white
    root: Node = field(default_factory=Node)

    @classmethod
    def of_moves(
        cls,
        moves: Iterable[Cell | None],
        size: int,
        rule_name: str = "",
        players: tuple[str, str] = ("", ""),
    ) -> Self:
        tree = cls(size, rule_name, players)
        node = tree.root
        for ply, move in enumerate(moves):
            node = node.add(Node(Colour(ply % 2), move))
        return tree

    def main_line(self) -> Iterator[Node]:
        node = self.root
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def has_variations(self) -> bool:
        return any(len(node.children) > 1 for node in self.main_line())

    def beyond_main_line(self) -> list[str]:
        """In words, what is lost if only the moves of the main line are kept."""
        line = list(self.main_line())
        names = {name for node in line for name in node.properties} - {"AB", "AW", "PL"}
        found = {
            "variations": self.has_variations(),
            "comments": any(node.comment for node in line),
            "players": any(self.players),
            "marks and game details": bool(names),
        }
        return [part for part, is_there in found.items() if is_there]
