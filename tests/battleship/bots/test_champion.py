import random
import re
from dataclasses import replace

import numpy as np

from kletka.battleship.odds import Board, Odds
from kletka.games.battleship.game import Battleship
from kletka.games.battleship.rules import SIDES, Fleet
from kletka.games.battleship.transcript import Transcript
from tests.modules import detail_of, play

CHAMPION, FINISHER = Battleship().builtin("champion"), Battleship().builtin("finisher")


def champion_with(top="", after=""):
    bare = re.sub(rb"//.*", b"", CHAMPION.source)  # to leave room within the 40 KB
    return replace(CHAMPION, source=top.encode() + bare + after.encode())


def with_clock(expression):
    return champion_with(f"#include <time.h>\nstatic long calls;\n#define clock() ({expression})\n")


def game(bot, seed):
    outcome = play(bot, FINISHER, seeds=(seed, seed + 1))
    assert outcome.reason == "sunk", detail_of(outcome)
    return outcome


def test_a_clock_fifty_times_faster_changes_no_move():
    hurried = with_clock("50 * (clock)()")
    for seed in range(20):
        assert game(hurried, seed).transcript == game(CHAMPION, seed).transcript


def test_short_of_time_it_stops_thinking_and_still_plays_legally():
    # On this machine each inference takes half a second, and nothing else takes any time.
    source = with_clock("calls * (CLOCKS_PER_SEC / 2)").source
    counted = b'calls++, fprintf(stderr, "."), infer(chart, belief);'
    source = b"#include <stdio.h>\n" + source.replace(b"infer(chart, belief);", counted)
    for seed in range(20):
        seconds = game(replace(CHAMPION, source=source), seed).output[0].count(b".") / 2
        assert 5 < seconds < 8


def test_its_fleets_differ_from_game_to_game():
    fields = {Transcript.unpack(game(CHAMPION, seed).transcript).fields[0] for seed in range(50)}
    assert len(fields) > 45


def test_it_stays_within_its_arrays():
    for seed in range(10):
        outcome = play(CHAMPION, FINISHER, seeds=(seed, 1), sanitized=frozenset([CHAMPION]))
        assert (outcome.reason, outcome.output[0]) == ("sunk", b"")


# Replays answers into a chart that expects no style at all, and prints the belief.
PRINT_BELIEFS = """
#undef init
#include <stdio.h>
void init(tfield &field) {
  using namespace champion;
  static const Style plain[STYLE_COUNT] = {};
  static const char *const GAMES[] = {%s};
  static Prospects odds;
  surveyField();
  for (const char *answers : GAMES) {
    chart.start(plain);
    for (; *answers; answers += 3) chart.note(atoi(answers) + atoi(answers) / 10, answers[2]);
    infer(chart, belief);
    odds.find(chart, belief);
    for (int cell = 0; cell < AREA; cell++)
      if (sea[cell]) putchar('0' + (int)(50 * (odds.deck[0][cell] + odds.deck[1][cell]) + 0.5));
  }
  fflush(stdout);
  championInit(field);
}
"""


def halfway_through(field, rng):
    """A board with no wounded ship after some 35 random shots, and the answers that led to it."""
    fleet, board, answers = Fleet(field), Board(), ""
    while len(answers) < 3 * 35 or "x" in board.cells:
        cell = rng.choice([cell for cell, mark in enumerate(board.cells) if mark == "."])
        if "x" in board.cells:
            beside = {side for at in range(100) if board.cells[at] == "x" for side in SIDES[at]}
            cell = min(side for side in beside if board.cells[side] == ".")
        answer = fleet.fire(cell)
        board, answers = board.after(cell, answer), f"{answers}{cell:02}{answer}"
    return board, answers


def test_its_belief_is_close_to_the_exact_odds():
    rng, empty = random.Random(3), Odds()
    boards, games = zip(*(halfway_through(empty.draw(rng), rng) for _ in range(12)), strict=True)
    probe = PRINT_BELIEFS % ", ".join(f'"{answers}"' for answers in games)
    exact = np.concatenate([np.array(odds.decks) / odds.fleets for odds in map(Odds, boards)])
    unknown = np.array([mark == "." for board in boards for mark in board.cells])

    def error(bot):
        believed = (np.frombuffer(game(bot, 1).output[0], np.uint8) - ord("0")) / 50
        return abs(believed - exact)[unknown & (exact > 0)].mean()

    bot = champion_with("#define init championInit\n", probe)
    each_ship_alone = replace(bot, source=bot.source.replace(b"ROUNDS = 2", b"ROUNDS = 0"))
    assert error(bot) < min(0.04, 0.8 * error(each_ship_alone))


# Compares the sums over whole grids with sums berth by berth, and prints the worst difference.
PRINT_SUMS_ERROR = """
#undef init
#include <stdio.h>
using namespace champion;
bool covers(const Berth &ship, int cell) {
  Grid left = sea;
  crossOut(left, ship);
  return !left[cell];
}
void init(tfield &field) {
  static Prospects odds;
  static Grid touch[SHAPES], rim, cleared;
  championInit(field);
  for (int n = 0; n < 25; n++) chart.note(berthAt(1, below(10), below(10), false), 'p');
  infer(chart, belief);
  odds.find(chart, belief);
  float worst = 0;
  for (int decks = 1; decks <= 4; decks++) {
    findTouches(belief.ships, decks, 1, touch);
    for (int a = 0; a < BERTHS; a += 1 + below(5)) {
      float sum = 0;
      for (int b = 0; berths[a].decks && b < BERTHS; b++) {
        bool touches = false;
        for (int i = 0; berths[b].decks == decks && i < berths[a].decks; i++)
          touches |= covers(berths[b], berths[a].deck[i]);
        sum += touches * belief.ships[b / AREA][b % AREA];
      }
      if (berths[a].decks) worst = fmax(worst, fabs(sum - touch[a / AREA][a % AREA]));
    }
  }
  for (int b = AREA; b < BERTHS; b++)
    for (int i = 0; i < berths[b].rimCells; i++) {
      float chance = belief.ships[b / AREA][b % AREA];
      rim[berths[b].rim[i]] += chance;
      for (int j = 0; j < berths[b].decks; j++)
        cleared[berths[b].deck[j]] += chance * chart.unknown[berths[b].rim[i]];
    }
  for (int i = 0; i < AREA; i++)
    worst = fmax(worst, sea[i] * (fabs(rim[i] - odds.rim[i]) + fabs(cleared[i] - odds.cleared[i])));
  printf("%f", worst);
  fflush(stdout);
  championInit(field);
}
"""


def test_sums_over_grids_are_those_over_each_berth():
    bot = champion_with("#define init championInit\n", PRINT_SUMS_ERROR)
    for seed in range(5):
        assert float(game(bot, seed).output[0]) < 1e-4
