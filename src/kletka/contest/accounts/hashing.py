"""How passwords are hashed."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MB. Every letter is a sign-in, and so is a whole class at the bell."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1
