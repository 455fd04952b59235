"""What the judge or the tester found. It is stored as a message, and translated where shown."""

import json

from kletka.messages import Message
from kletka.text import printable

_TEXT_LIMIT = 8000  # for each quotation, such as the compiler's words


def pack(findings: Message | None, secret: str = "") -> str:
    """Strikes out `secret`, a password that the source holds."""

    def tidied(text: str) -> str:
        text = (text.replace(secret, "***") if secret else text).replace("\r", "")
        return f"{text[:_TEXT_LIMIT].rstrip()}\n…" if len(text) > _TEXT_LIMIT else text

    return json.dumps(findings.with_texts(tidied).as_json(), default=str) if findings else ""


def shown(packed: str) -> str:
    """In the active language."""
    return printable(str(Message.from_json(json.loads(packed))).rstrip()) if packed else ""
