"""Games as other programs save them, and SGF as a tree."""

import random
import subprocess
import sys

import pytest
from sgfmill import sgf_grammar

from kletka.errors import InputError
from kletka.games.gomoku.formats import sgf
from kletka.games.gomoku.formats.detect import read_record
from kletka.games.gomoku.formats.files import positions_in
from kletka.games.gomoku.match.openings import read_openings
from kletka.games.gomoku.rules import Rule, Rules
from kletka.gomoku import Position

RIF = """<?xml version="1.0" encoding="{}"?>
<database type="RIF" version="1.0">
<!-- not SGF (; -->
<rules><rule id="1" name="Swap-5 free"><info>…</info></rule>
<rule id="7" name="Gomoku - Pro"/></rules>
<players><player id="1" name="Анна" surname="Б]"/><player id="2" surname="Li"/></players>
<tournaments><tournament id="1" name="Spring &amp; autumn"/></tournaments>
<games>
<game id="5" tournament="1" round="2" rule="1" black="1" white="2" bresult="0.5" alt="i8" swap="">
<move>h8 i9 g6</move><info>short</info></game>
{}</games>
</database>"""
LIB_HEADER = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
LIB = LIB_HEADER + b"".join(
    [
        b"\x00\x08Book\0\0",  # the root, with a comment
        b"\x78\x00",  # h8
        b"\x69\x89\x00\x01" + "Лучший ход\x08и вторая строка\0\0".encode("cp1251") + b"A\0",  # i9
        b"\x97\x50",  # g6, marked, ends its line
        b"\x11\xc3\x00\x01x]\0\0",  # beside i9: a label on a14, which is no move
        b"\x68\x00\x00\x40",  # and h9, then a pass
    ]
)
# Each file's first game.
FILES = {
    "gbk.sgf": ("(;GM[4]CA[GBK];B[hh]C[淺];W[ig]C[淺];B[gj]C[好])".encode("gbk"), "h8i9g6"),
    "games.rif": (RIF.format("UTF-8", "").encode(), "h8i9g6"),
    "book.lib": (LIB, "h8i9g6"),
    "game.pos": (bytes([3, 7 * 15 + 7, 6 * 15 + 8, 9 * 15 + 6]), "h8i9g6"),
    "game.rec": (b"pbrain-a.exe\r\nhomo-2\r\n7,7,0\r\n8,8,31\r\n19,0,700\r\n0\r\n", "h8i9t1"),
}


def moves_in(content):
    return [Position.parse(text).pos() for _, text in positions_in(content)]


def trees_in(content):
    return [read_record(text, None).tree for _, text in positions_in(content)]


def body(tree):
    return sgf.write(tree).partition("SZ[15]")[2]


@pytest.mark.parametrize("name", FILES)
def test_a_file_serves_as_an_opening(tmp_path, name):
    content, moves = FILES[name]
    (tmp_path / "file").write_bytes(content)
    rules = Rules(Rule.FREESTYLE, 20 if name == "game.rec" else 15)
    [opening] = read_openings(str(tmp_path / "file"), rules)
    assert "".join(map(str, opening)) == moves


def test_sgf_starts_at_the_top_left():
    written = Position("h8i9g6").sgf()
    assert written == "(;FF[4]GM[4]CA[UTF-8]AP[kletka:1]SZ[15]RU[freestyle];B[hh];W[ig];B[gj])"
    assert Position.parse("(;GM[4];B[aa])", size=9).pos() == "a9"


@pytest.mark.parametrize(
    ("root", "moves"),
    [
        ("FF[4]GM[4]SZ[15]RU[renju]", "c2pass"),
        ("FF[4]GM[4]SZ[9]RU[freestyle]\r\n", "c2pass"),
        ("FF[4]GM[4]CA[UTF-8]GN[game 12]PB[a\\]]PW[б]RE[0]GC[draw.]SZ[20]RU[standard]", "c2t20"),
        ("FF[4]GM[4]SZ[15]RU[renju]AP[other:1]", "c14pass"),
        ("FF[4]GM[4]SZ[15]RU[Renju]", "c14pass"),
        ("GM[4]FF[4]SZ[15]RU[renju]", "c14pass"),
        ("FF[4]GM[4]SZ[15]", "c14pass"),
        ("FF[4]GM[4]CA[UTF-8]GN[Final]PB[a]PW[b]RE[0]GC[draw.]SZ[15]RU[renju]", "c14pass"),
    ],
)
def test_only_the_first_releases_root_nodes_start_at_the_bottom_left(root, moves):
    assert Position.parse(f"(;{root};B[cb];W[tt])").pos() == moves


