"""The addresses under /ladder/."""

from django.urls import path

from kletka.web.site.ladder import games, pages

_GAME = "<int:number>/games/<int:pk>/<int:seat>/"

urlpatterns = [
    path("", pages.first_ladder, name="ladders"),
    path("<int:number>/", pages.ladder, name="ladder"),
    path("<int:number>/screen/", pages.ladder, {"is_screen": True}, name="ladder-screen"),
    path("<int:number>/games/", games.own_games, name="ladder-games"),
    path(_GAME, games.replay, name="ladder-replay"),
    path(f"{_GAME}frame", games.replay, {"is_frame": True}),
]
