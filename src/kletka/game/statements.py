"""Statements and starter bots that lie in a game's folder."""

import re
from collections.abc import Mapping
from pathlib import Path


def read_statement(folder: Path, language: str, values: Mapping[str, object]) -> str:
    return filled((folder / f"statement.{language}.md").read_text("utf-8"), values)


def filled(statement: str, values: Mapping[str, object]) -> str:
    """Puts each setting's value in place of its `{name}`. Other braces stay."""

    def spelled(place: re.Match[str]) -> str:
        value = values.get(place[1], place[0])
        return f"{value:.15g}" if isinstance(value, float) else str(value)

    return re.sub(r"\{(\w+)\}", spelled, statement)


def read_starters(folder: Path) -> dict[str, bytes]:
    files = sorted((folder / "starters").glob("[!_]*.*"))
    return {file.name: file.read_bytes() for file in files}
