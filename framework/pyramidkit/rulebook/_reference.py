"""The closing part of a rulebook, which is made from the game's description."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from .._basics.errors import either
from .._engine.starting import new_match
from .._equipment.dice import Randomizer
from .._equipment.memory import Memory
from .._equipment.piles import Deck
from .._pieces import Card, Color, Pyramid, in_order
from .._rules.game import Game
from .._rules.table import Table
from ._diagrams import movement_blocks
from ._source import blocks_in, capital, code, escaped, rule_names


def reference(game: Game, text: str) -> Iterator[str]:
    """The sections of the reference, given the author's text."""
    return _Reference(game, text).chapters()


def played_in(game: Game) -> str:
    return f"Played in {escaped(game.timing.describe())}."


def action_list(game: Game) -> str:
    return "\n".join(f"- {code(kind.usage())}: {_help(kind)}" for kind in game.actions)


def ending_list(game: Game) -> str:
    return "\n".join(f"- {escaped(ending.describe())}" for ending in game.endings)


def cited_rules(game: Game) -> list[str]:
    """Every name that a refusal or an outcome of this game can carry."""
    refusals = (each.rule for kind in game.actions for each in game.conditions(kind))
    reasons = (ending.reason for ending in game.endings)
    return list(dict.fromkeys((*refusals, *reasons, *_engine_rules(game))))


def _help(kind: Any) -> str:
    return escaped(kind.describe() or f"{kind.__name__}.")


def _engine_rules(game: Game) -> dict[str, str]:
    """The rules that hold in every game with such timing and equipment."""
    out_of_turn = game.timing.refusal(0)
    rules = {out_of_turn.code: "You may act only while the game lets your seat act."}
    if game.timing.sealed:
        rules["already-chosen"] = "You choose once in a round, and then wait for the others."
    rules |= {
        "unreadable": "An action must be written in the notation above.",
        "no-such-seat": "Only a seat at the table may act. Seats are numbered from 0.",
        "match-over": "Nobody may act after the end.",
        "cannot-undo": "Only a game of turns allows undo, and not past a roll, a draw or a reveal.",
        "resigned": f"Anyone may resign. {_resigning(game)}",
        "seat-out": "A player who is out acts no more.",
        "last-left": "If all the others are out, the side that is left wins.",
    }
    if any(isinstance(part, Randomizer | Deck | Memory) for part in game._bare._parts()):
        rules |= {
            "chance-first": "A roll or a draw that is due comes before any action.",
            "no-chance": "A program may settle a roll or a draw only when one is due.",
            "impossible-outcome": "It must then choose an outcome that is possible.",
        }
    return rules


def _resigning(game: Game) -> str:
    if game.cooperative:
        return "That ends the match, and everybody loses."
    if max(game.players) > 2:
        return "They lose, and the others play on until one side is left."
    return "That ends the match: they lose, and the other wins."


class _Reference:
    """Names each rule where it first comes up, unless the author has; after that, links to it."""

    def __init__(self, game: Game, text: str) -> None:
        self._game = game
        self._named = set(rule_names(text))
        self._has_diagrams = any(block.kind == "movement" for block in blocks_in(text))

    def chapters(self) -> Iterator[str]:
        for title, items in (
            ("Equipment", () if self._game.facts.pyramids() else self._equipment()),
            ("Movement", () if self._has_diagrams else movement_blocks(self._game)),
            ("Writing a pyramid", self._pyramids()),
            ("Options", self._options()),
            ("Actions and notation", self._actions()),
            ("Endings", self._endings()),
            ("In every match", self._engine()),
        ):
            if lines := "\n".join(items):
                yield f"### {title}\n\n{lines}"

    def _rule(self, name: str, text: str) -> str:
        if name in self._named:
            return f"{text} ({_link(name)})"
        self._named.add(name)
        return f"{text} ({code(name)}) {{#{name}}}"

    def _equipment(self) -> Iterator[str]:
        table, other = (new_match(self._game, seed=seed).table for seed in (0, 1))
        if (pieces := _inventory(table)) and pieces == _inventory(other):
            players = f", for {len(table.seats)} players" if len(self._game.players) > 1 else ""
            yield f"- **Pieces**{players}: {pieces}."
        for each in table.components():
            if each is not table.timing:
                yield f"- **{escaped(capital(each.label))}**: {escaped(each.describe())}."

    def _pyramids(self) -> Iterator[str]:
        """How they are written, if the game has any."""
        table = self._game._opening
        pieces = (*table.box(), *table.pieces())
        used = {each.color for each in pieces if isinstance(each, Pyramid)}
        if letters := [f"{code(each.letter)} {each}" for each in Color if each in used]:
            yield "A pyramid is written as its color and its pips, so `R1` is a small red."
            yield f"The colors are {either(letters, 'and')}."

    def _options(self) -> Iterator[str]:
        for name, schema in self._game.options_class.schema()["properties"].items():
            default = "none" if schema["default"] is None else code(_typed(schema["default"]))
            secret = " Its value is kept secret." if schema.get("writeOnly") else ""
            help = escaped(schema["description"])
            yield f"- {code(name)}: {help} {_values(schema)}; by default, {default}.{secret}"

    def _actions(self) -> Iterator[str]:
        for kind in self._game.actions:
            # A rule that has its place elsewhere gets a link, and the others their refusals.
            refusals: dict[str, list[str]] = {}
            for each in self._game.conditions(kind):
                words = re.sub(r"\{(\w+)[^}]*\}", lambda field: field[1].upper(), each.refusal)
                refusals.setdefault(each.rule, []).append(escaped(words))
            links = ", ".join(_link(rule) for rule in refusals if rule in self._named)
            yield f"- {code(kind.usage())}: {_help(kind)}{f' Rules: {links}.' if links else ''}"
            for rule, sentences in refusals.items():
                if rule not in self._named:
                    yield f"  - {self._rule(rule, 'Refused with: ' + '; '.join(sentences))}"

    def _endings(self) -> Iterator[str]:
        for ending in self._game.endings:
            yield f"- {self._rule(ending.reason, escaped(ending.describe()))}"

    def _engine(self) -> Iterator[str]:
        yield f"- {played_in(self._game)}"
        for name, text in _engine_rules(self._game).items():
            yield f"- {self._rule(name, text)}"


def _inventory(table: Table) -> str:
    """The pieces in the box, as in "5 each of R1, R2; 4 of K3"."""
    counts = Counter(piece.boxed() for piece in list(table.box()) or table.pieces())
    kinds: dict[int, list[str]] = {}
    for piece in sorted(counts, key=in_order):
        name = (
            f"the {escaped(piece.deck)} {code(piece)}" if isinstance(piece, Card) else code(piece)
        )
        kinds.setdefault(counts[piece], []).append(name)
    return "; ".join(
        f"{count} {'each of' if names[1:] else 'of'} {', '.join(names)}"
        for count, names in kinds.items()
    )


def _link(rule: str) -> str:
    return f"[{code(rule)}](#{rule})"


def _values(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return either(code(_typed(each)) for each in schema["enum"])
    kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    words = {"boolean": "`true` or `false`", "integer": "A whole number", "number": "A number"}
    words |= {"string": "A text", "array": "A list"}
    return words[kind] + (f" from {schema['minimum']}" if "minimum" in schema else "")


def _typed(value: Any) -> str:
    """An option's value, as one types it after ``--option NAME=``."""
    if isinstance(value, list):
        return ", ".join(map(_typed, value)) or "[]"
    return value if value and isinstance(value, str) else json.dumps(value)
