"""What a pupil does to a copied C++ source. It works on the text, and shares no code with kletka.

The copies are never compiled, so a disguise may be rougher than a real one could afford to be.
"""

import re
import string
from random import Random

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|^[ \t]*\#(?:\\\n|[^\n])*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    r"|[\w.]*\d[\w.]*|\w+|<<=?|>>=?|->|::|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\S",
    re.DOTALL | re.MULTILINE,
)
_KEPT = set(
    """auto bool break case char class const continue default define delete do double else enum
    false float for goto if inline int long namespace new operator private public register return
    short signed sizeof static struct switch template this true typedef typename unsigned using
    void while include main std cin cout endl printf scanf vector string pair min max sort size
    first second begin end push_back make_pair freopen stdin stdout int64_t uint64_t size_t
    and or not
    """.split()  # noqa: SIM905
)
_DEAD = re.compile(r"(?ms)^[ \t]*#if 0.*?^[ \t]*#(?:else|endif)")  # a shuffle would turn it on
_FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_SPARE = [
    "int {0} = {2} ;",
    "long long {0} = {2} , {1} = 0 ;",
    'if ( {2} < 0 ) puts ( "{0}" ) ;',
    "for ( int {0} = {2} ; {0} < 0 ; {0} -- ) {{ }}",
]

Tree = list["str | Tree"]  # a block is a list of statements; a statement, of tokens and blocks


def disguise(source: str, random: Random, *, rewrite: bool = False) -> str:
    """Renames, reformats, recomments and reorders. With `rewrite`, changes the code too."""
    found = _TOKEN.findall(_DEAD.sub("", source))
    words = [word.strip() for word in found if not word.startswith(("//", "/*"))]
    if rewrite:
        words = _respelled(words, random)
    top = _changed(_block(iter(words)), random, rewrite)
    random.shuffle(top)  # functions, globals and macros
    return _renamed(_laid_out(top, random), random)


def _block(words) -> Tree:
    statements, statement, depth = [], [], 0
    for word in words:
        if word == "}":
            break
        statement.append(_block(words) if word == "{" else word)
        depth += (word == "(") - (word == ")")
        if depth <= 0 and (word in ";{" or word.startswith("#")):
            if statements and statement[0] in ("else", ";"):
                statements[-1] += statement
            else:
                statements.append(statement)
            statement = []
    return [*statements, statement] if statement else statements


def _flat(tree: Tree) -> list[str]:
    return [word for part in tree for word in ([part] if isinstance(part, str) else _flat(part))]


def _changed(block: Tree, random: Random, rewrite: bool) -> Tree:
    """Swaps neighbours that share no name."""
    done = []
    for statement in block:
        parts = [p if isinstance(p, str) else _changed(p, random, rewrite) for p in statement]
        if rewrite and random.random() < 0.5:
            parts = _as_while(parts)
        if rewrite and random.random() < 0.15:
            done.append(_spare(random))
        done.append(parts)
        if len(done) > 1 and random.random() < 0.7:
            one, other = ({w for w in _flat(s) if w.isidentifier()} - _KEPT for s in done[-2:])
            if not one & other:
                done[-2:] = done[-1], done[-2]
    return done


def _spare(random: Random) -> Tree:
    return random.choice(_SPARE).format(_name(random), _name(random), random.randrange(99)).split()


def _as_while(parts: Tree) -> Tree:
    is_loop = parts[0] == "for" and parts.count(";") == 2 and parts[-2] == ")"
    if not is_loop or isinstance(parts[-1], str):
        return parts
    first, second = (place for place, part in enumerate(parts) if part == ";")
    body = [*parts[-1], [*parts[second + 1 : -2], ";"]]
    return [*parts[2 : first + 1], "while", "(", *parts[first + 1 : second], ")", body]


def _respelled(words: list[str], random: Random) -> list[str]:
    """`i++` becomes `++i` or `i += 1`, `a < b` becomes `b > a`, and `a += b` is written out."""
    words = list(words)
    for at in range(len(words) - 5, 0, -1):
        before, a, sign, b, after = words[at - 1 : at + 4]
        if before not in ("(", ";", "{", "&&", "||") or random.random() < 0.5:
            continue
        if sign == "++" and b in ");":
            words[at : at + 2] = random.choice([["++", a], [a, "+=", "1"]])
        elif sign in _FLIPPED and after in (")", ";", "&&", "||"):
            words[at : at + 3] = b, _FLIPPED[sign], a
        elif sign in ("+=", "*="):
            words[at + 1 : at + 2] = "=", a, sign[0]
    return words


def _laid_out(block: Tree, random: Random, indent: str = "") -> str:
    lines = []
    for statement in block:
        if random.random() < 0.2:
            lines.append(f"{indent}// {_name(random)} ({_name(random)} + 1);")
        inner = indent + random.choice(["\t", "  ", "    "])
        parts = [
            part if isinstance(part, str) else f"{{\n{_laid_out(part, random, inner)}\n{indent}}}"
            for part in statement
        ]
        gaps = random.choices([" ", "\n", " /* так */ "], [40, 2, 1], k=len(parts))
        lines.append(indent + "".join(map(str.__add__, parts, gaps)))
    return "\n".join(lines)


def _renamed(source: str, random: Random) -> str:
    names: dict[str, str] = {}

    def rename(found: re.Match[str]) -> str:
        if not found[1] or found[1] in _KEPT:
            return found[0]
        return names.setdefault(found[1], _name(random))

    literal = r"""\#.*?(?:include.*|define|ifn?def|endif)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    return re.sub(rf"{literal}|\b([A-Za-z_]\w*)", rename, source)


def _name(random: Random) -> str:
    return "_".join("".join(random.choices(string.ascii_lowercase, k=3)) for _ in range(2))
