"""`python -m kletka.gomoku.solver.training`, a released command."""

import runpy

if __name__ == "__main__":
    runpy.run_module("kletka.games.gomoku.solver.training", run_name="__main__", alter_sys=True)
