"""A contest's database and its secret key."""

import os
import secrets
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from kletka.contest.locks import lock
from kletka.errors import InputError, MachineError, extra


def secret_key(folder: Path) -> str:
    path = folder / "secret.key"
    if not (path.exists() and path.stat().st_size):
        path.touch(0o600)
        path.write_text(secrets.token_urlsafe(48))
    return path.read_text().strip()


def database_settings(folder: Path) -> dict[str, Any]:
    lasting = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    if url := os.environ.get("DATABASE_URL"):
        if not url.startswith(("postgres://", "postgresql://")):
            raise InputError("DATABASE_URL must be like postgresql://USER:PASSWORD@HOST/NAME")
        with extra("postgres"):
            import psycopg  # noqa: F401
        try:
            return {**dj_database_url.parse(url), **lasting}
        except ValueError:  # its message could quote the password
            raise InputError("DATABASE_URL is malformed; percent-encode its parts") from None
    if not (path := folder / "contest.sqlite").exists():
        path.touch(0o600)
    options = {
        # An entry that was acknowledged survives a power cut.
        "init_command": "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options, **lasting}


def migrate() -> None:
    """The applied migrations are the stored format's version."""
    name = connection.settings_dict["NAME"]
    try:
        with lock("migrate"):
            executor = MigrationExecutor(connection)
            loader = executor.loader
            if any(
                app == "contest"
                for app, _ in loader.applied_migrations.keys() - loader.disk_migrations
            ):
                raise InputError(f"the database {name} is from a newer kletka; upgrade kletka")
            if executor.migration_plan(loader.graph.leaf_nodes()):
                from django.core.management import call_command

                call_command("migrate", verbosity=0, skip_checks=True)
    except (OperationalError, ImproperlyConfigured) as error:
        raise MachineError(f"the database {name}: {error}") from error
    except DatabaseError as error:
        raise InputError(f"the database {name} is damaged, or not a contest's: {error}") from error
