"""Test a bot before sending it: compile it, play it, and explain what goes wrong.

Given a game's file instead of a bot, play that game at random and check it.
Exit status: 0 it passed, 1 it is at fault.
"""

import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kletka.arena.scratch import scratch_store
from kletka.cli.game_options import add_game_options, given_options
from kletka.cli.progress import progress
from kletka.errors import InputError
from kletka.game.arena_game import ArenaGame
from kletka.game.bots import Bot, Kind, find_bots
from kletka.game.loading import bundled_games, default_game, find_game
from kletka.game.one_file.game import OneFileGame, python_source
from kletka.game.one_file.mistakes import GameError
from kletka.game.one_file.source import is_game_file, is_plain_bot
from kletka.options import SOURCE_SIZE, add_play_options, bot_help, whole_number
from kletka.sandbox.backend import require_trust
from kletka.tester.bots import plan_test, run_test
from kletka.tester.games import check_game
from kletka.text import join_command, printable
from kletka.translation import gettext as _

_RANDOM_GAMES = 100


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bot", metavar="BOT", help=_("{bot_help}. Or a game's file").format(bot_help=bot_help())
    )
    parser.add_argument(
        "--game", metavar="GAME", help=_("a name or a file (default: whichever the bot plays)")
    )
    parser.add_argument(
        "--games", type=whole_number(100_000), metavar="N", help=_("how many to play")
    )
    add_play_options(parser)
    # Which options there are depends on the game, so that is looked for first.
    words, early = parser.get_default("words"), ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--game", nargs="?")
    named = early.parse_known_args(words)[0].game
    try:
        name = named or next(filter(_is_game, words[1:]), None)
        candidates = [find_game(name)] if name else _games_with_own_interface()
    except GameError as error:
        if named:
            raise
        parser.exit(_failed(error))  # now, or the game's own options would be refused first
    parser.set_defaults(candidates=candidates)
    options = {option.name: option for game in reversed(candidates) for option in game.options()}
    add_game_options(parser, _("the game's settings"), options.values())


def run(args: Namespace) -> int:
    require_trust(args.trust)
    if _is_game(args.bot):
        return _check_game(args)
    game, bot = _game_and_bot(args)
    values = given_options(args)
    if unknown := {*values} - {option.name for option in game.options()}:
        raise InputError(
            _(
                "--{option} is no option of {name}, which {bot} seems to play; --game names another"
            ).format(option=min(unknown), name=game.name, bot=bot.name)
        )
    game = game.configured({**game.test_defaults(values), **values}, trusted=args.trust)
    game.require_playable([bot])
    return _check_bot(game, bot, args)


def _is_game(word: str) -> bool:
    return is_game_file(python_source(word))


def _games_with_own_interface() -> list[ArenaGame]:
    """The default one first."""
    default = default_game()
    names = [name for name, path in bundled_games().items() if path.is_dir()]
    return [find_game(name) for name in sorted(names, key=lambda name: name != default)]


def _game_and_bot(args: Namespace) -> tuple[ArenaGame, Bot]:
    games = [game.configured({}, trusted=args.trust) for game in args.candidates]
    builtin = args.bot.partition("builtin:")[2]
    games = [game for game in games if builtin in game.builtins()][:1] or games
    size = {name: kb for name, kb in given_options(args).items() if name == SOURCE_SIZE.name}
    games = [game.configured(size, trusted=args.trust) for game in games]
    bot, *others = find_bots([args.bot], games[0].builtin, games[0].source_limit)
    if others:
        raise InputError(
            _("{bot} holds {count} bots; check one at a time. If it is one bot, zip it").format(
                bot=args.bot, count=len(others) + 1
            )
        )
    if len(games) > 1 and bot.kind is not Kind.COMMAND and is_plain_bot(bot.text):
        raise InputError(
            _("{file_name} could play any game; name one with --game").format(
                file_name=bot.file_name
            )
        )
    return next((game for game in games[1:] if game.recognises(bot)), games[0]), bot


def _check_bot(game: ArenaGame, bot: Bot, args: Namespace) -> int:
    plan = plan_test(game, bot, args.games, args.seed)
    # What made it fail the last time may lie outside its source, and have been mended.
    with scratch_store(plan, resume=False) as store, progress(_("Playing"), plan.size) as advance:
        test = run_test(plan, store)
        try:
            while True:
                next(test)
                advance(1)
        except StopIteration as end:
            findings = end.value
        seed = store.settings["seed"] if findings.records else 0
    print(findings)
    if findings.records:
        replay = ["kletka", "replay", str(store.folder), str(len(findings.records))]
        print(_("See the game:  "), printable(join_command(*replay)))
        print(_("Play it again: "), _command_again(args, seed))
    return 0 if findings.passed else 1


def _check_game(args: Namespace) -> int:
    seed = secrets.randbits(63) if args.seed is None else args.seed
    try:
        game = OneFileGame.read(Path(args.bot)).configured(given_options(args), trusted=args.trust)
        print(*check_game(game, args.games or _RANDOM_GAMES, seed), sep="\n")
    except GameError as error:
        status = _failed(error)
        print(_("Play it again: "), _command_again(args, seed))
        return status
    return 0


def _failed(error: GameError) -> int:
    print(printable(_("FAILED. {error}").format(error=error)), flush=True)
    return 1


def _command_again(args: Namespace, seed: int) -> str:
    added = [f"--seed={seed}"] if args.seed is None else []
    return printable(join_command("kletka", *args.words, *added))
