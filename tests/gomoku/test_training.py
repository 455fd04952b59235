import numpy as np

from kletka.games.gomoku.solver import weights
from kletka.games.gomoku.solver.ranking import feature_count
from kletka.games.gomoku.training.solver_ranking import Examples, Game, main


def test_a_few_games_teach_that_an_open_three_beats_a_lone_stone():
    weights.load()
    examples = [Examples(), Examples()]
    for seed in range(12):
        game = Game(seed, [np.zeros(feature_count())] * 2, examples)
        if game.play():
            game.learn_from_ending(500)
    game = Game(1, [role.fit() for role in examples], examples)
    for x, y in [(7, 7), (0, 0), (8, 7), (0, 14)]:
        game.push(game.board.cell(x, y))
    three, lone = game.odds([game.board.cell(9, 7), game.board.cell(13, 1)], False)
    assert three > 2 * lone


def test_the_command_writes_only_the_file_that_it_is_given(tmp_path, monkeypatch):
    shipped = weights.PATH.read_text()
    monkeypatch.setattr("kletka.games.gomoku.training.solver_ranking.ROUNDS", ())
    monkeypatch.setattr("sys.argv", ["", str(tmp_path / "new.txt")])
    main()
    assert len((tmp_path / "new.txt").read_text().split()) == len(shipped.split())
    assert weights.PATH.read_text() == shipped
