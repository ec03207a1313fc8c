"""Pins what programs may be written against. Lines may be added to the list, never removed.

After adding something on purpose, run ``python -m tests.test_public_names`` to add it to the list.
"""

import ast
import inspect
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

import attrs
import click

import pyramidkit as pk
from pyramidkit._plugins import hooks
from tests.extras import need

PINNED = Path(__file__).with_name("public_names.txt")
# Programs get these from us, so their constructors are not public.
MADE_FOR_YOU = {
    *("App", "Chance", "Condition", "Failure", "Happening", "Match", "Node", "Outcome", "Part"),
    *("Player", "Report", "SeatInfo", "Section", "Table", "TableEvent", "TableInfo", "Verdict"),
    "View",
}


def parameters(function):
    """Names, order and kinds, and which are optional; not types or defaults."""
    signature = inspect.signature(function)
    bare = [
        each.replace(
            annotation=each.empty, default=each.empty if each.default is each.empty else ...
        )
        for each in signature.parameters.values()
        if each.name not in ("self", "cls")
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def ours(value):
    return str(getattr(value, "__module__", "")).startswith("pyramidkit")


def instance_attributes(kind):
    """What the methods of a class assign to ``self``."""
    try:
        tree = ast.parse(inspect.getsource(kind))
    except (OSError, IndentationError):
        return set()
    stores = (each for each in ast.walk(tree) if isinstance(getattr(each, "ctx", None), ast.Store))
    return {each.attr for each in stores if re.fullmatch(r"self\.\w+", ast.unparse(each))}


def attributes(kind):
    return {*vars(kind), *inspect.get_annotations(kind), *instance_attributes(kind)}


def members(name, kind):
    if issubclass(kind, Enum):
        yield from (f"{name}.{each.name} = {each.value}" for each in kind)
    exported = {base for base in kind.__mro__[1:] if getattr(pk, base.__name__, None) is base}
    if bases := [base.__name__ for base in kind.__mro__[1:] if base in exported]:
        yield f"{name} is a {', '.join(bases)}"
    inherited = {key for base in exported for key in (*dir(base), *attributes(base))}
    for base in filter(ours, kind.__mro__):
        for key in attributes(base) - inherited:
            member = getattr(kind, key, None)
            if key[0] != "_" and key not in getattr(kind, "__members__", ()):
                is_method = inspect.isfunction(member) or inspect.ismethod(member)
                yield f"{name}.{key}{parameters(member) if is_method else ''}"
    made_by_hand = kind.__name__ not in MADE_FOR_YOU and not issubclass(kind, pk.Piece | pk.Action)
    if made_by_hand and (ours(kind.__init__) or attrs.has(kind)):
        yield name + parameters(kind.__init__)


def python_names():
    for library in ("sphinx", "pyspiel", "pettingzoo"):
        need(library)
    from docs._ext.api_reference import exports, public_modules

    for module in public_modules():
        for key, value in exports(module).items():
            name = f"{module}.{key}"
            yield name + (parameters(value) if inspect.isfunction(value) else "")
            if inspect.isclass(value) and ours(value):
                yield from members(name, value)
    for name, hook in vars(hooks).items():
        if name.startswith("pyramidkit_"):
            yield f"hook {name}{parameters(hook)}"


def command_names():
    for name, command in pk.installed().commands.items():
        yield f"command {name}"
        for each in command.params:
            flags = each.opts if isinstance(each, click.Option) else [each.name.upper()]
            yield from (f"command {name} {flag}" for flag in flags)


def route_names():
    app = import_module("pyramidkit_api").create_app()
    with need("starlette.testclient").TestClient(app) as client:
        for path, methods in client.get("/api/openapi.json").json()["paths"].items():
            yield from (f"route {method.upper()} {path}" for method in methods)


def game_names():
    for name, game in pk.games().items():
        yield from (
            f"game {name} option {key}" for key in game.options_class.schema()["properties"]
        )
        yield from (f"game {name} ending {ending.reason}" for ending in game.endings)
        yield from (
            f"game {name} table {key}" for key in pk.new_match(game).view(0).to_dict()["table"]
        )
        for kind in game.actions:
            yield f"game {name} action {kind.usage()}"
            yield from (f"game {name} rule {each.rule}" for each in game.conditions(kind))
    yield from (f"bot {bot.name}" for bot in pk.installed().bots)


def public_names():
    return {*python_names(), *command_names(), *route_names(), *game_names()}


def serves(present, pinned):
    """Whether calls of the pinned form still work: optional parameters may have been added."""
    (name, _, new), (old_name, _, old) = (line[:-1].partition("(") for line in (present, pinned))
    if name != old_name or not present.endswith(")"):
        return False
    (placed, named), (old_placed, old_named) = _parameters(new), _parameters(old)
    kept = zip(placed, old_placed, strict=False)
    added = [*placed[len(old_placed) :], *(each for each in named if each not in old_named)]
    return (
        len(placed) >= len(old_placed)
        and all(now in (then, f"{then}=") for now, then in kept)
        and all(each in named or f"{each}=" in named for each in old_named)
        and all(each.endswith("=") for each in added)
    )


def _parameters(text):
    """Those that may be given by position, and the others."""
    by_position, by_name = [], []
    for each in filter(None, text.split(", ")):
        by_keyword = by_name or any(word.startswith("*") for word in by_position)
        (by_name if by_keyword else by_position).append(each)
    return [each for each in by_position if each != "*"], by_name


def gone(pinned, present):
    return sorted(
        line for line in pinned - present if not any(serves(each, line) for each in present)
    )


def test_only_optional_parameters_may_be_added():
    assert gone({"f(a, b=)"}, {"f(a, b=, c=, *, d=)"}) == []
    assert gone({"f(a, *, c=)"}, {"f(a=, *, b=, c=)"}) == []
    assert gone({"f(*, c=)"}, {"f(*, c)", "f(*, d=)"}) == ["f(*, c=)"]
    for changed in ("f(a)", "f(a, b=, c)", "f(b=, a)", "f(a, *, b=)", "g(a, b=)", "f"):
        assert gone({"f(a, b=)"}, {changed}) == ["f(a, b=)"]


def test_the_public_names_are_those_that_are_pinned():
    pinned, present = set(PINNED.read_text("utf-8").splitlines()), public_names()
    assert gone(pinned, present) == [], "programs rely on these"
    assert sorted(present - pinned) == [], "make these private, or pin them for good"


if __name__ == "__main__":
    pinned, present = set(PINNED.read_text("utf-8").splitlines()), public_names()
    if lost := gone(pinned, present):
        raise SystemExit("\n  ".join(["Programs rely on these, so bring them back:", *lost]))
    PINNED.write_text("".join(f"{line}\n" for line in sorted(present)), "utf-8")
