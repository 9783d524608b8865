"""A sentence as a row of parts: known words with their senses, numbers, times, and other words, which may be names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time

from .amounts import Quantity
from .phrase import Phrase
from .senses import TELLING, Sense

_BREAK = re.compile(r"[,;:!?\n\u2013\u2014]|\.\s|\s-\s")


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """It has every sense that it could have. The readers choose among them."""

    senses: frozenset[Sense]
    phrase: Phrase
    amount: Quantity | None = None
    seconds: float | None = None
    times: tuple[time, ...] = ()
    """Two, if nothing in it says which half of the day is meant."""
    dates: tuple[date, ...] = ()
    """The next such day, and the last."""

    def means(self, *senses: Sense) -> bool:
        return not self.senses.isdisjoint(senses)

    @property
    def is_word(self) -> bool:
        return "word" in self.senses

    @property
    def ends_clause(self) -> bool:
        return bool(_BREAK.search(self.phrase.tokens[-1].after))


@dataclass(frozen=True, slots=True)
class Said:
    """Some of a sentence's parts, in order."""

    parts: tuple[Part, ...] = ()

    def __len__(self) -> int:
        return len(self.parts)

    def __iter__(self) -> Iterator[Part]:
        return iter(self.parts)

    def __getitem__(self, span: slice) -> "Said":
        return Said(self.parts[span])

    def __add__(self, other: "Said") -> "Said":
        return Said(self.parts + other.parts)

    def has(self, *senses: Sense) -> bool:
        return any(part.means(*senses) for part in self.parts)

    def all(self, *senses: Sense) -> list[Part]:
        return [part for part in self.parts if part.means(*senses)]

    def find(self, *senses: Sense) -> int | None:
        return next((at for at, part in enumerate(self.parts) if part.means(*senses)), None)

    def is_only(self, *senses: Sense) -> bool:
        """Tell whether these senses, with words that add nothing, account for all of it."""
        return all(part.means("filler", *senses) for part in self.parts)

    def starts(self, *senses: Sense) -> bool:
        return self[:1].has(*senses)

    def after(self, *senses: Sense) -> "Said":
        """Drop as many of these as it starts with."""
        return self[next((at for at, part in enumerate(self.parts) if not part.means(*senses)), len(self)) :]

    def before(self, *senses: Sense) -> "Said":
        """Drop as many of these as it ends with."""
        return self[: len(Said(self.parts[::-1]).after(*senses))]

    def without(self, *parts: Part) -> "Said":
        return Said(tuple(part for part in self.parts if part not in parts))

    def split(self, *senses: Sense) -> list["Said"]:
        """Cut it before each of these."""
        cuts = [at for at, part in enumerate(self.parts) if part.means(*senses) and at]
        return [self[start:end] for start, end in zip([0, *cuts], [*cuts, len(self)], strict=True)]

    @property
    def clauses(self) -> list["Said"]:
        """Cut it at punctuation, and before a reason."""
        pairs = enumerate(zip(self.parts, self.parts[1:], strict=False), 1)
        cuts = [
            at
            for at, (one, other) in pairs
            if one.ends_clause or other.means("because") or (other.means("so") and self[at:].has(*TELLING))
        ]
        return [self[start:end] for start, end in zip([0, *cuts], [*cuts, len(self)], strict=True)]

    @property
    def phrase(self) -> Phrase:
        return Phrase(tuple(token for part in self.parts for token in part.phrase.tokens))

    @property
    def name(self) -> str:
        """Return its other words as they were said, with what joins them: "CO2 in the office"."""
        kept: list[Part] = []
        between: list[Part] = []
        for part in self.parts:
            if part.is_word:
                kept += [*(between if kept and Said(tuple(between)).is_only_joints else ()), part]
                between = []
            else:
                between.append(part)
        return Said(tuple(kept)).phrase.text

    @property
    def strays(self) -> list[Part]:
        """Return the strange words that stand apart from any name. In "shed door", "shed" does not."""
        found: list[Part] = []
        for at, part in enumerate(self.parts):
            if part.means("strange"):
                before = (
                    self[:at].before("strange") if not self[:at][-1:] or not self.parts[at - 1].ends_clause else Said()
                )
                after = self[at:].after("strange") if not part.ends_clause else Said()
                is_of_a_name = before[-1:].has("word") or after.starts("word")
                is_of_a_name |= before.before("article")[-1:].has("in_place") and before.before("article", "in_place")[
                    -1:
                ].has("word")
                is_of_a_name |= (
                    after.starts("in_place")
                    and after.after("article", "in_place").starts("word")
                    and before[-1:].has("article")
                )
                found += [] if is_of_a_name else [part]
        return found

    @property
    def without_strays(self) -> "Said":
        """Drop them, if that leaves a name."""
        rest = self.without(*self.strays)
        return rest if rest.has("word") else self

    @property
    def is_only_joints(self) -> bool:
        return all(part.means("article", "in_place") and len(part.phrase) == 1 for part in self.parts)

    @property
    def has_one_name(self) -> bool:
        """Tell whether its other words are all in one clause. If not, some of them are a remark."""
        return sum(clause.has("word") for clause in self.clauses) <= 1

    @property
    def has_question_mark(self) -> bool:
        return bool(self.parts) and "?" in self.parts[-1].phrase.tokens[-1].after
