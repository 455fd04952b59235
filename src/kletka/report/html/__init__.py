"""A tournament as one HTML file that needs no server and no network."""

import base64
import hashlib
from html import escape
from importlib import import_module

from kletka.arena.standings import Standing
from kletka.arena.store import Store
from kletka.errors import InputError
from kletka.game.loading import stored_viewer
from kletka.report.html.bundle import STATIC, bundle
from kletka.report.html.contents import read_contents
from kletka.report.html.parts import inert_json
from kletka.report.html.sentences import translations
from kletka.translation import LANGUAGES

_STYLES = ("theme.css", "boards.css", "report/report.css")
_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{style}</style>
</head>
<body>
<main><noscript>
<h1>{title}</h1>
<p class="notice">Open this file in a browser with JavaScript to see the games.<br>
<span lang="ru">Чтобы посмотреть партии, откройте этот файл в браузере с JavaScript.</span></p>
{unfinished}<table>{rows}</table>
</noscript></main>
<script type="application/json" id="summary">{summary}</script>
<script type="application/json" id="translations">{translations}</script>
{parts}
<script type="module">{script}</script>
</body>
</html>
"""


def render(store: Store, *, title: str | None = None, language: str | None = None) -> str:
    """The title defaults to the folder's name, and the language to the reader's."""
    if language not in (None, *LANGUAGES):
        raise InputError(f"the language must be {' or '.join(LANGUAGES)}, not {language!r}")
    title = (title or store.folder.resolve().name).encode(errors="replace").decode()
    viewer = stored_viewer(store.settings)
    titles = {code: viewer.title(code) for code in LANGUAGES}
    game = import_module(f"{viewer.package}.report").REPORT
    rows, progress, summary, parts = read_contents(store, game)
    styles = [*(STATIC / name for name in _STYLES), game.static / "style.css"]
    style = "".join(file.read_text("utf-8") for file in styles)
    script = bundle(game.static / "main.js")
    return _PAGE.format(
        language=language or LANGUAGES[0],
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
        title=escape(title),
        icon=base64.b64encode((STATIC / "icon.svg").read_bytes()).decode(),
        style=style,
        unfinished="" if progress.is_finished else f"<p>{progress.warning()}</p>",
        rows="".join(map(_plain_row, rows)),
        summary=inert_json({**summary, "title": title, "gameTitle": titles, "language": language}),
        translations=inert_json(translations(script)),
        parts="\n".join(
            f'<script type="text/plain" id="{name}">{text}</script>' for name, text in parts.items()
        ),
        script=script,
    )


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _plain_row(row: Standing) -> str:
    return f"<tr><td>{row.rank}<td>{escape(row.bot)}<td>{row.points}"
