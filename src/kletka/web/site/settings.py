"""The Django settings that all contests share; `startup.py` adds each one's own."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[2]

CONTEST: object = None

INSTALLED_APPS = [
    "kletka.contest.apps.ContestApp",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django_ace",  # only for the editor's scripts
    "kletka.web.site",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "kletka.web.site.middleware.locked_down",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "kletka.web.site.middleware.contest_context",
            ]
        },
    }
]
ROOT_URLCONF = "kletka.web.site.urls"
# No link is ever built from a request's Host, so a class may reach the site by any name.
ALLOWED_HOSTS = ["*"]
CSRF_FAILURE_VIEW = "kletka.web.site.accounts.pages.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # the server limits a request, by the sources' own limits

STATIC_URL = "/static/"
STATICFILES_DIRS = [_PACKAGE / "report" / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "contest.Entrant"
AUTHENTICATION_BACKENDS = ["kletka.web.site.backend.NickBackend"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "kletka.web.site.accounts.forms.PasswordRules"}]
PASSWORD_HASHERS = ["kletka.contest.accounts.hashing.Hasher"]
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [_PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(message)s", "datefmt": "%Y-%m-%d %H:%M:%S"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"]},
    "loggers": {"django": {"level": "ERROR", "handlers": []}},
}
