"""Converts one statement, as a process of its own: any parser is slow on some input.

Standard input is the arguments of `convert`, in JSON, and standard output is the HTML.
"""

import html
import json
import sys

from kletka.errors import MachineError
from kletka.judge.statement import markup
from kletka.judge.statement.converters import MACHINE_FAULT, ConversionError
from kletka.judge.statement.latex import latex_to_html
from kletka.judge.statement.markdown import markdown_to_html


def convert(text: str, suffix: str, language: str, pictures: list[str]) -> str:
    if suffix == ".tex":
        return markup.cleaned(latex_to_html(text, set(pictures), language))
    if suffix == ".md":
        return markup.cleaned(markdown_to_html(text, set(pictures)))
    return f'<pre class="prose">{html.escape(text)}</pre>'


def main() -> None:
    try:
        sys.stdout.buffer.write(convert(*json.load(sys.stdin)).encode())
    except ConversionError as error:
        sys.exit(str(error))
    except (RecursionError, MemoryError):
        sys.exit("it is too large, or nested too deeply")
    except MachineError as error:
        print(error, file=sys.stderr)
        sys.exit(MACHINE_FAULT)


if __name__ == "__main__":
    main()
