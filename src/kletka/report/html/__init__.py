"""A tournament, or one game, as one HTML file that needs no server and no network."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from html import escape
from importlib import import_module
from typing import cast

from kletka.arena.standings import Standing
from kletka.arena.store import Store
from kletka.errors import InputError
from kletka.game.loading import stored_viewer
from kletka.game.one_file.viewer import OneFileViewer
from kletka.game.outcome import Record
from kletka.game.viewer import Viewer
from kletka.report.html.bundle import STATIC, bundle
from kletka.report.html.contents import read_contents
from kletka.report.html.game_report import GameReport
from kletka.report.html.one_file import OneFileReport
from kletka.report.html.parts import Parts, inert_json
from kletka.report.html.sentences import translations
from kletka.report.html.series import series
from kletka.report.html.single_game import single_game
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
{without_script}
</noscript></main>
<script type="application/json" id="summary">{summary}</script>
<script type="application/json" id="translations">{translations}</script>
{parts}
<script type="module">{script}</script>
</body>
</html>
"""


def render(
    store: Store, *, title: str | None = None, language: str | None = None, trusted: bool = False
) -> str:
    """The title defaults to the folder's name, and the language to the reader's."""
    viewer = stored_viewer(store.settings, trusted=trusted)
    game = _game_report(viewer)
    rows, progress, summary, parts = read_contents(store, game)
    warning = "" if progress.is_finished else f"<p>{progress.warning()}</p>"
    plain = f"{warning}<table>{''.join(map(_plain_row, rows))}</table>"
    summary["gameTitle"] = {code: viewer.title(code) for code in LANGUAGES}
    return _page(game, title or store.folder.resolve().name, language, summary, parts, plain)


def render_game(
    viewer: Viewer, record: Record, *, seat: int | None = None, language: str | None = None
) -> str:
    """A page with one game's replay, and what the bots printed.

    With `seat`, it holds only what that player knew. Of the opponent's fault it has just the kind.
    """
    game = _game_report(viewer)
    summary = {"standings": [], "single": single_game(game, record, seat)}
    plain = f"<p>{escape(' — '.join(record.players))}</p>"
    return _page(game, viewer.title(language or "en"), language, summary, Parts(), plain)


def render_series(
    viewer: Viewer, records: Sequence[Record], bot: str, settings: Mapping[str, object]
) -> str:
    """A page for a frame: some games of `bot`, as `render_game` has them for its seat, and advice.

    `settings` are the game's. It takes the language of the page around it.
    """
    game = _game_report(viewer)
    summary = {
        "standings": [],
        "settings": {name: settings.get(name) for name in game.shown_settings},
        "series": series(game, records, bot, settings),
    }
    return _page(game, viewer.title("en"), None, summary, Parts(), "")


def _game_report(viewer: Viewer) -> GameReport:
    if isinstance(viewer, OneFileViewer):
        return OneFileReport(viewer)
    return cast(GameReport, import_module(f"{viewer.package}.report").REPORT)


def _page(
    game: GameReport,
    title: str,
    language: str | None,
    summary: Mapping[str, object],
    parts: Parts,
    without_script: str,
) -> str:
    if language not in (None, *LANGUAGES):
        raise InputError(f"the language must be {' or '.join(LANGUAGES)}, not {language!r}")
    title = title.encode(errors="replace").decode()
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
        without_script=without_script,
        summary=inert_json({**summary, "title": title, "language": language}),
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
