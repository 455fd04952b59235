"""Exits with 42 if the input is as the statement promises."""

import re
import sys

form = re.fullmatch(r"([1-9]\d*)\n((?:\n(?:[.#]{10}\n){10})+)", sys.stdin.read())
sys.exit(42 if form and len(form[2]) == 111 * int(form[1]) and int(form[1]) <= 500 else 43)
