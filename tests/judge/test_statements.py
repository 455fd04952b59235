"""Statements become safe HTML, and nothing in them is lost in silence."""

import re
import shutil

import pytest

from kletka.judge.package.reader import read_problem
from kletka.judge.statement import convert, converters, rendering
from tests.judge.packages import LIMITS, package

PDF = b"%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj 3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 1]>>endobj trailer<</Root 1 0 R>>"
BESIDE = {"a b.png": "PNG", "more/c.pdf": PDF, "part.tex": "Part % x\n", "code.txt": "a % b\n"}


@pytest.fixture
def _in_process(monkeypatch):
    """Spares a test the start of an interpreter."""
    monkeypatch.setattr(rendering, "statement_to_html", convert.convert)


in_process = pytest.mark.usefixtures("_in_process")


def rendered(folder, text, name="problem.en.tex"):
    files = {f"statement/{name}": content for name, content in (BESIDE | {name: text}).items()}
    problem = read_problem(package(folder, files | {"problem.yaml": LIMITS + "constants: {n: 7}"}))
    return rendering.render(folder / "statement" / name, problem)


def words(html):
    """The text that a reader sees."""
    html = re.sub(r"<annotation.*?</annotation>", "", html, flags=re.DOTALL)
    return " ".join(re.sub(r"<[^>]*>", "", html).replace("&nbsp;", " ").split())


LATEX = {
    "\\problemname{Sum}\nOne\nline. % secret\n": "One line.",
    "\\problemname\nOne": "One",
    r"\renewcommand{\problemname}[1]{#1:}\problemname{Sum} one": "Sum: one",
    r"Print \texttt{YES} if $a \ne b \lt \constant{n}$": "Print YES if a≠b&lt;7",
    r"$x^{{n}}$, \constant{n}": "xn, 7",
    r"\texttt{a--b 'c' $x \le 1$} {\tt --} -- <<q>> \t{no}": "a--b 'c' x≤1 -- – «q» no",
    r"$\texttt{YES} {\tt NO} {\rm d} \color{red} \mbox{да}$": "YESNOdда",
    r"\noindent{\bf A} \medskip 5 \hfill [b] \vspace*{1cm}{\small c} \mbox{d}": "A 5 [b] c d",
    r"\begin{itemize}\item[(a)] one\end{itemize}": "(a) one",
    r"\begin{Input}a\end{Input}\begin{Output}b\end{Output}": "Input a Output b",
    r"\begin{tabular}{ll}a&b\\\cline{1-2}\multirow{2}{*}{c}&d\\&e\end{tabular}": "a b c d e",
    r"See \ref{t}, \ref{g}.\begin{figure}x\caption{F}\end{figure}"
    r"\begin{table}[h]y\caption{T}\label{t}\end{table}"
    r"\begin{wrapfigure}{r}{3cm}z\caption{G}\label{g}\end{wrapfigure}": (
        "See 1, 2. x Figure 1: F y Table 1: T z Figure 2: G"
    ),
    r"\title{A}\author{B}\date{C}\maketitle\begin{abstract}d\end{abstract}": "A B C d",
    r"\begin{equation}x\tag{*}\end{equation}": "x(*)",
    r"\resizebox{\textwidth}{!}{\begin{tabular}{ll}a&b\end{tabular}} \scalebox{2}{c}": "a b c",
    r"\newcommand{\maxn}{10^5}\epigraph{a}{b} $\maxn$": "a b 105",
    r"\input{part} \lstinputlisting[language=C]{./code.txt} % \input{part}": "Part a % b",
}


@pytest.mark.parametrize("text", LATEX)
@in_process
def test_latex_keeps_its_words(tmp_path, text):
    result = rendered(tmp_path, text)
    assert (words(result.html), result.warnings) == (LATEX[text], ())


