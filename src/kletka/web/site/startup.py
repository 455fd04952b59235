"""Sets Django up for one contest."""

import hashlib

import django
from django.conf import settings
from django.utils.translation import get_language

from kletka import translation
from kletka.contest import database
from kletka.contest.settings.config import Config
from kletka.web.site import settings as shared


def start(config: Config) -> None:
    """Its models can be imported afterwards, and its database is up to date."""
    key = database.secret_key(config.folder)
    own = {
        "CONTEST": config,
        "SECRET_KEY": key,
        # Cookies know no ports, and two classes' contests may share a machine.
        "SESSION_COOKIE_NAME": f"kletka-{hashlib.sha256(key.encode()).hexdigest()[:8]}",
        "DATABASES": {"default": database.database_settings(config.folder)},
        "LANGUAGE_CODE": config.language,
        "TIME_ZONE": config.time_zone,
        "CSRF_TRUSTED_ORIGINS": [config.origin] if config.origin else [],
        "CSRF_COOKIE_SECURE": config.is_https,
        "SESSION_COOKIE_SECURE": config.is_https,
    }
    settings.configure(**{name: v for name, v in vars(shared).items() if name.isupper()} | own)
    django.setup()
    translation.follow(lambda: get_language() or config.language)
    database.open_database(config.folder)
