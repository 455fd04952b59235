"""Takes games of OpenSpiel through `kletka tournament`, `replay` and `report`, by one adapter."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

ADAPTER = Path(__file__).parents[1] / "examples/games/spiel.py"
TITLES = [
    *("chess", "go(board_size=9)", "hex", "mancala"),  # no chance and no secrets
    *("backgammon", "pig"),  # dice
    *("leduc_poker", "gin_rummy", "liars_dice", "dark_hex"),  # hidden cards, dice or stones
]


def kletka(*words: object) -> str:
    command = [sys.executable, "-m", "kletka", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode or "can't be drawn" in done.stdout + done.stderr:
        raise RuntimeError(f"{words[0]}: {done.stderr.strip() or done.stdout}")
    return done.stdout


def run(title: str, games: int, folder: Path) -> str:
    bots = [folder / f"starter.{suffix}" for suffix in ("py", "cpp")]
    for bot in bots:
        bot.write_text(kletka("starter", ADAPTER, bot.suffix))
    out, report = folder / title, folder / f"{title}.html"
    named = [f"{bot.suffix[1:]}={bot}" for bot in bots]
    kletka("tournament", ADAPTER, *named, "--spiel", title, "--games", games, "--out", out)
    played = list(map(json.loads, kletka("games", out).splitlines()))
    if faults := [game["detail"] for game in played if any(game["faults"])]:
        raise RuntimeError(faults[0])
    kletka("replay", out, games)
    kletka("report", out, "--out", report)
    moves = sum(len(game["moves"]) for game in played)
    return f"{len(played)} games, {moves} moves, a report of {report.stat().st_size // 1000} KB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("titles", nargs="*", default=TITLES, help="(default: ten of them)")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--out", type=Path, help="a folder in which to keep the reports")
    args = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        (folder := args.out or Path(scratch)).mkdir(exist_ok=True)
        for title in args.titles:
            try:
                print(f"{title}: {run(title, args.games, folder)}", flush=True)
            except RuntimeError as error:
                print(f"{title}: FAILED in {error}", flush=True)
                failures += 1
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
