"""Text as a row of words that remember how they were written."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Self

from ...core.text import fold

_TOKEN = re.compile(
    r"(?:(?<![\w°%])[-\u2212\u2013])?(?:(?<![\w.,])[.,])?\d+(?:[.,:]\d+)*|[°º%<>]|[^\W\d_º]+(?:['\u2019][^\W\d_]+)*"
)
_STOP = re.compile(r"[,;:!?]|\.\s")
_BREAK = re.compile(r"[,;:!?\n\u2013\u2014]|\.\s|\s-\s")
_SEPARATORS = " \t\r\n,;:\u2013\u2014"
# No request needs more words than this at either end. Those between them are matched as one, which bounds the work.
_EDGE = 20
_LONGEST_WORD = 40
_LONGEST_IDIOM = 6


@dataclass(frozen=True, slots=True)
class Token:
    """A word or a number, and the space and punctuation on each side of it."""

    key: str
    text: str
    before: str
    after: str

    @property
    def ends_clause(self) -> bool:
        return bool(_BREAK.search(self.after))


@dataclass(frozen=True, slots=True)
class Phrase:
    """Some of the words that were said."""

    tokens: tuple[Token, ...] = ()

    @classmethod
    def of(cls, text: str) -> Self:
        text = unicodedata.normalize("NFC", text)
        spans = [found.span() for found in _TOKEN.finditer(text)]
        if len(spans) > 2 * _EDGE:
            spans[_EDGE:-_EDGE] = [(spans[_EDGE][0], spans[-_EDGE - 1][1])]
        ends, starts = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
        return cls(
            tuple(
                Token(_key(text[start:end]), text[start:end], text[ends[i] : start], text[end : starts[i + 1]])
                for i, (start, end) in enumerate(spans)
            )
        )

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.tokens[part])

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.tokens + other.tokens)

    @property
    def key(self) -> str:
        return " ".join(token.key for token in self.tokens)

    @property
    def text(self) -> str:
        """From the first word to the last, as written."""
        return "".join((token.before if i else "") + token.text for i, token in enumerate(self.tokens))

    @property
    def verbatim(self) -> str:
        """The text with the quotes, signs and full stop at its ends."""
        opening = re.split(r"[\s:]", self.tokens[0].before)[-1]
        return (opening + self.text + self.tokens[-1].after).strip(_SEPARATORS).removesuffix(" -")

    @property
    def run_on(self) -> "Phrase":
        """The same with no punctuation after it."""
        return Phrase((*self.tokens[:-1], replace(self.tokens[-1], after=" ")))

    def after(self, idioms: Container[str]) -> "Phrase":
        """Drop the longest of these that it starts with. No idiom runs over a comma or a stop."""
        # It is asked thousands of times for each sentence, so it builds nothing that it can do without.
        key, longest = None, 0
        for size, token in enumerate(self.tokens[:_LONGEST_IDIOM], 1):
            key = token.key if key is None else f"{key} {token.key}"
            if key in idioms:
                longest = size
            if token.after != " " and _STOP.search(token.after):
                break
        return self[longest:] if longest else self

    def starts(self, idioms: Container[str]) -> bool:
        return self.after(idioms) is not self


def _key(word: str) -> str:
    # Folded, the ordinal sign would be the Portuguese article.
    return word if word == "º" else re.sub(r"[^\w°%<>']", "", fold(word[:_LONGEST_WORD]).replace("\u2019", "'"))
