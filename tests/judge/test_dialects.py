"""Whole programs as they were written for Borland C++ 3.1 and Visual C++ 6, and as they are now."""

import pytest

from kletka.languages.old_cpp import old_programs, repairs
from tests.judge.packages import judged, package, summary

BORLAND = "STDIO.H conio.h alloc.h dos.h mem.h values.h io.h fcntl.h sys\\stat.h process.h dir.h"
PROGRAMS = {
    "no type": ("bcc", 'five() { return 5; }\nmain() { printf("%d", five()); }', "5"),
    "headers, void main": ("bcc", "".join(f"#include <{h}>\r\n" for h in BORLAND.split()) + 'extern unsigned _stklen = 60000U;\r\nvoid main(void) { char s[9]; gets(s); if (puts(strrev(s))) return; }\r\n\x1a', "3 2"),
    "far": ("bcc", '#include <alloc.h>\nvoid main() { long huge *a = (long huge *)farmalloc(9L); char far *p; int near = 2, far = 3; *a = far * near; printf("%ld", max(*a, 1L)); }', "6"),
    "enum bool": ("bcc", 'enum bool {false, true};\nvoid main() { bool less = false; less = 1 < 2; printf("%d", less == true); }', "1"),
    "free words": ("bcc", 'typedef int bool;\nconst bool true = 7;\nbool try(int k) { return k ? try(k - 1) : true; }\nvoid main() { printf("%d", try(3)); }', "7"),
    "long": ("cl", 'int main() { long a = -1; int b[2] = {0, 9}; scanf("%d%ld", &a, b); unsigned long c = ULONG_MAX; printf("%ld %d %lu %d", a + *b, b[1], c + 2UL, sizeof(long double) > 4); }', "5 9 1 1"),
    "long as a time": ("cl", 'void main() { long now; time(&now); printf("%d", now > 0); }', "1"),
    "int64, rand": ("cl", 'void main() { __int64 a = -1; scanf("%I64d", &a); printf("%I64d %%I64d %d %d", a << 40, rand(), RAND_MAX); }', "2199023255552 %I64d 41 32767"),
    "temporary": ("cl", '#include <iostream.h>\nstruct N { long v; N operator+(N &o) { N n = {v + o.v}; return n; } };\nvoid main() { N a, b; scanf("%d%ld", &a.v, &b.v); cout << (a + (a + b)).v; }', "7"),
    "int64 in C": ("c", '#include <stdio.h>\nvoid itoa(unsigned __int64 n) { printf("%I64" "u", n); }\nint main() { __int64 a; scanf("%I64d", &a); itoa(a * (1i64 << 40)); }', "2199023255552"),
    "old functions in C": ("c", '#include <stdio.h>\nint main() { char s[30]; _int64 a = max(2, 1); puts(strrev(_i64toa(a << 40, s, 10))); puts(_itoa(random(1), s, 2)); }', "2555523209912 0"),
    "studio": ("cl", '#include "stdafx.h"\nint _tmain(int argc, _TCHAR* argv[]) { for (int i = 0; i < 4; i++); cout << i + argc; }', "5"),
    "old by its look": ("cpp", '#include <stdio.h>\nvoid main() { printf("%d", sizeof(long)); }', "4"),
    "modern": ("cpp", '#include <cstdio>\n#include <cstdlib>\n#define int long long\nsigned main() { auto f = [] { return; }; f(); printf("%I64d %d", (int)sizeof(long), RAND_MAX > 32767); }', "8 1"),
    "modern with y1": ("cpp", '#include <math.h>\nint y1 = 5;\nint main() { auto y = y1; printf("%d %d", y, RAND_MAX > 32767); }', "5 1"),
    "at home": ("c", '#include <stdio.h>\nvoid main() {\n#ifndef ONLINE_JUDGE\nfreopen("a.out", "w", stdout);\n#endif\nint new = 25; printf("%g", sqrt(new)); }', "5"),
}  # fmt: skip


