"""Puts a rulebook in order: first all that a real table needs, and then the reference."""

from collections.abc import Iterator

from .._rules.game import Game
from ._glossary import entries, terms_in
from ._reference import reference
from ._source import MARKS, blocks_in, body_of, capital, chapters, escaped, prose_of, text_of
from ._words import in_examples

_PLACED = ("", "how to play", "what you need", "reference", "sources")


def whole_text(game: Game) -> str:
    """The complete rulebook, in the format of a rules text, with every rule named once."""
    text = text_of(game)
    prose = list(chapters(text))

    def chapter(name: str) -> str:
        return "\n\n".join(lines for title, lines in prose if title == name)

    needs = _joined(*_needs(game), body_of(chapter("what you need")))
    rules = _joined(
        chapter(""),
        chapter("how to play"),
        needs and f"## What you need\n\n{needs}",
        *(lines for title, lines in prose if title not in _PLACED),
    )
    terms = terms_in(prose_of(rules))
    return _joined(
        *opening(game),
        escaped(str(game.credits or "")),
        _key(text),
        rules,
        f"## Glossary\n\n{entries(terms)}" if terms else "",
        "## Reference",
        body_of(chapter("reference")),
        *reference(game, text),
        chapter("sources"),
    )


def opening(game: Game) -> list[str]:
    """The title, the summary, and who plays for how long."""
    facts = game.facts
    together = ", who win or lose together" * (game.cooperative and max(game.players) > 1)
    kind = f"{'An' if facts.kind[:1].lower() in [*'aeiou'] else 'A'} {facts.kind} game for"
    time = facts.time() and f" It takes {facts.time()}."
    who = f"{kind if facts.kind else 'For'} {facts.players()}{together}.{time}"
    return [f"# {escaped(game.title)}", escaped(game.summary), escaped(who)]


def _needs(game: Game) -> Iterator[str]:
    facts = game.facts
    needs = {count: facts._needs(count) for count in sorted(game.players)}
    trios, colors = zip(*needs.values(), strict=True)
    pyramids = facts.pyramids()
    if set(trios) == {5} and all(colors):
        pyramids += ", which is a stash of each"
    if any(colors) and not facts.to_dict()["named_colors"] and max(colors) > 1:
        pyramids += ". Any colors will do that you can tell apart"
    things = filter(None, (pyramids, *facts.equipment))
    yield "\n".join(f"- {escaped(capital(each))}." for each in things)
    rows = {"Trios of each color" if any(colors) else "Trios": trios, "Colors": colors}
    if rows := {name: row for name, row in rows.items() if len(set(row)) > 1}:
        table = {"Players": needs, "---": ["---"] * len(needs), **rows}
        yield "\n".join(f"| {name} | {' | '.join(map(str, row))} |" for name, row in table.items())


def _key(text: str) -> str:
    """How to read the page."""
    marks = [f"**{mark}** {means}." for mark, (_, means) in MARKS.items() if f"**{mark}**" in text]
    if marks:
        marks.insert(0, "A rule with no mark is the designer's.")
    has_examples = any(block.kind == "example" for block in blocks_in(text))
    return " ".join([*marks, *[in_examples()] * has_examples])


def _joined(*parts: str) -> str:
    kept = [part.strip("\n") for part in parts if part.strip()]
    return "\n\n".join(kept) + "\n" * bool(kept)
