"""In the home tester these replace kletka's own, which need its catalogue and libraries."""

TRANSLATIONS: dict[str, str] = {}


def gettext(english: str) -> str:
    return TRANSLATIONS.get(english, english)


def decode(content: bytes, encoding: object = None) -> str:
    return content.decode(errors="replace")