@pytest.mark.parametrize("name", PROGRAMS)
def test_runs_as_it_did(tmp_path, name):
    language, source, output = PROGRAMS[name]
    assert summary(judged(package(tmp_path, answer=output), source, language)) == "AC"


FORMATS = r"""
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#define SIZE "I64"
#define FIELD(kind) "%" #kind
void say(const char *format, ...) { va_list v; va_start(v, format); vfprintf(stdout, format, v); }
int main() {
  long long a = -1, b = -1, c = -1;
  char made[40], letters[] = {'%', 'I', '6', '4', 'd', ' ', 0};
  wchar_t wide[40];
  scanf("%" SIZE "d", &a), sscanf("7", letters, &b), swscanf(L"9", L"%I64" L"u", &c);
  a <<= 32, b <<= 32, c <<= 32;
  sprintf(made, "%%0%dI64d ", 12), printf(made, a);
  say(FIELD(I64x) " ", b), fprintf(stdout, letters, -c);
  swprintf(wide, 40, L"%I" L"64d", c), printf("%ls %*I64d ", wide, 3, a);
  printf("%d %I32d %Iu %%I64d %s", snprintf(made, 9, "%I64d", a), -1, (size_t)a, "%I64d");
}
"""


@pytest.mark.parametrize("language", ["c", "cl", "cpp"])
def test_microsofts_sizes_work_however_a_format_is_put_together(tmp_path, language):
    a, b, c = 2 << 32, 7 << 32, 9 << 32
    output = f"{a:012} {b:x} {-c} {c} {a} 10 -1 {a} %I64d %I64d"
    assert summary(judged(package(tmp_path, answer=output), FORMATS, language)) == "AC"


def test_a_message_names_the_entrants_file_and_line(tmp_path):
    judgement = judged(
        package(tmp_path), "// \x1b[2J\nvoid main() {\n  oops(); // \x1b[2J\n}", "cl"
    )
    assert "entry.src:3:3: error: 'oops'" in judgement.compiler_message
    assert "\x1b" not in judgement.compiler_message


def test_a_source_without_main_is_told_so(tmp_path):
    assert "needs a function main" in judged(package(tmp_path), "int f();", "cl").compiler_message


@pytest.mark.parametrize(
    ("source", "narrow"),
    [
        ("unsigned long int a = 0xFFUL, b = 7l;", "unsigned int a = 0xFFU, b = 7;"),
        ("#define int long\nlong float x;", "#define int int double x;"),
        ('printf("%5ld %lld %lf %%ld long");', 'printf("%5d %lld %lf %%ld long");'),
        ("long long a = 1LL; long double b = 1.5L; // long", None),
        ("#define long __int64\nlong a;", None),
        ("char quote = '\"'; int along, x1L;", None),
    ],
)
def test_long_is_narrowed_and_nothing_else(source, narrow):
    found = old_programs.with_narrow_long(source.encode()).decode()
    assert found.split() == (narrow or source).split()


EVERY_COMPLAINT = b"""\
a:1:1: error: cannot bind non-const lvalue reference of type 'P&' to an rvalue of type 'P'
a:1:1: note: candidate: 'bool P::operator<(const P&)' (near match)
a:1:1: error: ordered comparison of pointer with integer zero ('char*' and 'int')
a:1:1: error: use of enum 'E' without previous declaration
a:1:1: note:   crosses initialization of 'int z'
"""
STARTS = [
    "/* ",
    '"\\',
    "'\\",
    "typedef ",
    "main(){",
    "for(int i=",
    "(a<",
    "operator<(",
    ";int a,",
    "enum E{",
]


@pytest.mark.parametrize("start", STARTS)
def test_what_is_opened_over_and_over_and_never_closed_is_left_as_it_is(start):
    source = start.encode() * (100_000 // len(start))
    assert old_programs.with_narrow_long(source) == source
    assert old_programs.with_standard_main(source, wrapped=True) == source
    assert old_programs.freed_keywords(source) == b""
    assert repairs.repair(source, EVERY_COMPLAINT) == source
