"""The words that pyramid games share. A page explains those that it uses."""

import re

TERMS = {
    "bank": "The pyramids that are in the game but belong to nobody, kept where all can reach.",
    "nest": "A trio stacked with the small at the bottom, and the large covering the others.",
    "pip": "A mark near a pyramid's base. A small has one, a medium two and a large three.",
    "pyramid die": "A die with a face for each size, and a face for each two sizes. On an "
    "ordinary die, let 1, 2 and 3 be the sizes, and let 4, 5 and 6 be all but the small, all but "
    "the medium and all but the large.",
    "stash": "Five trios of one color: 15 pyramids.",
    "tree": "A trio stacked with the large at the bottom and the small on top.",
    "trio": "A small, a medium and a large pyramid; of one color, unless the game says otherwise.",
}
TERM = re.compile(rf"\b({'|'.join(TERMS)})(?:e?s)?\b", re.IGNORECASE)
ANCHOR = "term-"


def anchor_of(term: str) -> str:
    return ANCHOR + term.lower().replace(" ", "-")


def terms_in(text: str) -> list[str]:
    """The terms that some prose uses, and those that it takes to explain them."""
    used = {each.lower() for each in TERM.findall(text)}
    used |= {each.lower() for term in used for each in TERM.findall(TERMS[term])}
    return sorted(used)


def entries(terms: list[str]) -> str:
    return "\n".join(f"- **{t.capitalize()}**: {TERMS[t]} {{#{anchor_of(t)}}}" for t in terms)
