"""A sentence as a row of parts: known words with their senses, numbers, times, and other words, which may be names."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, time
from itertools import pairwise

from .amounts import Quantity
from .phrase import Phrase
from .senses import DOINGS, TELLING, Sense, Senses

_DENIALS: Senses = ("not", "nobody")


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
        return self.phrase.tokens[-1].ends_clause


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

    def all(self, *senses: Sense) -> "Said":
        return Said(tuple(part for part in self.parts if part.means(*senses)))

    def but(self, *senses: Sense) -> "Said":
        return Said(tuple(part for part in self.parts if not part.means(*senses)))

    def first(self, *senses: Sense) -> Part | None:
        return next(iter(self.all(*senses)), None)

    def is_only(self, *senses: Sense) -> bool:
        """Tell whether these senses, with words that add nothing, account for all of it. "Is" does not for "isn't"."""
        is_denied = any(self.has(denial) and denial not in senses for denial in _DENIALS)
        return not is_denied and all(part.means("filler", *senses) for part in self.parts)

    def starts(self, *senses: Sense) -> bool:
        return self[:1].has(*senses)

    def ends(self, *senses: Sense) -> bool:
        return self[-1:].has(*senses)

    def after(self, *senses: Sense) -> "Said":
        """Drop as many of these as it starts with."""
        return self[next((at for at, part in enumerate(self.parts) if not part.means(*senses)), len(self)) :]

    def before(self, *senses: Sense) -> "Said":
        """Drop as many of these as it ends with."""
        return self[: len(Said(self.parts[::-1]).after(*senses))]

    def up_to(self, part: Part) -> "Said":
        return self[: self.parts.index(part)]

    def past(self, part: Part) -> "Said":
        return self[self.parts.index(part) + 1 :]

    def without(self, parts: Iterable[Part]) -> "Said":
        gone = set(parts)
        return Said(tuple(part for part in self.parts if part not in gone))

    def cut(self, *senses: Sense) -> tuple["Said", "Said"]:
        """Return what stands before the first of these, and the rest."""
        at = next((at for at, part in enumerate(self.parts) if part.means(*senses)), len(self))
        return self[:at], self[at:]

    def split(self, *senses: Sense) -> list["Said"]:
        """Cut it before each of these."""
        return self._split([at for at, part in enumerate(self.parts) if at and part.means(*senses)])

    def _split(self, cuts: list[int]) -> list["Said"]:
        return [self[start:end] for start, end in pairwise([0, *cuts, len(self)])]

    @property
    def clauses(self) -> list["Said"]:
        """Cut it at punctuation, before a reason, before "so tell me", and where "if it opens" runs on."""

        def begins_one(at: int) -> bool:
            rest = self[at:]
            if rest.starts("i", "we", "nobody") and self[:at]._ends_an_event:
                return True
            return self[:at].ends_clause or rest.starts("because") or (rest.starts("so") and rest.has(*TELLING))

        return self._split([at for at in range(1, len(self)) if begins_one(at)])

    @property
    def _ends_an_event(self) -> bool:
        event = self.cut("if", "when")[1].but("filler")
        is_whole = event.has("word") and event.has(*DOINGS, "above", "below")
        return is_whole and self.ends(*DOINGS, "word", "number", "clock", "length") and not self.ends("and", "while")

    @property
    def ends_clause(self) -> bool:
        return bool(self.parts) and self.parts[-1].ends_clause

    def with_a_comma(self, at: int) -> "Said":
        """Return it with one before this part."""
        *tokens, last = (part := self.parts[at - 1]).phrase.tokens
        paused = replace(part, phrase=Phrase((*tokens, replace(last, after=", "))))
        return self[: at - 1] + Said((paused,)) + self[at:]

    @property
    def has_question_mark(self) -> bool:
        return bool(self.parts) and "?" in self.parts[-1].phrase.tokens[-1].after

    @property
    def phrase(self) -> Phrase:
        return Phrase(tuple(token for part in self.parts for token in part.phrase.tokens))

    @property
    def name(self) -> str:
        """Return its other words as they were said, with the little ones that join them: "CO2 in the office"."""
        words = self.all("word")
        kept = list(words[:1])
        for one, other in pairwise(words):
            between = self.past(one).up_to(other)
            are_joints = all(part.means("article", "in_place") and len(part.phrase) == 1 for part in between)
            kept += [*between, other] if are_joints else [other]
        return Said(tuple(kept)).phrase.text

    @property
    def has_one_name(self) -> bool:
        """Tell whether its other words are all in one clause. If not, some of them are a remark."""
        return sum(clause.has("word") for clause in self.clauses) <= 1

    @property
    def strays(self) -> list[Part]:
        """Return the strange words that stand apart from any name. In "shed door" and "door of the shed", none does."""
        return [part for clause in self.clauses for part in clause.all("strange") if not clause._is_of_a_name(part)]

    def _is_of_a_name(self, part: Part) -> bool:
        left, right = self.up_to(part).before("strange"), self.past(part).after("strange")
        is_a_place = part.means("place") or left.before("article").ends("in_place")
        leads_one = (
            left.ends("article") and right.starts("in_place") and right.after("article", "in_place").starts("word")
        )
        return left.ends("word") or right.starts("word") or is_a_place or leads_one

    @property
    def without_strays(self) -> "Said":
        """Drop them, if that leaves a name."""
        rest = self.without(self.strays)
        return rest if rest.has("word") else self
