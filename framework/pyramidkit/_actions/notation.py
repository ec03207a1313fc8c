"""Notation: one template that both writes an action and reads it."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from .words import Several, Word

_FIELD = re.compile(r"\{(\w+)\}")
_SPELLINGS = re.compile(r"\w+(?:\|\w+)+")


class Notation:
    """A template such as ``"{origin}-{target}"`` or ``"build|b {ship} {system} ..."``.

    ``build|b`` is written the first way and read either way. A final ``...`` lets the reader
    ignore any further words.
    """

    def __init__(self, template: str, words: Mapping[str, Word], has_default: bool) -> None:
        self.words, self._has_default = words, has_default
        self.open_ended = template.endswith("...")
        template = template.removesuffix("...").strip()
        self._parts = _FIELD.split(template)  # text, field, text, field ... text
        self._written = _SPELLINGS.sub(lambda found: found[0].partition("|")[0], template)
        self.fields = self._parts[1::2]
        self.verbs = template.split()[0].lower().split("|") if template[:1].isalpha() else []

    @property
    def usage(self) -> str:
        usage = _FIELD.sub(lambda found: f"\0{self._placeholder(found[1])}\0", self._written)
        # Two fields that touch would read as one word, and may be typed apart as well.
        return re.sub(r"(?<=\w)\0\0(?=\w)", " ", usage).replace("\0", "")

    def write(self, values: Mapping[str, Any]) -> str:
        return " ".join(self._written.format_map(self.spelled(values)).split())

    def spelled(self, values: Mapping[str, Any]) -> dict[str, str]:
        return {name: word.write(values[name]) for name, word in self.words.items()}

    def read(self, text: str, *, loosely: bool) -> dict[str, Any] | None:
        """The fields' values, or None if the text has another form.

        Read ``loosely``, a space will do for whatever joins two fields: ``a1 b3``.
        """
        found = (self._loose if loosely else self._exact).fullmatch(text)
        texts = found.groupdict() if found else {}
        return found and {
            n: self.words[n].read(text) for n, text in texts.items() if text is not None
        }

    def _placeholder(self, field: str) -> str:
        word = self.words.get(field)
        if isinstance(word, Several):
            return f"{field.upper()}..."
        optional = word is not None and re.fullmatch(word.pattern, "")
        return f"[{word.write(True)}]" if word and optional else field.upper()

    @cached_property
    def _exact(self) -> re.Pattern[str]:
        return self._pattern(loosely=False)

    @cached_property
    def _loose(self) -> re.Pattern[str]:
        return self._pattern(loosely=True)

    def _pattern(self, *, loosely: bool) -> re.Pattern[str]:
        pattern = ""
        for index, part in enumerate(self._parts):
            if self._has_default and index == len(self._parts) - 3:
                pattern += "(?:"  # the last field may be left out, with the text around it
            if index % 2:
                word = self.words[part].pattern
                if re.fullmatch(word, ""):  # a word that may be left out, with its space
                    pattern = pattern.removesuffix(" ?").removesuffix(" ") + " ?"
                pattern += f"(?P<{part}>{word})"
            elif part.strip() and 0 < index < len(self._parts) - 1:
                pattern += _joint(part, loosely=loosely)
            elif not part and loosely and 0 < index < len(self._parts) - 1:
                pattern += " ?"
            else:
                pattern += _literal(part)
        pattern += ")?" * self._has_default
        return re.compile(pattern + ("(?: .*)?" if self.open_ended else ""), re.IGNORECASE)


def _literal(text: str) -> str:
    words = (word.split("|") for word in text.split(" "))
    return " ".join(f"(?:{'|'.join(map(re.escape, each))})" if any(each) else "" for each in words)


def _joint(text: str, *, loosely: bool) -> str:
    """The pattern for what stands between two fields."""
    if len(text) > 1:
        return f"(?:{_literal(text)}| )" if loosely else _literal(text)
    sign = f" ?{re.escape(text)} ?"
    return rf"(?:{sign}| |(?<!\d)|(?!\d))" if loosely else sign
