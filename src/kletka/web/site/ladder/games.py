"""One's own ladder games, and their replays. The organiser may look as any bot."""

from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from kletka.contest import packed_games
from kletka.contest.ladder.table import table_of
from kletka.contest.models import LadderBot, LadderGame, LadderPair
from kletka.contest.problems import GameProblem
from kletka.game.outcome import Record
from kletka.game.result import Result
from kletka.web.site.frames import frame_response, replay_page
from kletka.web.site.ladder.pages import ladder_problem


@login_required
def own_games(request: HttpRequest, number: int) -> HttpResponse:
    problem, nick = ladder_problem(request, number), request.user.get_username()
    name = request.GET.get("bot", nick) if request.user.is_staff else nick
    bot = next((each for each in _bots(problem) if each.name == name), None)
    context = {
        "problem": problem,
        "bot": bot,
        "rows": _opponents(problem, bot) if bot else [],
        "warning": problem.game.ladder_warning(),
    }
    return render(request, "site/ladder/games.html", context)


@login_required
def replay(
    request: HttpRequest, number: int, pk: int, seat: int, *, is_frame: bool = False
) -> HttpResponse:
    """Another's game is as absent as one that has left the ladder with its bot."""
    problem = ladder_problem(request, number)
    games = LadderGame.objects.filter(first__ladder__problem=problem.key)
    game = games.select_related("first", "second").filter(pk=pk).first()
    names = (game.first.name, game.second.name) if game else ("", "")
    is_allowed = seat < 2 and (request.user.is_staff or names[seat] == request.user.get_username())
    if not (game and is_allowed):
        words = _("You have no such game. A bot's games leave the ladder when it is replaced.")
        return render(request, "site/notice.html", {"words": words}, status=404)
    if is_frame:
        record = Record(game.number, names, *packed_games.unpack(game.outcome))
        return frame_response(replay_page(problem, record, names[seat]))
    context = {"problem": problem, "name": names[seat], "warning": problem.game.ladder_warning()}
    return render(request, "site/ladder/replay.html", context)


def _bots(problem: GameProblem) -> list[LadderBot]:
    return list(LadderBot.objects.filter(ladder__problem=problem.key))


def _opponents(problem: GameProblem, bot: LadderBot) -> list[dict[str, object]]:
    """In the ladder's order, each with the score and the games that can be watched."""
    scores, replays = {}, defaultdict(list)
    for pair in LadderPair.objects.filter(Q(one=bot) | Q(other=bot)):
        if pair.one_id == bot.pk:
            other, wins, forfeits = pair.other_id, pair.one_wins, pair.one_forfeits
        else:
            other, wins, forfeits = pair.one_id, pair.other_wins, pair.other_forfeits
        losses = pair.games - wins - pair.draws
        scores[other] = {"wins": wins, "draws": pair.draws, "losses": losses, "forfeits": forfeits}
    kept = LadderGame.objects.filter(Q(first=bot) | Q(second=bot)).order_by("number")
    for pk, first, second, number, result in kept.values_list(
        "pk", "first", "second", "number", "result"
    ):
        seat = int(second == bot.pk)
        end = "drawn" if result == Result.DRAW else "won" if result == seat else "lost"
        replays[first if seat else second].append((f"{pk}/{seat}/", number, end))
    ids = {each.name: each.pk for each in _bots(problem)}
    return [
        {
            "rank": row.rank,
            "name": row.bot,
            "replays": replays[ids[row.bot]],
            **scores[ids[row.bot]],
        }
        for row in table_of(problem.key)
        if ids.get(row.bot) in scores
    ]
