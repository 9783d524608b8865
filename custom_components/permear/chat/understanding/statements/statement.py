"""A statement taken apart: its subject, its verb, the values that it gives, and the frame that is the rest."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ....language.reading.lexicon import Word, read, split
from ..parts import Part, Said
from ..phrase import Phrase
from ..senses import DAYS
from ..splitting import Splitter
from ..timing import DAY_PARTS
from .grammar import Grammar, Use

PRONOUNS: tuple[Use, ...] = ("he", "she", "it", "they")
SPEAKER = "@"
"""Stands in a frame for "I" and "we"."""
_VERBS: tuple[Use, ...] = ("copula", "light", "verb", "naming")
_SAY_NOTHING: tuple[Use, ...] = ("determiner", "copula", "light", "naming", "adverb", "news", "not", "also", "of")
_BEINGS = frozenset(("family", "child", "baby", "partner", "parent", "neighbour", "guest", "pet", "dog", "cat"))
_OF_ANY_MATTER = frozenset((
    "usual", "name", "duration", "morning", "afternoon", "evening", "night", "week", "weekend", "monday", "tuesday",
    "wednesday", "thursday", "friday", "saturday", "sunday",
))  # fmt: skip
_CLOCK = "o'clock"


class Sort(Enum):
    """What kind of thing a value says."""

    DAY = auto()
    FIGURE = auto()
    """A number, a time of day, a length or a code."""
    PLACE = auto()


@dataclass(frozen=True, slots=True)
class Value:
    """The words from `start` up to `end`. Those from `lead` on introduce it, as "on" does "Tuesday"."""

    sort: Sort
    lead: int
    start: int
    end: int
    meaning: tuple[object, ...]
    unit: str | None = None

    def is_like(self, other: "Value") -> bool:
        return self.sort is other.sort and (self.unit == other.unit or None in (self.unit, other.unit))


class Statement:
    """Positions count its words."""

    def __init__(self, phrase: Phrase, splitter: Splitter, grammar: Grammar) -> None:
        self.phrase, self.grammar, self.splitter = phrase, grammar, splitter
        self.said: Said = splitter.split(phrase)
        self.keys = [token.key for token in phrase.tokens]
        self.parts: list[Part] = [part for part in self.said for _ in part.phrase.tokens]
        self._found: dict[Use, list[range]] = {}

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, span: slice) -> "Statement":
        return Statement(self.phrase[span], self.splitter, self.grammar)

    def like(self, text: str) -> "Statement":
        """Read another text in the same language."""
        return Statement(Phrase.of(text), self.splitter, self.grammar)

    @property
    def text(self) -> str:
        return self.phrase.verbatim if self else ""

    def spliced(self, changes: Iterable[tuple[int, int, str]]) -> str:
        """Return its text with others in the place of some spans of words."""
        tokens = self.phrase.tokens
        pieces = [token.text + token.after for token in tokens]
        for start, end, text in changes:
            pieces[start:end] = [text + tokens[end - 1].after, *[""] * (end - start - 1)]
        return (tokens[0].before + "".join(pieces)).strip(" ,;:")

    def find(self, *uses: Use) -> list[range]:
        """Return where the words and idioms of these uses stand."""
        for use in uses:
            if use not in self._found:
                ends = (len(self) - len(self.phrase[at:].after(self.grammar.words[use])) for at in range(len(self)))
                self._found[use] = [range(at, end) for at, end in enumerate(ends) if end > at]
        return sorted((span for use in uses for span in self._found[use]), key=lambda span: (span.start, -span.stop))

    def has(self, *uses: Use) -> bool:
        return bool(self.find(*uses))

    def is_at(self, at: int, *uses: Use) -> bool:
        return any(at in span for span in self.find(*uses))

    def past(self, at: int, *uses: Use) -> int:
        """Skip as many of these as stand at a position."""
        while span := next((span for span in self.find(*uses) if span.start == at), None):
            at = span.stop
        return at

    def pauses_after(self, at: int) -> bool:
        return not 0 <= at < len(self) - 1 or self.phrase.tokens[at].ends_clause

    def is_a_pronoun(self, at: int) -> bool:
        """Tell the "that" of "that is mine" from that of "that key"."""
        is_alone = self.pauses_after(at) or self.is_at(at + 1, *_VERBS, "adverb")
        is_part_of_more = at + 1 < len(self) and not is_alone and self.is_at(at, "determiner")
        return 0 <= at < len(self) and self.is_at(at, *PRONOUNS) and (self.is_at(at, "owner") or not is_part_of_more)

    @cached_property
    def verb(self) -> int | None:
        """Return the position of its first verb. Of two that might be, as in "the door lock sticks", it is the later."""
        for at in range(len(self)):
            if self.is_at(at, "copula") and not (at and self._opens_a_name(at - 1)):
                return at
            if self._may_be_the_verb(at) and (self.is_at(at - 1, "speaker") or not self._is_the_last_noun(at)):
                return at
        return None

    def _opens_a_name(self, at: int) -> bool:
        is_possessive = "'" in self.keys[at] and not self.is_at(at, "speaker", *PRONOUNS, *_VERBS)
        return is_possessive or (self.is_at(at, "determiner", "of") and not self.is_at(at, *PRONOUNS))

    def _may_be_the_verb(self, at: int) -> bool:
        key, is_first = self.keys[at], at == 0
        if self.is_at(at, "determiner", "preposition", "adverb", "not", "speaker") or self._gives_a_value(at):
            return False
        if at > 0 and "'" in self.keys[at - 1] and self.is_at(at, "light") and self.is_at(at + 1, *PRONOUNS):
            return True  # "Tom's put it"
        if not is_first and (self._opens_a_name(at - 1) or self.phrase.tokens[at].text[0].isupper()):
            return False
        if self.is_at(at, *_VERBS):
            return True
        follows_a_pronoun = any(
            self.past(span.stop, "adverb", "not") == at for span in self.find("speaker", "he", "she")
        )
        has_the_ending = key.endswith(self.grammar.verb_endings) and "'" not in key and self.parts[at].is_word
        is_in_a_phrase = self.is_at(at - 1, "preposition", "determiner")
        return not is_first and not is_in_a_phrase and (follows_a_pronoun or has_the_ending)

    def _is_the_last_noun(self, at: int) -> bool:
        return (
            not self.pauses_after(at)
            and at > 0
            and self.is_at(self.past(at + 1, "adverb"), *_VERBS)
            and (not self.is_at(at, "light", "naming"))
        )

    @cached_property
    def subject(self) -> range:
        """Return where it stands, which is after the verb if a time or the like comes first."""
        start, verb = self.past(0, "adverb", "news"), self.verb
        leads = [value.lead for value in self.values if value.lead >= start]
        if self.is_at(start, "speaker") or (self.is_a_pronoun(start) and not self.is_at(start, "owner")):
            return range(start, start + 1)
        if verb is not None and (verb == start or leads[:1] == [start]):
            after = self.past(verb + 1, "adverb", "news")
            is_inverted = verb > 0 and self.grammar.lexicon.capitalises_nouns and after < len(self)
            return self.name_at(after) if is_inverted else range(0)
        ends = [*leads, *(span.start for span in self.find("adverb", "news", "not") if span.start > start)]
        return range(start, min([len(self) if verb is None else verb, *ends]))

    def may_be_a_noun(self, at: int) -> bool:
        """Count "Max" and the "number" of "his number" in, though other sentences use them otherwise."""
        if self.is_at(
            at, "determiner", "preposition", "place", "adverb", "joint", "copula", "not", "speaker", *PRONOUNS
        ):
            return False
        is_a_name = (
            self.phrase.tokens[at].text[0].isupper() and not self._gives_a_value(at) and (at > 0 or len(self) == 1)
        )
        is_a_word = self.parts[at].is_word and not self.is_at(at, "light", "naming", "news", "amends")
        return is_a_word or is_a_name or self.is_at(at, "single", "being") or (at > 0 and self._opens_a_name(at - 1))

    def name_at(self, start: int) -> range:
        """Return the span of a noun with the words that go with it: "the door of the shed"."""
        if self.is_at(start, "speaker") or self.is_a_pronoun(start):
            return range(start, start + 1)
        end = at = self.past(start, "determiner")
        while at < len(self) and not self._gives_a_value(at):
            if self.is_at(at, "of") and end > start:
                at = self.past(at + 1, "determiner")
                continue
            if not self.may_be_a_noun(at) or at == self.verb:
                break
            end = at = at + 1
            if self.pauses_after(at - 1):
                break
        return range(start, end) if end > self.past(start, "determiner") else range(0)

    @property
    def is_whole(self) -> bool:
        """Tell a statement with a subject and a verb of its own from a fragment or an order."""
        return self.verb is not None and bool(self.telling(self.subject)) and not self.said.starts("operate")

    def words_in(self, span: range) -> str:
        return self.phrase[span.start : span.stop].text

    def _gives_a_value(self, at: int) -> bool:
        return self._sort_at(at) is not None

    def _sort_at(self, at: int) -> Sort | None:
        part, token = self.parts[at], self.phrase.tokens[at]
        if part.means(*DAYS) or (
            part.means("month") and (self.is_at(at - 1, "preposition") or not part.means("hedge"))
        ):
            return Sort.DAY
        is_a_figure = part.means("number", "clock", "length") and not part.means("filler", "any")
        return Sort.FIGURE if is_a_figure or any(map(str.isdigit, token.text)) else None

    @cached_property
    def values(self) -> list[Value]:
        found, at = list[Value](), 0
        while at < len(self):
            value = self._day_or_figure(at, found[-1].end if found else 0)
            found += [value] if value else []
            at = value.end if value else at + 1
        return sorted([*found, *self._places(found)], key=lambda value: value.start)

    def _day_or_figure(self, start: int, earliest: int) -> Value | None:
        tokens, sort = self.phrase.tokens, self._sort_at(start)
        if sort is None:
            return None
        end = start + 1
        while end < len(self):
            step = end + self.parts[end].means("and", "or", "through", "until")
            is_joined = not any(map(str.isspace, tokens[end].before)) and not tokens[end - 1].ends_clause
            is_a_year = sort is Sort.DAY and len(self.keys[end]) == 4 and self.keys[end].isdecimal()
            if is_joined or is_a_year:
                end += 1
            elif (
                step < len(self)
                and self._sort_at(step) is sort
                and (sort is Sort.DAY or not self.pauses_after(end - 1))
            ):
                end = step + 1
            else:
                break
        while start > earliest and not any(map(str.isspace, tokens[start].before)):  # the "AB" of "AB-7734"
            start -= 1
        if sort is Sort.FIGURE and self._is_part_of_a_name(start, end):
            return None
        lead = start
        while lead > earliest and not self.pauses_after(lead - 1) and self._leads_to_a_value(lead - 1):
            lead -= 1
        parts = list(dict.fromkeys(self.parts[start:end]))
        return Value(
            sort,
            lead,
            start,
            end,
            tuple(map(self._meaning, parts)),
            _unit_of(parts[-1]) if sort is Sort.FIGURE else None,
        )

    def _leads_to_a_value(self, at: int) -> bool:
        return self.is_at(at, "preposition", "determiner") or (
            self.parts[at].means("every", "next") and not self.is_at(at, *_VERBS)
        )

    def _is_part_of_a_name(self, start: int, end: int) -> bool:
        """Tell "bedroom 2" and "the CO2 sensor" from "is 2" and "takes a CR2032"."""
        is_a_code = self.keys[start][0].isalpha() and self.parts[start].is_word
        if is_a_code and any(word.concepts for word in read(self.words_in(range(start, end)))):
            return True
        follows_a_noun = start > 0 and self.parts[start - 1].is_word and not self.is_at(start - 1, *_VERBS)
        is_before_the_verb = any(self.is_at(at, "copula") for at in range(end, len(self) - 1)) and not any(
            self.is_at(at, *_VERBS) for at in range(start)
        )
        return is_before_the_verb and (is_a_code or (follows_a_noun and _unit_of(self.parts[end - 1]) is None))

    def _meaning(self, part: Part) -> object:
        weekday = self.splitter.vocabulary.values["weekdays"].get(part.phrase.key)
        known = (weekday, part.dates or None, part.amount, part.seconds, part.times or None)
        return next((each for each in known if each is not None), part.phrase.key)

    def _places(self, others: list[Value]) -> list[Value]:
        taken = {at for value in others for at in range(value.lead, value.end)}
        verb = self.verb
        is_verb_last = verb is not None and verb > 1 and self.pauses_after(verb)
        first = 0 if verb is None or is_verb_last else verb + 1
        for span in self.find("place", "towards") if self.has("news") and self.has("light") else self.find("place"):
            if span.start < first or not taken.isdisjoint(span):
                continue
            end = span.stop
            while end < len(self) and not (end in taken or end == verb or self.is_at(end, "news", "also", "joint")):
                end += 1
                if self.pauses_after(end - 1):
                    break
            said = range(span.start, end)
            if any(map(self.may_be_a_noun, said)) and not any(self.parts[at].means(*DAY_PARTS) for at in said):
                meaning = tuple(sorted(self._stems(at for at in said if not self.is_at(at, "determiner"))))
                return [Value(Sort.PLACE, span.start, span.stop, end, meaning)]
        return []

    def _stems(self, positions: Iterable[int]) -> set[str]:
        stem, ending = self.grammar.lexicon.stem, self.splitter.vocabulary.is_ending
        return {SPEAKER if self.is_at(at, "speaker") else stem(self.keys[at].removesuffix(ending)) for at in positions}

    def telling(self, span: range) -> set[str]:
        """Return the stems in a span that say what it is about."""
        is_idle = [
            (self.is_at(at, *_SAY_NOTHING) and not self.is_at(at, "speaker")) or self.is_a_pronoun(at) for at in span
        ]
        return self._stems(at for at, idle in zip(span, is_idle, strict=True) if not idle)

    @cached_property
    def frame(self) -> set[str]:
        """Return what it says besides its values. Where something is kept does not depend on who keeps it."""
        taken = {at for value in self.values for at in range(value.lead, value.end)}
        frame = set[str]().union(*(self.telling(range(at, at + 1)) for at in range(len(self)) if at not in taken))
        return frame - {SPEAKER} if self.has("light") and len(frame) > 1 else frame

    def concepts(self, span: range, *, with_places: bool = False) -> frozenset[str]:
        """Return the matters that some of its words touch on, but for its values."""
        values = (value for value in self.values if not (with_places and value.sort is Sort.PLACE))
        valued = {at for value in values for at in range(value.start, value.end)}
        words = {word for at in span if at not in valued for word in split(self.keys[at])}
        return frozenset[str]().union(*(each.concepts for each in self._read if each.text in words)) - _OF_ANY_MATTER

    @cached_property
    def _read(self) -> list[Word]:
        return read(self.phrase.text)

    @property
    def whole(self) -> range:
        return range(len(self))

    @property
    def topic(self) -> set[str]:
        """Return its frame less the little words, which is all that a fragment need share with a fact."""
        little = (at for at in self.whole if self.is_at(at, "preposition") or self.parts[at].means("filler", "fact"))
        return self.frame - self._stems(little) - {SPEAKER}

    @property
    def predicate(self) -> set[str]:
        """Return what it says of its subject, less the verbs that anything may do."""
        common = set[str]().union(*map(self.telling, self.find("verb")))
        return self.frame - self.telling(self.subject) - common

    def is_a_being(self, span: range) -> bool:
        """Tell whether some words are known to be, or to name, a person or an animal."""
        words = read(self.words_in(span))
        if any(self.is_at(at, "being", "speaker") for at in span) or any(word.concepts & _BEINGS for word in words):
            return True
        is_bare = 0 < len(span) <= 2 and not any(
            self.is_at(at, "determiner") or not (self.may_be_a_noun(at) or at == 0) for at in span
        )
        is_written_so = len(span) == 1 or all(self.phrase.tokens[at].text[0].isupper() for at in span)
        is_a_town = span.start > 0 and self.parts[span.start - 1].means("in_place")
        return is_bare and is_written_so and not is_a_town and not any(word.concepts for word in words)


def _unit_of(part: Part) -> str | None:
    if part.amount is not None:
        return part.amount.unit and part.amount.unit[0].casefold()
    return _CLOCK if part.times else "length" if part.seconds else None