@pytest.mark.parametrize(
    ("name", "text", "html"),
    [
        ("tex", r"$\frac{a+b}{2}$", "<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn>"),
        ("tex", "$y$-axis", "</math>-</span>axis"),
        ("tex", r"$${a \over 2}$$", "<mfrac><mi>a</mi><mn>2</mn>"),
        ("tex", r"\href{https://example.org/a}{notes}", '<a href="https://example.org/a"'),
        ("tex", "\\begin{verbatim}\n\\item[1]  2\n\\end{verbatim}", "<pre><code>\\item[1]  2<"),
        ("tex", r"a\footnote{b}", '<li id="fn1"'),
        ("tex", r"\illustration{.3}{a b}{c}", 'style="width:30%">\n<p><img src="a%20b.png"'),
        ("tex", r"\includegraphics[width=5cm]{more/c}", 'src="more/c.pdf" alt="" style="width:5cm'),
        ("tex", r"a \nextsample b", '<hr class="nextsample">'),
        ("md", r"$a_i * b_i * c \le 2^{n+1}$", "<msup><mn>2</mn><mrow><mi>n</mi><mo>+</mo>"),
        ("md", "$$\nx\n- y\n$$", '<math display="block">'),
        ("md", "# Sum\n$5 or $6, `$x$`, {{n}}", "<p>$5 or $6, <code>$x$</code>, 7</p>"),
        ("md", "| a |\n|--:|\n| $b$ |", 'right"><span class="formula"><math'),
        ("md", "a[^1]\n\n[^1]: b", '<li id="fn1"'),
        ("md", "![a](<a b.png>) x<sup>2</sup>", '<img src="a%20b.png" alt="a"> x<sup>2</sup>'),
        ("md", "![By *A*](<a b.png>)", '<span class="caption">By <em>A</em></span>'),
        ("txt", "a <b>", ">a &lt;b&gt;</pre>"),
    ],
)
@in_process
def test_markup(tmp_path, name, text, html):
    result = rendered(tmp_path, text, f"problem.en.{name}")
    assert html in result.html
    assert result.warnings == ()


@pytest.mark.parametrize(
    ("name", "piece"),
    [
        *(
            ("tex", piece)
            for piece in (r"\odd{word}", r"$\odd x$", r"\ref{nowhere}", r"\constant{m}")
        ),
        ("tex", r"\begin{tikzpicture}\draw (0,0);\end{tikzpicture}"),
        ("tex", r"\includegraphics{missing}"),
        *(("md", piece) for piece in (r"$\odd x$", "![a](https://example.org/a.png)")),
        ("md", "<b and c>"),
        ("md", '<img src="../data/secret/1.png">'),
    ],
)
@in_process
def test_what_cannot_be_converted_is_shown_as_written_and_reported(tmp_path, name, piece):
    result = rendered(tmp_path, f"Before {piece} after", f"problem.en.{name}")
    escaped = piece.replace("<", "&lt;").replace(">", "&gt;")
    assert words(result.html) == f"Before {escaped} after"
    assert result.warnings == (f"problem.en.{name}: shown as written: {piece}",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("One\ntwo }\nthree", "line 2"),
        (r"\def\a{\a}\a", "oop"),
        ("\\textbf{" * 2000 + "}" * 2000, "too deeply|too long"),
        ("".join(f"\\def\\{a}{{{9 * (chr(92) + b)}}}" for a, b in zip("abcdefghij", "bcdefghijk", strict=True)) + r"\def\k{x }\a", "too long|oop"),
    ],
    ids=["a syntax error", "a loop", "deep nesting", "a billion words"],
)  # fmt: skip
def test_a_statement_that_defeats_the_converter_is_all_shown(tmp_path, monkeypatch, text, cause):
    monkeypatch.setattr(converters, "CPU_SECONDS", 1)
    result = rendered(tmp_path, f"{text} % secret")
    assert words(result.html) == " ".join(text.split())
    assert re.search(f"all shown as written: .*({cause})", *result.warnings)


def test_markdown_that_is_slow_to_parse_is_stopped_too(tmp_path, monkeypatch):
    monkeypatch.setattr(converters, "CPU_SECONDS", 1)
    assert "too long" in rendered(tmp_path, "![" * 99_000, "problem.en.md").warnings[0]


def test_a_statement_that_includes_itself_is_reported(tmp_path):
    assert "includes over 100 files" in rendered(tmp_path, r"\input{problem.en}").warnings[0]


