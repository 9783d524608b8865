"""A statement taken apart: its subject, the values that it gives, and the frame that is the rest."""

from collections.abc import Iterable
from functools import cached_property

from ....language.reading.lexicon import Word, read, split
from .grammar import Use
from .sentence import SPEAKER, Sentence
from .values import Sort, Value, values_in

_SAY_NOTHING: tuple[Use, ...] = ("determiner", "copula", "light", "naming", "adverb", "news", "not", "also", "of")
_OF_ANY_MATTER = frozenset((
    "usual", "name", "duration", "morning", "afternoon", "evening", "night", "week", "weekend", "monday", "tuesday",
    "wednesday", "thursday", "friday", "saturday", "sunday",
))  # fmt: skip


class Statement(Sentence):
    """Its words are compared by their stems."""

    @cached_property
    def _all_values(self) -> list[Value]:
        return values_in(self)

    @cached_property
    def values(self) -> list[Value]:
        return [value for value in self._all_values if not value.says_which]

    @property
    def labels(self) -> list[Value]:
        """Return the days and figures that are part of a name, and so of the frame."""
        return [value for value in self._all_values if value.says_which]

    def is_a_label(self, at: int) -> bool:
        return any(at in label.span for label in self.labels)

    @property
    def place(self) -> Value | None:
        return next((value for value in self.values if value.sort is Sort.PLACE), None)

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
        others = (span.start for span in self.find("adverb", "news", "not") if span.start > start)
        ends = [*leads, *(at for at in others if not self.is_at(at - 1, "determiner"))]  # "the new router"
        if self.grammar.lexicon.capitalises_nouns:  # where the verb comes last, the object may stand before it
            ends += [at for at in self.whole[start + 1 :] if self.is_at(at, "determiner") and self._ends_a_name(at - 1)]
        return range(start, min([len(self) if verb is None else verb, *ends]))

    def _ends_a_name(self, at: int) -> bool:
        return (
            self.is_capitalised(at)
            and self.may_be_a_noun(at)
            and not self.is_at(at + 1, "of")
            and self.verb == len(self) - 1
        )

    @cached_property
    def about(self) -> set[str]:
        """Return the stems of its subject."""
        return self.telling(self.subject)

    @property
    def verb_stems(self) -> set[str]:
        """Return the stem of its verb, or none if that says nothing, as "is" does."""
        return set() if self.verb is None else self.telling([self.verb])

    @property
    def is_whole(self) -> bool:
        """Tell a statement with a subject and a verb of its own from a fragment or an order."""
        return self.verb is not None and bool(self.about) and not self.said.starts("operate")

    @cached_property
    def spellings(self) -> dict[str, set[str]]:
        """Return, by its stem, how each word of its subject and each name may be written with another ending."""
        found: dict[str, set[str]] = {}
        for at, token in enumerate(self.phrase.tokens):
            is_a_name = at in self.subject or (at > 0 and self.is_capitalised(at)) or self.is_at(at, "being")
            for stem in self.telling([at]) - {SPEAKER} if is_a_name and token.key.isalpha() else ():
                word = token.text.casefold()
                endings = (ending for ending in self.grammar.inflections if token.key.endswith(ending))
                found.setdefault(stem, set()).update([word, *(word[: -len(ending)] for ending in endings)])
        return found

    def telling(self, positions: Iterable[int]) -> set[str]:
        """Return the stems of those words that say what it is about."""
        return self.stems(at for at in positions if not self._is_idle(at))

    def _is_idle(self, at: int) -> bool:
        return (self.is_at(at, *_SAY_NOTHING) and not self.is_at(at, "speaker")) or self.is_a_pronoun(at)

    @cached_property
    def frame(self) -> set[str]:
        """Return what it says besides its values. Where something is kept does not depend on who keeps it."""
        taken = {at for value in self.values for at in range(value.lead, value.end)}
        frame = self.telling(at for at in self.whole if at not in taken)
        return frame - {SPEAKER} if self.has("light") and len(frame) > 1 else frame

    @property
    def topic(self) -> set[str]:
        """Return its frame less the little words, which is all that a fragment need share with a fact."""
        little = (at for at in self.whole if self.is_at(at, "preposition") or self.parts[at].means("filler", "fact"))
        return self.frame - self.stems(little) - {SPEAKER}

    @property
    def predicate(self) -> set[str]:
        """Return what it says of its subject, less the verbs that anything may do."""
        common = set[str]().union(*map(self.telling, self.find("verb")))
        return self.frame - self.about - common

    def concepts(self, span: range, *, with_places: bool = False) -> frozenset[str]:
        """Return the matters that some of its words touch on, but for its values."""
        values = (value for value in self.values if not (with_places and value.sort is Sort.PLACE))
        valued = {at for value in values for at in value.span}
        words = {word for at in span if at not in valued for word in split(self.keys[at])}
        return frozenset[str]().union(*(each.concepts for each in self._read if each.text in words)) - _OF_ANY_MATTER

    @cached_property
    def _read(self) -> list[Word]:
        return read(self.phrase.text)