def test_marks_in_a_file_of_the_first_release_are_turned_with_its_moves():
    [tree] = trees_in(b"(;FF[4]GM[4]SZ[15]RU[renju];B[cb]LB[aa:ab]AR[aa:ab]N[ab])")
    assert body(tree) == "RU[renju];B[cn]LB[ao:ab]AR[ao:an]N[ab])"


def random_sgf(rng, cells, ply=0):
    def text():
        return "".join(rng.choices(["\\]", "\\\\", "(;", ")", "[", "\n", "я", "五", " a"], k=4))

    nodes = ""
    for _ in range(rng.randint(1, 3)):
        move = f"{'BW'[ply % 2]}[{cells[ply]}]" if rng.random() < 0.8 else ""
        extras = [f"C[{text()}]", f"LB[aa:{text()}][bb:x]", f"XX[{text()}]", "TE[1]"]
        nodes, ply = (
            nodes + ";" + move + "".join(rng.sample(extras, rng.randint(0, 2))),
            ply + bool(move),
        )
    count = rng.choice([0, 2, 3]) if ply < 6 else 0
    return nodes + "".join(f"({random_sgf(rng, cells, ply)})" for _ in range(count))


def test_a_library_reads_the_same_tree_before_and_after_we_rewrite_it():
    def whole(tree):
        return tree.sequence, [whole(child) for child in tree.children]

    rng = random.Random(1)
    for _ in range(100):
        cells = rng.sample([x + y for x in "acegikmo" for y in "acegikmo"], 20)
        root = "FF[4]GM[4]CA[UTF-8]AP[kletka:1]SZ[15]RU[Soosyrv-8]PB[a\\]]PW[б]DT[2004]C[x]"
        content = f"(;{root}{random_sgf(rng, cells)})".encode()
        [tree] = trees_in(content)
        before, after = map(sgf_grammar.parse_sgf_game, (content, sgf.write(tree).encode()))
        assert whole(after) == whole(before)


def test_a_variation_that_breaks_the_rules_is_kept_as_it_is():
    game = ";B[hh](;W[ii])(;AE[hh]AB[aa];B[zz];B[aa]W[bb]))"
    assert body(*trees_in(f"(;SZ[15]{game}".encode())) == game


def test_a_tree_may_be_far_deeper_than_pythons_stack():
    game = ";B[](;W[]" * 5000 + ")(;W[aa])" * 5000 + ")"
    assert body(*trees_in(f"(;SZ[15]{game}".encode())) == game


# Each has letters whose second byte is that of `\` or `]`, at the end too.
AWKWARD = {
    "GBK": "黑先淺，這是圿的變化淺",
    "Shift_JIS": "黒の評価は十分、次の表",
    "Big5": "本因坊成功",
}


@pytest.mark.parametrize("encoding", AWKWARD)
@pytest.mark.parametrize("escapes_bytes", [False, True])
def test_a_two_byte_letter_swallows_no_move(encoding, escapes_bytes):
    words = AWKWARD[encoding].encode(encoding)
    assert words.endswith(b"\\")
    words = sgf_grammar.escape_text(words) if escapes_bytes else words
    game = b"(;PB[%b]%%b;B[hh]C[%b];W[ig]C[%b];B[gj]C[ok];W[aa])" % (words, words, words)
    [tree] = trees_in(game % f"CA[{encoding}]".encode())
    assert tree.players[0] == tree.root.children[0].comment == AWKWARD[encoding]
    assert moves_in(game % f"CA[{encoding}]".encode()) == moves_in(game % b"") == ["h8i9g6a15"]


@pytest.mark.parametrize(
    ("named", "encoding", "words"),
    [
        ("CA[windows-1251]", "cp1251", "ход"),
        ("CA[gb2312]", "gbk", "谢谢"),  # these bytes are UTF-8 too
        ("CA[GBK]", "utf-8", "黑先必胜"),
        ("CA[GBK]", "utf-8", "好"),
        ("CA[GBK]", "utf-16", "好"),
        ("CA[UTF-8]", "cp1251", "чёрные выигрывают"),
        ("CA[no such]", "cp1251", "чёрные выигрывают"),
        ("", "latin-1", "Jürgen Müller"),
        ("", "gbk", "黑棋在这里有一个很好的进攻机会"),
    ],
)
def test_a_comment_is_read_in_its_encoding(named, encoding, words):
    [tree] = trees_in(f"(;GM[4]{named}C[{words}];B[hh])".encode(encoding))
    assert tree.root.comment == words


