"""What hides no copy, and what makes none. tests/web/site/test_organiser.py has the command."""

import itertools
import math
from random import Random

import pytest

from benchmarks.disguises import disguise
from kletka.contest.similarity.fingerprints import fingerprints, given_code
from kletka.contest.similarity.shares import find_shares
from kletka.contest.similarity.statements import read_statements
from kletka.game.loading import find_game
from kletka.languages.table import language_named, language_of_file

GAME = find_game("battleship")
# Each second one is the first, renamed, reformatted and reordered.
COPIES = {
    "g++": (
        """#include <cstdio>
        #define EACH(i, n) for (int i = 0; i < n; i++)
        int best(int *a, int n) { int m = 0; EACH(i, n) { if (a[i] > m) m = a[i]; } return m; }
        int main() { int x[9], y = 2; while (y < 9) x[y++] = -1; printf("%d", best(x, y)); }""",
        """int main()
        { int pre[9], /* mine; { */ end = 2;
          while (end < 9) { pre[end++] = - 1; }
          printf("%d",
                 top(pre, end)); }  // 'done
        #define REP(j, t) for (int j = 0; \\
                               j < t; j++)
        int top(int* p, int t) { int r = 0; REP(j, t) { if (p[j]>r) { r = p[j]; } } return r; }""",
    ),
    "python": (
        """import sys
def best(a):
    m = 0
    for x in a:
        if x > m: m = x * 2 + 1
    return m
print(best([int(w) for w in input().split()]), 'done')""",
        '''print(наибольшее([int(s)
    for s in input().split()]), "done")  # mine
def наибольшее(числа):
\t"""My own."""
\tbegin=0
\tfor v in числа:
\t\tif (v>begin):
\t\t\tbegin = v*2 \\
+ 1
\treturn begin''',
    ),
    "pascal": (
        """program a; var n, i, s: longint;
        begin readln(n); s := 0; for i := 1 to n do s := s + i * i; writeln(s mod 7) end.""",
        """VAR k, j, Sum: LONGINT; { mine }
        BEGIN sum := 0; ReadLn(K);
          FOR j := 1 TO k DO BEGIN SUM := sum + J * j; END; (* so *) WriteLn(sum MOD 7); END.""",
    ),
}


def prints(text, compiler="g++", given=frozenset()):
    return fingerprints(read_statements(text, language_named(compiler)), given)


@pytest.mark.parametrize("compiler", COPIES)
def test_renaming_reformatting_and_reordering_change_nothing(compiler):
    original, copy = (prints(text, compiler) for text in COPIES[compiler])
    assert original == copy != set()


def test_rewritten_copies_are_more_alike_than_any_two_bots():
    bots = [GAME.builtin(name).source.decode() for name in ("finisher", "surveyor", "smuggler")]
    texts = [*bots, *(disguise(bot, Random(1), rewrite=True) for bot in bots)]
    shares = sorted(find_shares([*map(prints, texts)], "abcdef", 0), key=lambda pair: -pair[2])
    assert sorted(pair[:2] for pair in shares[:3]) == [(0, 3), (1, 4), (2, 5)]


@pytest.mark.parametrize("name", GAME.starters())
def test_a_starter_with_a_small_change_leaves_nothing_to_compare(name):
    text, language = GAME.starters()[name].decode(), language_of_file(name)
    given = given_code(read_statements(text, language))
    changed = text.replace("10", "11", 1)
    assert changed != text
    assert prints(changed, language.key)
    assert not prints(changed, language.key, given)


@pytest.mark.parametrize("name", GAME.starters())
def test_every_name_is_where_its_token_says(name):
    text = GAME.starters()[name].decode()
    tokens = itertools.chain(*read_statements(text, language_of_file(name)))
    names = [(text[t.start : t.end].lower(), t.text.lower()) for t in tokens if t.is_name]
    assert names
    assert all(written == read for written, read in names)


def test_shares_are_those_of_their_definition():
    random = Random(1)
    sets = [set(random.sample(range(40), random.randrange(25))) for _ in range(30)]
    authors = random.choices("abcdefghij", k=len(sets))

    def weigh(some):
        holders = ({a for a, own in zip(authors, sets, strict=True) if x in own} for x in some)
        return sum(math.log(1 + len({*authors}) / len(each)) for each in holders)

    expected = {}
    for i, j in itertools.combinations(range(len(sets)), 2):
        small, large = sorted([weigh(sets[i]), weigh(sets[j])])
        share = small and weigh(sets[i] & sets[j]) / small**0.75 / large**0.25
        if share >= 0.3 and authors[i] != authors[j]:
            expected[i, j] = pytest.approx(share, abs=0.001)
    assert len(expected) > 50
    assert {(i, j): share for i, j, share in find_shares(sets, authors, 0.3)} == expected
