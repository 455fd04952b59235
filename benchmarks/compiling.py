"""How long a new C++ source takes to be judged, beside plain `g++ -O2` compiling the same one.

Each round makes a source that the cache hasn't seen. kletka's side is the whole `kletka judge`
command on a problem of one test, or `kletka check` with one game for a bot. The first round, which
precompiles the headers, is shown apart. Times are of CPU, in all processes.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from kletka.game.loading import find_game
from kletka.judge.package.files import write_files

SOLUTION = """
using namespace std;
int main() {
  int n;
  cin >> n;
  vector<int> numbers(n);
  for (int i = 0; i < n; i++) cin >> numbers[i];
  sort(numbers.begin(), numbers.end());
  cout << numbers[0] << endl;
}"""
ALL = "#include <bits/stdc++.h>\n"
USUAL = "#include <iostream>\n#include <vector>\n#include <algorithm>\n"
PROBLEM = {
    "problem.yaml": b"limits: {time_limit: 5}",
    "data/secret/1.in": b"3 7 5 9",
    "data/secret/1.ans": b"5",
}
JUDGE, CHECK = ["judge", "problem"], ["check", "--games", "1", "--game", "connect-four"]
ROWS = {
    "bits/stdc++.h": (ALL + SOLUTION, JUDGE),
    "the same, as cl": (ALL + SOLUTION, [*JUDGE, "--language", "cl"]),
    "the same, with #pragma GCC": ('#pragma GCC optimize("O3")\n' + ALL + SOLUTION, JUDGE),
    "iostream, vector, algorithm": (USUAL + SOLUTION, JUDGE),
    "the C++ starter, checked": (
        find_game("connect-four").starters()["starter.cpp"].decode(),
        CHECK,
    ),
}


def seconds(command: list[str]) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", help="the rows whose titles have this text")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        write_files(Path("problem"), PROBLEM)
        print(f"{'seconds, median':<30}{'first':>8}{'kletka':>8}{'g++':>8}{'ratio':>8}")
        for title, (source, words) in ROWS.items():
            if args.only not in title:
                continue
            pairs = []
            for number in range(args.rounds + 1):
                Path("new.cpp").write_text(f"{source}\n// {number}\n")
                ours = seconds([sys.executable, "-m", "kletka", *words, "new.cpp"])
                pairs.append((ours, seconds(["/usr/bin/g++", "-O2", "new.cpp"])))
            ours, theirs = map(statistics.median, zip(*pairs[1:], strict=True))
            figures = (pairs[0][0], ours, theirs, ours / theirs)
            print(f"{title:<30}" + "".join(f"{figure:8.2f}" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
