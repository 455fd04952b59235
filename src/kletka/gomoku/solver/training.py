"""`python -m kletka.gomoku.solver.training`, a released command."""

import runpy

if __name__ == "__main__":
    runpy.run_module(
        "kletka.games.gomoku.training.solver_ranking", run_name="__main__", alter_sys=True
    )
