import json
import random

import pytest

from kletka.games.gomoku.formats import sgf
from kletka.games.gomoku.formats.tree import GameTree, Node
from kletka.games.gomoku.play import trees
from kletka.games.gomoku.play.trees import sgf_of, tree_for_page, tree_from_page
from kletka.gomoku import Position


def through_the_page(text, start=None):
    start = start or Position()
    sent, losses = tree_for_page(sgf.read(text, None).tree, start)
    return sgf_of(tree_from_page(json.loads(json.dumps(sent)), start)), losses


def test_a_tree_comes_back_from_the_page_as_it_went():
    rng = random.Random(1)
    tree = GameTree(15, "freestyle", ("A]nn", "Боб"), Node(properties={"DT": ["2020"]}))
    reached = [(tree.root, Position())]
    for number in range(300):
        parent, before = rng.choice(reached[-8:])
        move = rng.choice(
            [m for m in before.legal_moves() if m not in {c.move for c in parent.children}]
        )
        (position := before.copy()).push(move)
        marks = {"LB": ["aa:x\\]"]} if number % 7 == 0 else {}
        node = parent.add(Node(before.turn, move, rng.choice(["", "a\\b]\nc"]), [], marks))
        if not position.is_over():
            reached.append((node, position))
    assert through_the_page(text := sgf.write(tree)) == (text, [])


@pytest.mark.parametrize(
    "unplayable", [";W[hh]", ";B[aa]", ";W[zz]", ";AB[aa];W[bb]", ";AE[hh]", ";W[aa]B[bb]"]
)
def test_a_variation_that_cannot_be_played_is_left_out_with_a_warning(unplayable):
    text, losses = through_the_page(f"(;GM[4];B[hh](;W[ii])({unplayable})(;W[jj]))")
    assert text.endswith(";B[hh](;W[ii])(;W[jj]))")
    assert len(losses) == 1


def test_nodes_of_one_position_are_joined_and_a_set_up_stays_one():
    text = "(;GM[4]C[a](;AB[aa][bb]PL[W];C[b](;W[cc]C[c])(;W[cc]C[d];B[dd]))(;B[ee]))"
    written, losses = through_the_page(text, Position("a15passb14"))
    assert written.endswith("AB[aa][bb]PL[W]C[a\nb];W[cc]C[c\nd];B[dd])")
    assert len(losses) == 1  # B[ee] was played without the set-up


def test_past_the_limit_the_main_line_and_the_earliest_moves_are_kept(monkeypatch):
    monkeypatch.setattr(trees, "NODE_LIMIT", 5)
    text, losses = through_the_page("(;GM[4](;B[aa];W[ab];B[ac])(;B[ba];W[bb])(;B[ca];W[cb]))")
    assert text.endswith("(;B[aa];W[ab];B[ac])(;B[ba])(;B[ca]))")
    assert losses == ["only the first 5 moves of the variations are kept"]
