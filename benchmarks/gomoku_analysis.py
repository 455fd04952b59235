"""Times the first lines of an analysis: in Python, in a terminal, and on the analysis board."""

import argparse
import os
import pty
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from kletka.gomoku import Position, analyse

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser import launch

KLETKA = [sys.executable, "-m", "kletka"]
# Presses the button, and waits for a frame with the best moves on the board.
PRESS = """async (button) => {
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    button.click();
    do await frame(); while (!document.querySelector(".best"));
    return (performance.now() - start) / 1000;
}"""


def in_python(position: Position) -> float:
    shown: list[float] = []
    start = time.perf_counter()
    analyse(position, progress=lambda _: shown.append(time.perf_counter()), stop=lambda: any(shown))
    return shown[0] - start


def in_a_terminal(position: Position) -> float:
    """From the start of the process."""
    screen, terminal = pty.openpty()
    start, shown = time.perf_counter(), b""
    command = [*KLETKA, "gomoku", "analyse", position.pos()]
    with subprocess.Popen(command, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        while b"%" not in shown and b"proved" not in shown:
            shown += os.read(screen, 4096)
        seconds = time.perf_counter() - start
        process.kill()
    os.close(screen)
    return seconds


def on_the_board(positions: list[Position]) -> Iterator[float]:
    """From a press of Best moves. The first is the server's first analysis."""
    command = [*KLETKA, "play", "--port=0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = server.stdout.readline().strip()
            with sync_playwright() as playwright:
                page = launch(playwright).new_page(locale="en-GB")
                button = page.get_by_role("button", name="Best moves")
                for position in positions:
                    page.goto(f"{site}#/analysis?moves={position.pos()}")
                    page.locator(f"[data-cell={position.moves[-1]}][aria-label*=move]").wait_for()
                    yield button.evaluate(PRESS)
                    button.click()
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=Path)
    parser.add_argument("--count", type=int, default=20)
    args = parser.parse_args()
    positions = [Position.parse(line) for line in args.openings.read_text().split()[: args.count]]
    for name, timings in [
        ("Python", map(in_python, positions)),
        ("A terminal", map(in_a_terminal, positions)),
        ("The board", on_the_board(positions)),
    ]:
        seconds = list(timings)
        print(f"{name}: median {statistics.median(seconds):.3f} s, at most {max(seconds):.3f} s")


if __name__ == "__main__":
    main()
