"""Which passwords are easy to guess, and how kletka makes ones that are not."""

from functools import cache

from django.contrib.auth.password_validation import CommonPasswordValidator

LEAST_LENGTH = 6
_LEAST_LETTERS = 4  # different ones
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # none can be misread on paper
# What a Russian keyboard gives for a Latin password: йцукен is qwerty.
_SAME_KEYS = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")


def is_weak(password: str) -> bool:
    typed = password.strip().lower()
    is_short = len(typed) < LEAST_LENGTH or len(set(typed)) < _LEAST_LETTERS
    return is_short or typed.translate(_SAME_KEYS) in _common() or typed == "пароль"


def spell(secret: bytes, length: int) -> str:
    """A password made from random bytes, of which there are at least as many."""
    number, base = int.from_bytes(secret), len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(length))


@cache
def _common() -> set[str]:
    return CommonPasswordValidator().passwords
