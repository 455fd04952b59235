"""Code written for Visual C++ 6 runs as it did."""

from dataclasses import replace

import pytest

from kletka.games.battleship.game import Battleship
from kletka.text import decode
from tests.modules import cpp, cpp_source, detail_of, play, printed

OLD = {
    "streams": (
        "#include <iostream.h>\n#include <iomanip.h>\n#include <fstream.h>",
        "cout << setw(3) << hex << 255 << endl;",
        "ff",
    ),
    "console": (
        '#include "StdAfx.h"\n#include <CONIO.H>\n#include <sys\\types.h>',
        'clrscr(); getch(); system("pause"); printf("%d", kbhit());',
        "0",
    ),
    "int64": ("", 'unsigned __int64 x = 1; __int64 y = x << 40; printf("%lld", y >> 38);', "4"),
    "itoa": ("", 'char s[40]; puts(itoa(-12, s, 10)); puts(_itoa(-1, s, 16));', "-12 ffffffff"),
    "own itoa": (
        "#include <stdio.h>\nint itoa(int, char *, int) { return 7; }",
        'printf("%d %d", itoa(1, 0, 10), stricmp("aB", "Ab"));',
        "7 0",
    ),
    "forgotten headers": ("", 'char s[9]; strcpy(s, "ab"); printf("%d", toupper(s[1]));', "66"),
    "rand": (
        "#include <stdio.h>",
        'srand(1); int a = rand(); printf("%d %d %d", a, rand() * 10 / 32768, RAND_MAX);',
        "41 5 32767",
    ),
    "library names": (
        "#include <math.h>\n#include <string.h>\n#include <unistd.h>\n"
        "int y0, y1 = 1, j1, index = 2, link = 3, read, gamma, random, round;",
        'printf("%d", y1 + index + link + int(sqrt(4.)));',
        "8",
    ),
    "names in std": (
        "#include <algorithm>\n#include <vector>\nusing namespace std;\nint count, size = 2, data;",
        'vector<int> v(size); count = v.size(); printf("%d", count + data);',
        "2",
    ),
    "later keywords": ("int nullptr = 1, or = 2;", 'bool b = 0; b++; printf("%d", nullptr + or + b);', "4"),
    "loop variable": (
        "",
        """for (int i = 0, j = 5; i < 3; i++) j++;
        for (int k = 0; k < 2; k++)
          for (unsigned int l = 0; l < 4; l++) {}
        const char *text = "ab"; // for (int z = 0;
        for (const char *p = text; *p; p++) {}
        printf("%d %d %d %d ", i, j, l, int(p - text));
        for (i = 0; i < 7; i++) {}
        printf("%d", i);""",
        "3 8 4 2 7",
    ),
    "loop iterator": (
        "#include <vector>\nusing namespace std;",
        """vector<int> v(3);
        for (vector<int>::iterator it = v.begin(); it != v.end(); ++it) {}
        printf("%d", it == v.end());""",
        "1",
    ),
    "loop shapes": (
        "#include <string.h>\n#include <math.h>",
        """typedef long wide; for (wide a(0); a < 2; a++) {}
        for (int b, d = 0; d < 3; d++) if (d) b = d; else continue;
        for (int index = 0; index < 4; index++) do {} while (0);
        for (int y1 = 0; y1 < 9; y1++) {}
        for (y1 = 0; y1 < 5; y1++) {}
        printf("%d %d %d\\n", int(a), d, "abcde"[index] - 'a');
        printf("%d", y1);""",
        "2 3 4 5",
    ),
    "loop in a switch": ("", 'switch (n) { case 0: for (int i = 0; i < 2; i++) {} printf("%d", i); default:; }', "2"),
    "global scope": (
        "#include <math.h>\nint y1; int set(int y1) { ::y1 = y1; return ::y1 + ::abs(-1); }",
        'printf("%d %d", set(4), int(1i64 << 40 >> 39));',
        "5 2",
    ),
    "waiting for a key": ("#include <conio.h>", 'while (!kbhit()) {} puts("on");', "on"),
    "implicit int": ("const N = 3;\nstatic k;\ntwice(int x) { return 2 * x; }", 'printf("%d", twice(N) + k);', "6"),
    "missing return": (
        '#include <stdio.h>\nint show() { for (int i = 0; i < 2; i++) puts("x"); }',
        "show();",
        "x x",
    ),
    "closing zero": (
        "#include <stdio.h>\n#include <string.h>",
        'char t[10][10]; for (int i = 0; i < 10; i++) strcpy(t[i], "0123456789"); putchar(t[rand() % 10][9]);',
        "9",
    ),
    "windows": (
        "#include <windows.h>\n#include <algorithm>\nusing namespace std;",
        'DWORD a[2]; ZeroMemory(a, sizeof a); printf("%d %g", max(1, 2) + a[1], min(1, 0.5));',
        "2 0.5",
    ),
    "own constants": (
        "#include <math.h>\nconst int INFINITY = 7;\nconst double M_PI = 3.5;",
        'printf("%d %g", INFINITY, M_PI);',
        "7 3.5",
    ),
    "sizeof a type": ("", 'printf("%d %d", int(sizeof tfield), int(sizeof field[0] / sizeof n));', "100 2"),
    "cast in two words": (
        "unsigned int (*rows)[10];",
        'srand(unsigned int(1.5)); printf("%d %d", rand(), unsigned char(257) + !rows);',
        "41 2",
    ),
    "wide format": (
        '#include <stdio.h>\n#define WIDE "%I64"',
        'long long a; sscanf("5000000000", WIDE "d", &a); printf(WIDE "d %" "I" "64x", -a, a);',
        "-5000000000 12a05f200",
    ),
    "temporary": (
        """#include <iostream.h>
        struct Big {
          int v;
          Big(int x = 0) : v(x) {}
          Big(Big &v) : v(v.v) {}
          Big &operator=(Big &o) { v = o.v; return *this; }
          Big operator-(Big &o) { return Big(v - o.v); }
          Big operator*(Big &);
          friend ostream &operator<<(ostream &out, Big &b) { return out << b.v << ' '; }
        };
        Big Big::operator*(Big &o) { return v * o.v; }
        int next(Big &b = Big(7)) { return ++b.v; }""",
        "Big a(3), one(1), b = a * (a - one); b = b - 2; next(a); cout << b * b << a << next();",
        "16 4 8",
    ),
    "temporary of any class": (
        """#include <string>
        #include <vector>
        using namespace std;
        typedef struct { int x; } Point;
        typedef vector<int> Row;
        Point origin() { Point p = {4}; return p; }
        struct Holder { Point &point; Holder(Point &point) : point(point) {} };
        struct A { virtual int f(Point &) { return 0; } };
        struct B : A { int f(Point &p) { Point &same = (Point &)p; return same.x; } };
        int sizes(string &s, Row &r, std::vector<char> &v, int &count) { s += "!"; return count = s.size() + r.size() + v.size(); }
        template <class T> int first(T &t) { return t.x; }""",
        """Point &p = origin(); Holder(p).point.x = 9; B b; A &a = b; int count;
        sizes("ab", Row(2), vector<char>(1), count);
        printf("%d %d %d %d", p.x, a.f(origin()), count, first(origin()));""",
        "9 4 6 4",
    ),
    "comparison without const": (
        """#include <algorithm>
        #include <map>
        #include <queue>
        #include <set>
        using namespace std;
        struct P { int x; int key() { return x; } bool operator<(P &o); };
        bool P::operator<(P &o) { return key() < o.key(); }
        struct Q { int x; bool operator>(const Q &o) { return x > o.x; } };
        struct Down { bool operator()(int a, int b) { return a > b; } };
        struct Counter { int n; int operator()() { return n++; } };
        bool later(P &a, P &b) { return a.x > b.x; }""",
        """P p[] = {{2}, {1}, {3}}; Q q[] = {{6}, {5}};
        set<P> s(p, p + 3);
        priority_queue<Q, vector<Q>, greater<Q> > heap(q, q + 2);
        map<int, int, Down> m; m[1] = m[7] = 0;
        stable_sort(p, p + 3, later);
        printf("%d %d %d %d", s.begin()->x, heap.top().x, m.begin()->first + (int)m.count(0), p->x);""",
        "1 5 7 3",
    ),
    "pointer against zero": (
        "",
        """const char *in = strchr("ab", 'b'), *out = strchr("ab", 'c');
        printf("%d%d%d%d%d%d%d", in > 0, out > 0, out <= NULL, 0 < in, in>=0, -1 < 0, 0.5 > 0);""",
        "1011111",
    ),
    "enum ahead": (
        "enum Cell;\nint mark(Cell c) { return c; }\nenum Cell { Water = '.', // }\n Deck = '#' } last = Deck;",
        'printf("%c%c %d", mark(Water), last, __LINE__);',
        ".# 10",
    ),
    "jump past an initialiser": (
        "",
        """for (int i = 0; i < 2; i++) switch (i) {
          case 0: int a = abs(-2), b, *p = &a; const char *s = "x,y"; printf("%d%s ", *p, s); break;
          case 1: a = b = 3; printf("%d ", a + b);
        }
        if (n) goto end;
        unsigned long
          late = 5;
        printf("%d", (int)late);
        end:;""",
        "2x,y 6 5",
    ),
    "void main": ("void main() {}", 'puts("ok");', "ok"),
    "modern with y1": (
        "#include <cmath>\n#include <array>\nint y1 = 1;",
        'auto [a, b] = std::array{y1, 2}; printf("%d", a + b);',
        "3",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", OLD)
def test_it_runs(name):
    top, init, output = OLD[name]
    assert printed(cpp(top, init)) == output.split()


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "utf-8", "utf-8-sig", "utf-16"])
def test_any_russian_encoding_runs_and_prints_readably(encoding):
    words = "Расставляю корабли по полю"
    source = cpp_source("#include <stdio.h> // моя первая программа", f'puts("{words}");')
    bot = replace(cpp(), source=(source.replace("\n", "\r\n") + "\x1a").encode(encoding))
    outcome = play(bot)
    assert outcome.reason == "sunk"
    assert decode(outcome.output[0]).strip() == words


