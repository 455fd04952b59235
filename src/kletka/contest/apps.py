"""The contest as Django knows it, and the one contest that this process serves."""

from typing import cast

from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy

from kletka.contest.settings.config import Config


class ContestApp(AppConfig):
    name = "kletka.contest"
    verbose_name = gettext_lazy("Contest")
    default_auto_field = "django.db.models.BigAutoField"


def config() -> Config:
    return cast(Config, settings.CONTEST)
