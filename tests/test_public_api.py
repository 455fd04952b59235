"""What a release promises to programs. A name or an argument may be added here, never removed."""

import inspect
from importlib import import_module
from pathlib import Path

MODULES = ("kletka.errors", "kletka.battleship.odds", "kletka.gomoku", "kletka.game", "kletka")


def arguments(function):
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return str(inspect.Signature(bare))


def surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if not inspect.isclass(thing):
                yield path + arguments(thing)
                continue
            yield path + (
                arguments(thing.__init__) if inspect.isfunction(vars(thing).get("__init__")) else ""
            )
            own = [base for base in thing.__mro__ if base.__module__.startswith("kletka")]
            names = {key for base in own for key in (*vars(base), *inspect.get_annotations(base))}
            for member in sorted(key for key in names if not key.startswith("_")):
                value = getattr(thing, member, None)
                yield f"{path}.{member}" + (arguments(value) if inspect.isroutine(value) else "")


def test_the_public_names_and_arguments_are_those_declared():
    assert list(surface()) == Path(__file__).with_name("public-api.txt").read_text().splitlines()
