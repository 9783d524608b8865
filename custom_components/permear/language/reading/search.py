"""What a search box finds: each row that shows every word of it, however that is written or inflected."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ...core.text import clean, fold
from ..folders import TAGS, tag_for
from .lexicon import LANGUAGES, MAX_WORD_LENGTH, Language

# A number with its sign, or a word. "CO2" and an entity's id are one word each.
_TERM = re.compile(r"(?:(?<!\w)-)?\d+(?:[.:]\d+)*|[^\W\d]\w*(?:\.\w+)*")
_MINUS = re.compile("[\u2010-\u2013\u2212]")
_DECIMAL_COMMA = re.compile(r",(?<=\d,)(?=\d)")
# More words than these narrow nothing down, and each costs a pass over every row.
_MOST_TERMS = 12
# Anything shorter is in the date or the score of too many rows, and at the end of too many words.
_TELLING_LENGTH = 3


@dataclass(frozen=True, slots=True)
class Row:
    """What a row of a list shows."""

    texts: Iterable[str | None]
    small_print: Callable[[], Iterable[str | None]] = tuple
    """Gives its dates and its counts. They are written only if the texts do not settle it."""


def _plain(texts: Iterable[str | None]) -> str:
    """Join texts, and write their letters, minus signs and decimal marks in one way."""
    text = "\n".join(filter(None, texts))
    return _DECIMAL_COMMA.sub(".", text.lower() if text.isascii() else _MINUS.sub("-", fold(text)))


class _Term:
    """A word of a search, or a number, or a sign such as "%"."""

    def __init__(self, text: str, languages: Iterable[Language]) -> None:
        self.text = text
        is_a_word = text.isalpha() and _TELLING_LENGTH <= len(text) <= MAX_WORD_LENGTH
        self._stems = {language: language.stem_of_any_form(text) for language in languages if is_a_word}
        # All of its forms hold this. The last letter of a stem may not: "battery" has the stem "batteri".
        self._root = text[: max(min(map(len, self._stems.values())) - 1, 2)] if self._stems else text
        self._holding_the_root = re.compile(rf"(?<![^\W\d_])[^\W\d_]*?{re.escape(self._root)}[^\W\d_]*")
        self._as_a_number = re.compile(rf"(?<!\d)0*{re.escape(text)}") if text[0].isdigit() else None
        self._by_itself = re.compile(rf"(?<!\w)0?{re.escape(text)}" + ("" if is_a_word else r"(?!\w)"))

    def is_in(self, held: str) -> bool:
        """Find a word anywhere, since it may be part of a compound, and a number at the start of one."""
        if self.text in held:
            return self._as_a_number is None or self._as_a_number.search(held) is not None
        return self._root in held and any(map(self._is_a_form, self._holding_the_root.findall(held)))

    def is_in_small_print(self, held: str) -> bool:
        return self.text in held and self._by_itself.search(held) is not None

    def _is_a_form(self, word: str) -> bool:
        for language, stem in self._stems.items():
            other = language.stem_of_any_form(word[-MAX_WORD_LENGTH:])
            if other == stem or (language.compounds and len(stem) >= _TELLING_LENGTH and other.endswith(stem)):
                return True
        return False


class Search:
    """What was typed. With no words, it finds everything."""

    def __init__(self, typed: str, languages: Sequence[str]) -> None:
        """Take the tags of the languages that the rows are written in."""
        read_as = {LANGUAGES[TAGS.index(tag_for(language))] for language in languages}
        words = [word for piece in _plain([clean(typed)]).split() for word in _TERM.findall(piece) or [piece]]
        self._terms = [_Term(word, read_as) for word in list(dict.fromkeys(words))[:_MOST_TERMS]]

    def __bool__(self) -> bool:
        return bool(self._terms)

    def finds(self, row: Row) -> bool:
        """Tell whether a row shows every word. In the small print, "2 February" counts and a mere "2" does not."""
        held = _plain(row.texts) if self._terms else ""
        if not (lacking := [term for term in self._terms if not term.is_in(held)]):
            return True
        if all(len(term.text) < _TELLING_LENGTH for term in lacking):
            return False
        small_print = _plain(row.small_print())
        return all(term.is_in_small_print(small_print) for term in lacking)