def test_a_missing_converter_is_reported_and_not_remembered(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        result = rendered(tmp_path, "Without $x$")
    assert words(result.html) == "Without $x$"
    assert "apt-get install pandoc" in result.warnings[0]
    assert "<math" in rendered(tmp_path, "Without $x$").html


@pytest.mark.parametrize("command", ["input", "include", "lstinputlisting", "usepackage"])
@in_process
def test_no_file_outside_the_statements_folder_is_read(tmp_path, command):
    for suffix in ("tex", "sty"):
        (tmp_path / f"private.{suffix}").write_text(r"\def\x{73519} 73519")
    (tmp_path / "p/statement").mkdir(parents=True)
    (tmp_path / "p/statement/.link.tex").symlink_to(tmp_path / "private.tex")
    names = (f"{tmp_path}/private", "../../private.tex", ".link", "../data/secret/1.in")
    result = rendered(
        tmp_path / "p", "".join(f"\\{command}{{{name}}}\n\n" for name in names) + r"\x"
    )
    assert not re.search("73519|2 3", result.html)
    assert result.warnings


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tex", r"\href{javascript:alert(1)}{a} <script>alert(1)</script>"),
        ("tex", r'\textcolor{red" onclick="alert(1)}{a} $\text{<script>}$ \illustration{"><script>}{a b}{}'),
        ("md", '<a href="javascript:alert(1)" onclick="alert(1)">a</a> [b](javascript:alert(1))'),
        ("md", "<div>\n<script>alert(1)</script><iframe></iframe><form>\n<script"),
        ("md", '<div style="position:fixed;background:url(//example.org)">a</div>'),
    ],
)  # fmt: skip
@in_process
def test_no_script_gets_through(tmp_path, name, text):
    html = rendered(tmp_path, text, f"problem.en.{name}").html
    assert not re.search(r"<(script|iframe|form)|<[^>]*(onclick=|javascript:|url\(|position)", html)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
@in_process
def test_a_russian_statement_saved_on_windows(tmp_path, encoding):
    text = "Даны два целых числа.\r\n\\begin{Input}Одна строка.\\end{Input}\r\n".encode(encoding)
    html = rendered(tmp_path, text, "problem.ru.tex").html
    assert words(html) == "Даны два целых числа. Входные данные Одна строка."


def test_pictures_are_those_beside_the_statement(tmp_path):
    package(tmp_path, {"statement/solution.pdf": PDF, "data/secret/1.png": "a"})
    rendered(tmp_path, "")
    problem = read_problem(tmp_path)
    content, kind = rendering.picture(problem.statement("en"), problem, "more/c.pdf")
    assert (content[:4], kind) == (b"\x89PNG", "image/png")
    for name in ("part.tex", "solution.pdf", "../data/secret/1.png"):
        assert rendering.picture(problem.statement("en"), problem, name) is None

    shutil.rmtree(tmp_path / "statement")
    (tmp_path / "problem.pdf").write_bytes(PDF)
    assert problem.statement("ru") == tmp_path / "problem.pdf"
    assert rendering.picture(problem.statement("en"), problem, "data/secret/1.png") is None


def test_pictures_may_be_in_a_linked_folder_and_a_damaged_one_is_reported(tmp_path):
    package(tmp_path, {"shared/good.png": "PNG", "shared/bad.pdf": "no", "statement/a": ""})
    (tmp_path / "statement/art").symlink_to("../shared")
    (tmp_path / "shared/again").symlink_to(".")
    assert rendered(tmp_path, r"\includegraphics{art/good}\includegraphics{art/bad}").warnings == ()
    [warning] = rendering.statement_warnings(read_problem(tmp_path))
    assert re.search(r"a picture is not shown: .*art/bad\.pdf", warning)


def test_a_statement_at_the_top_that_leads_out_is_not_one(tmp_path):
    (tmp_path / "private.pdf").write_bytes(PDF)
    (package(tmp_path / "p") / "problem.pdf").symlink_to("../private.pdf")
    assert read_problem(tmp_path / "p").statement("en") is None
