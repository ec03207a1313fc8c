"""Players' names: never blank, and never such that two at a table look alike."""

import unicodedata
from collections.abc import Iterable
from itertools import count

import pyramidkit as pk

# These make the text after them run in another direction.
_REVERSING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Unicode counts these as letters, marks or symbols, but they draw nothing.
_BLANK = ("FILLER", "VARIATION SELECTOR", "PATTERN BLANK", "GRAPHEME JOINER", "VOWEL INHERENT")
# Cyrillic and Greek letters that pass for Latin ones, as capitals or as they are.
_LATIN = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


def checked_name(name: str, length: int) -> str:
    name = name.strip()
    if len(name) > length:
        raise pk.BadInput(f"a name has at most {length} characters", "bad-name")
    for each in filter(_is_control, name):
        raise pk.BadInput(f"a name cannot hold the control character {each!a}", "bad-name")
    return name if look_of(name) else ""


def fitted_name(name: str, length: int) -> str:
    """A user's name is the host site's choice, so it is made to fit and not refused."""
    fitted = "".join(each for each in name if not _is_control(each)).strip()[:length]
    return checked_name(fitted, length)


def look_of(name: str) -> str:
    """The same for names that a reader would take for each other; empty for a blank one."""
    shown = unicodedata.normalize("NFKC", "".join(filter(_is_drawn, name)))
    return " ".join(shown.casefold().translate(_LATIN).split())


def told_apart(name: str, others: Iterable[str]) -> str:
    taken = set(map(look_of, others))
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in numbered if look_of(each) not in taken)


def _is_drawn(character: str) -> bool:
    blank = any(words in unicodedata.name(character, "") for words in _BLANK)
    return not blank and unicodedata.category(character) != "Cf"


def _is_control(character: str) -> bool:
    control = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
    return control or unicodedata.bidirectional(character) in _REVERSING
