"""A contest's database and its secret key."""

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import dj_database_url
from django.contrib.auth import get_user_model
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from kletka.contest.locks import lock
from kletka.errors import InputError, MachineError, extra

_SQLITE = "contest.sqlite"
_POSTGRESQL = "postgresql.txt"  # marks a folder whose database is elsewhere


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
        if not (folder / _POSTGRESQL).exists() and _has_entrants(folder / _SQLITE):
            raise InputError(f"{folder / _SQLITE} has entrants already; unset DATABASE_URL")
        with extra("postgres"):
            import psycopg  # noqa: F401
        try:
            return {**dj_database_url.parse(url), **lasting}
        except ValueError:  # its message could quote the password
            raise InputError("DATABASE_URL is malformed; percent-encode its parts") from None
    if (folder / _POSTGRESQL).exists():
        raise InputError(f"{folder}: this contest is in PostgreSQL; set DATABASE_URL as before")
    if not (path := folder / _SQLITE).exists():
        path.touch(0o600)
    options = {
        # An entry that was acknowledged survives a power cut.
        "init_command": "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options, **lasting}


def open_database(folder: Path) -> None:
    """Brings it up to date. The applied migrations are the stored format's version."""
    name = connection.settings_dict["NAME"]
    try:
        with lock("migrate"):
            executor = MigrationExecutor(connection)
            loader = executor.loader
            unknown = loader.applied_migrations.keys() - loader.disk_migrations
            if any(app == "contest" for app, _ in unknown):
                raise InputError(f"the database {name} is from a newer kletka; upgrade kletka")
            if executor.migration_plan(loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
            if connection.vendor == "postgresql":
                _claim(folder / _POSTGRESQL, name)
    except (OperationalError, ImproperlyConfigured) as error:
        raise MachineError(f"the database {name}: {error}") from error
    except DatabaseError as error:
        raise InputError(f"the database {name} is damaged, or not a contest's: {error}") from error


def _claim(mark: Path, name: str) -> None:
    """Two contests in one database would take each other's entrants for their own."""
    if not mark.exists():
        if get_user_model().objects.exists():
            raise InputError(f"the database {name} holds another contest; make one for each")
        mark.write_text("This contest is in PostgreSQL. Set DATABASE_URL for every command.\n")


def _has_entrants(path: Path) -> bool:
    if path.exists():
        with closing(sqlite3.connect(path)) as database, suppress(sqlite3.DatabaseError):
            query = "SELECT 1 FROM contest_entrant WHERE NOT is_staff"
            return bool(database.execute(query).fetchone())
    return False
