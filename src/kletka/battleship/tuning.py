"""`python -m kletka.battleship.tuning`, a released command."""

import runpy

if __name__ == "__main__":
    runpy.run_module("kletka.games.battleship.training", run_name="__main__", alter_sys=True)