def test_each_game_of_a_collection_has_its_own_encoding():
    games = {"gbk": "淺", "cp1251": "ход", "shift_jis": "表"}
    content = b"\n".join(f"(;GN[(a)]C[{w}]CA[{e}];B[hh])".encode(e) for e, w in games.items())
    assert [tree.root.comment for tree in trees_in(content)] == list(games.values())


@pytest.mark.parametrize(
    ("caption", "encoding"),
    [
        *(("ХОД БЕЛЫХ", each) for each in ("utf-8-sig", "utf-16", "cp1251", "cp866", "koi8-r")),
        *(("白先", each) for each in ("gbk", "shift_jis", "big5")),
        ("Weiß am Zug", "cp1252"),
    ],
)
def test_a_caption_is_read_in_any_encoding(caption, encoding):
    content = f"{Position('h8i9')}\n{caption}".encode(encoding)
    assert moves_in(content) == ["h8i9pass"]


@pytest.mark.parametrize("encoding", ["UTF-8", "windows-1251", "UTF-16"])
def test_a_rif_game_brings_its_players_and_details(encoding):
    assert body(*trees_in(RIF.format(encoding, "").encode(encoding))) == (
        "RU[renju (Swap-5 free)]PB[Анна Б\\]]PW[Li]EV[Spring & autumn]RO[2]RE[0]GC[alt: i8]"
        "C[short];B[hh];W[ig];B[gj])"
    )


def test_a_bad_rif_game_loses_no_other():
    more = '<game id="6"><move>h8 ?</move></game><game id="7" rule="7"><move>a1</move></game>'
    (_, first), (place, bad), (_, last) = positions_in(RIF.format("UTF-8", more).encode())
    assert (Position.parse(first).rule, Position.parse(last).rule) == ("renju", "standard")
    assert place == "game 6: "
    with pytest.raises(InputError, match="move 2: expected a cell"):
        Position.parse(bad)


def test_a_library_keeps_its_variations_comments_and_labels():
    assert body(*trees_in(LIB)) == (
        "C[Book];B[hh]LB[ig:A][ab:x\\]]"
        "(;W[ig]C[Лучший ход\nи вторая строка];B[gj]HO[1])(;W[hg];B[]))"
    )


def test_a_branch_that_was_saved_alone_lacks_the_siblings_that_it_flags():
    assert moves_in(LIB_HEADER + b"\0\0\x78\0\x69\x80\x97\x40") == ["h8i9g6"]


@pytest.mark.parametrize("header", [b"", LIB_HEADER[:9] + b"\0" + LIB_HEADER[10:]])
def test_an_old_library_has_no_root_and_seven_bit_comments(header):
    assert body(*trees_in(header + b"\x78\x20p}\xa1\0\x69\x40")) == ";B[hh]C[på!];W[ig])"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LIB[:12], "breaks off at byte 12"),
        (LIB[:40], "breaks off at byte 40"),
        (LIB[:-2], "breaks off in the middle of a variation"),
        (LIB_HEADER + b"\x70\x40", "damaged at byte 21"),
        (LIB.replace(b"\x03\x04", b"\x04\x00"), "version 4.0"),
        (FILES["game.pos"][0][:-1], "nor a whole .lib or .pos"),
        (bytes([2, 112, 112]), "nor a whole .lib or .pos"),
    ],
)
def test_a_damaged_binary_file_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        moves_in(content)


def test_a_pos_file_of_any_length_is_told_from_text():
    cells = [n for n in range(225) if n % 15 % 5 and n // 15 % 5]  # no five fits among these
    rng = random.Random(1)
    for count in range(len(cells)):
        chosen = rng.sample(cells, count)
        [(_, text)] = positions_in(bytes([count, *chosen]))
        moves = [move for move, _ in read_record(text, None).played]
        assert moves == [(n % 15, 14 - n // 15) for n in chosen]
    assert moves_in(b"\nh8i9g7f10\n") == ["h8i9g7f10"]  # a length, then ten different bytes


def test_piskvorks_files_name_the_players():
    psq = "Piskvorky 15x15, 11:11, {}\n8,8,0\na.zip\nb.zip\n-1\n1,Renju\n"
    assert trees_in(psq.format(0).encode())[0].players == ("a.zip", "b.zip")
    assert trees_in(psq.format(1).encode())[0].players == ("b.zip", "a.zip")
    assert trees_in(FILES["game.rec"][0])[0].players == ("pbrain-a.exe", "homo-2")


def test_a_position_needs_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import kletka.games.gomoku.position;"
        "print(*{m.partition('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"kletka"]
