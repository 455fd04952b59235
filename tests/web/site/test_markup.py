import pytest

from kletka.web.site.markup import from_latex, from_markdown


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# Sum\nAdd *two*. {{nextsample}}", "<p>Add <em>two</em>.</p>"),
        (r"$a_i * b_i * c \le 2^{n+1}$", "<p>a_i * b_i * c ≤ 2^(n+1)</p>"),
        ("$5 or $6, and `$x$`", "<p>$5 or $6, and <code>$x$</code></p>"),
        ("$<b>$ <i>", "<p>&lt;b&gt; &lt;i&gt;</p>"),
    ],
)
def test_markdown(text, html):
    assert from_markdown(text).strip() == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("\\problemname{Sum}\nOne\nline. % \\section{no}\n", "<p>One line.</p>"),
        ("\\section*{Input}\n$n < 10^{18}$, 5\\%", "<h2>Input</h2><p>n &lt; 10^18, 5%</p>"),
        ("\\begin{Output}\nYes.\n\\end{Output}", "<h2>Output</h2><p>Yes.</p>"),
        (r"\illustration{0.3}{a_b.png}{A cat}", '<p><img src="a_b.png" alt=""></p><p>A cat</p>'),
        (
            r'\begin{figure}[h]\includegraphics[width=5cm]{//x/"}\end{figure}',
            '<p><img src="%2F%2Fx%2F%22" alt=""></p>',
        ),
        (r"\begin{itemize}\item a \item b\end{itemize}", "<p>* a <br>  * b</p>"),
    ],
)
def test_latex(text, html):
    assert from_latex(text) == html
