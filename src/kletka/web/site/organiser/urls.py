"""The addresses under /organiser/."""

from django.urls import path

from kletka.web.site.organiser import overview

urlpatterns = [
    path("", overview.overview, name="organiser"),
    path("close/", overview.close, name="close"),
]
