"""Makes small bots for the tests, and plays them."""

from kletka.game.bots import Bot, Kind, find_bots
from kletka.games.battleship.game import Battleship

FLEET = (
    "####.###.."
    ".........."
    "###.##.##."
    ".........."
    "##........"
    "......#..."
    "..#......."
    "........#."
    "....#....."
    ".........."
)  # fmt: skip
ROWS = [FLEET[i : i + 10] for i in range(0, 100, 10)]


def cpp_source(top="", init="", move="", after=""):
    """A module that sets FLEET and shoots in reading order; `n` counts its shots from 0."""
    return f"""{top}
typedef char tfield[10][10];
typedef struct tmove {{ int r, c; char result; }} tmove;
static int n;
void init(tfield &field) {{
  for (int cell = 0; cell < 100; cell++) field[cell / 10][cell % 10] = "{FLEET}"[cell];
  {init}
}}
void makemove(char result, int m, tmove moves[], int &r, int &c) {{
  {move}
  r = n / 10, c = n % 10, n++;
  {after}
}}
"""


def python_source(top="", init="pass", move="pass"):
    return f"""{top}
n = -1
def init():
    {init}
    return {ROWS}
def makemove(result, moves):
    global n
    n += 1
    {move}
    return divmod(n, 10)
"""


def cpp(top="", init="", move="", after="", *, encoding="utf-8", name="bot"):
    return Bot(name, Kind.CPP, cpp_source(top, init, move, after).encode(encoding), f"{name}.cpp")


def python(top="", init="pass", move="pass", *, name="bot"):
    return Bot(name, Kind.PYTHON, python_source(top, init, move).encode(), f"{name}.py")


def program(folder, top="", move="pass"):
    """The same player as a Python program that speaks the line protocol."""
    script = folder / "bot.py"
    script.write_text(f"""import sys
{top}
n = -1
for line in sys.stdin:
    if line.startswith("init"):
        print("{FLEET}", flush=True)
        continue
    n += 1
    {move}
    print(n // 10, n % 10, flush=True)
""")
    return command(f"python3 {script}")


def command(text):
    return find_bots([f"cmd:{text}"], Battleship().builtin)[0]


def play(bot, opponent=None, *, seconds=5, seeds=(1, 2), **settings):
    """`bot` starts. A bot that plays as `cpp()` does wins this game by one turn."""
    return Battleship(seconds, **settings).play((bot, opponent or cpp(name="plain")), seeds)


def printed(bot, **settings):
    outcome = play(bot, **settings)
    assert outcome.reason == "sunk", (detail_of(outcome), outcome.output)
    return outcome.output[0].decode("latin-1").split()


def detail_of(outcome):
    return "; ".join(
        str(part) for part in [*(f.message for f in outcome.faults if f), outcome.note] if part
    )
