"""The addresses under /organiser/."""

from django.urls import path

from kletka.web.site.organiser import entrants, exports, overview, similar

urlpatterns = [
    path("", overview.overview, name="organiser"),
    path("close/", overview.close, name="close"),
    path("entrants/", entrants.entrant_list, name="entrants"),
    path("entrants/import/", entrants.class_list, name="class-list"),
    path("entrants/enrol/", entrants.enrol, name="enrol"),
    path("entrants/slips/<slug:ticket>/", entrants.slip_sheet, name="slips"),
    path("access/", entrants.access, name="access"),
    path("similar/", similar.pair_list, name="similar"),
    path("similar/<int:pk>/<str:other>/", similar.two_sources, name="two-sources"),
    path("results.xlsx", exports.workbook, name="workbook"),
    path("contest.zip", exports.everything, name="everything"),
]