@pytest.mark.parametrize(
    "change", [("typedef struct", "#pragma pack(1)\ntypedef struct"), ("int r, c;", "long r, c;")]
)
def test_moves_arrive_in_whatever_shape_the_module_declares(change):
    bot = cpp(
        "#include <stdio.h>",
        move='for (int i = 0; i < m; i++) printf("%d%c ", (int)moves[i].c, moves[i].result);',
    )
    reshaped = replace(bot, source=bot.source.decode().replace(*change).encode())
    assert printed(reshaped) == printed(bot) != []


@pytest.mark.parametrize(
    ("top", "init", "hint"),
    [
        (
            "#define FOR(i, n) for (int i = 0; i < n; i++)",
            "FOR(k, 3) {} n = k;",
            "declare k before the loop",
        ),
        ('#include "battle.h"', "", "send both in a zip"),
        ("int c;", "с = 1;", "a Russian letter"),
        (
            "typedef long long wide; void f(wide &x) { x = 1; }",
            "f(n);",
            "a variable of that very type",
        ),
        ("#include <string>", "switch (n) { case 0: std::string s; case 1:; }", "put braces"),
        ("#include <vector>", "std::vector<int> v(3); v.erase(&v[1]);", "v.begin() + i"),
        ("", "__asm { nop }", "no inline assembler"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_what_cannot_run_gets_the_cause_and_the_fix(top, init, hint, encoding):
    assert hint in detail_of(play(cpp(top, init, encoding=encoding)))


def test_a_one_byte_letter_stays_one_byte():
    bot = cpp(
        "#include <stdio.h>", 'printf("%d %d", \'я\', (int)sizeof("ход"));', encoding="cp1251"
    )
    assert printed(bot) == ["-1", "4"]


def test_only_the_true_error_of_old_code_is_reported_at_its_line():
    complaint = str(
        Battleship().prepare(
            cpp("int y1;", "for (int i = 0; i < 2; i++) {} i = stricmp(0, 0);", "oops;")
        )
    )
    assert complaint.count("error:") == 1
    assert "bot.cpp:10:3: error: 'oops'" in complaint
    assert "kletka_module" not in complaint
