"""A sentence as a row of words, each with its uses, and the finding of its verb."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from ....language.reading.lexicon import read
from ..parts import Part, Said
from ..phrase import Phrase
from ..senses import DAYS
from ..splitting import Splitter
from .grammar import Grammar, Use

PRONOUNS: tuple[Use, ...] = ("he", "she", "it", "they")
VERBS: tuple[Use, ...] = ("copula", "light", "verb", "naming")
SPEAKER = "@"
"""The stem of "I" and of "we"."""
_NO_NOUNS: tuple[Use, ...] = ("determiner", "preposition", "place", "adverb", "joint", "copula", "not", "speaker")
_BEINGS = frozenset(("family", "child", "baby", "partner", "parent", "neighbour", "guest", "pet", "dog", "cat"))


class Sentence:
    """Positions count its words. One that is outside it has no use."""

    def __init__(self, phrase: Phrase, splitter: Splitter, grammar: Grammar) -> None:
        self.phrase, self.grammar, self.splitter = phrase, grammar, splitter
        self.said: Said = splitter.split(phrase)
        self.keys = [token.key for token in phrase.tokens]
        self.parts: list[Part] = [part for part in self.said for _ in part.phrase.tokens]
        self._found: dict[Use, list[range]] = {}

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, span: slice) -> Self:
        part = self.phrase[span]
        return self if len(part) == len(self) else type(self)(part, self.splitter, self.grammar)

    def like(self, text: str) -> Self:
        """Read another text in the same language."""
        return type(self)(Phrase.of(text), self.splitter, self.grammar)

    @property
    def whole(self) -> range:
        return range(len(self))

    def words_in(self, span: range) -> str:
        return self.phrase[span.start : span.stop].text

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
        return sorted((span for use in uses for span in self._spans(use)), key=lambda span: (span.start, -span.stop))

    def _spans(self, use: Use) -> list[range]:
        if use not in self._found:
            ends = (len(self) - len(rest.after(self.grammar.words[use])) for rest in self._rests)
            self._found[use] = [range(at, end) for at, end in enumerate(ends) if end > at]
        return self._found[use]

    @cached_property
    def _rests(self) -> list[Phrase]:
        return [self.phrase[at:] for at in self.whole]

    def has(self, *uses: Use) -> bool:
        return bool(self.find(*uses))

    def is_at(self, at: int, *uses: Use) -> bool:
        return any(at in span for use in uses for span in self._spans(use))

    def past(self, at: int, *uses: Use) -> int:
        """Skip as many of these as stand at a position."""
        while span := next((span for span in self.find(*uses) if span.start == at), None):
            at = span.stop
        return at

    def pauses_after(self, at: int) -> bool:
        return not 0 <= at < len(self) - 1 or self.phrase.tokens[at].ends_clause

    def is_capitalised(self, at: int) -> bool:
        return self.phrase.tokens[at].text[0].isupper()

    def stems(self, positions: Iterable[int]) -> set[str]:
        stem, ending = self.grammar.lexicon.stem, self.splitter.vocabulary.is_ending
        return {SPEAKER if self.is_at(at, "speaker") else stem(self.keys[at].removesuffix(ending)) for at in positions}

    def is_a_pronoun(self, at: int) -> bool:
        """Tell the "that" of "that is mine" from that of "that key"."""
        if 0 < at < len(self) and not self.phrase.tokens[at].before:  # "der 6er Bohrer"
            return False
        is_alone = self.pauses_after(at) or self.is_at(at + 1, *VERBS, "adverb")
        return self.is_at(at, *PRONOUNS) and (is_alone or self.is_at(at, "owner") or not self.is_at(at, "determiner"))

    def is_a_day(self, at: int) -> bool:
        part = self.parts[at]
        is_a_month = part.means("month") and (self.is_at(at - 1, "preposition") or not part.means("hedge"))  # "may"
        return part.means(*DAYS) or is_a_month

    def is_a_figure(self, at: int) -> bool:
        part = self.parts[at]
        is_a_number = part.means("number", "clock", "length") and not part.means("filler", "any")
        return not self.is_a_day(at) and (is_a_number or any(map(str.isdigit, self.keys[at])))

    def gives_a_value(self, at: int) -> bool:
        return self.is_a_day(at) or self.is_a_figure(at)

    def may_be_a_noun(self, at: int) -> bool:
        """Count "Max" and the "number" of "his number" in, though other sentences use them otherwise."""
        if self.is_at(at, *_NO_NOUNS, *PRONOUNS):
            return False
        is_a_name = self.is_capitalised(at) and not self.gives_a_value(at) and (at > 0 or len(self) == 1)
        is_a_word = self.parts[at].is_word and not self.is_at(at, "light", "naming", "news", "amends")
        return is_a_word or is_a_name or self.is_at(at, "single", "being") or self._must_be_a_noun(at)

    def _must_be_a_noun(self, at: int) -> bool:
        if at == 0 or self.is_at(at - 1, *PRONOUNS):
            return False
        follows_an_owner = "'" in self.keys[at - 1] and not self.is_at(at - 1, "speaker", *VERBS)
        return follows_an_owner or self.is_at(at - 1, "determiner", "of")

    @cached_property
    def verb(self) -> int | None:
        """Return the position of its first verb."""
        for at in self.whole:
            if self.is_at(at, "copula") and not self._must_be_a_noun(at):
                return at
            if self._may_be_the_verb(at) and not self._ends_the_subject(at):
                return at
        return None

    def _may_be_the_verb(self, at: int) -> bool:
        if self.is_at(at, "determiner", "preposition", "adverb", "not", "speaker") or self.gives_a_value(at):
            return False
        if at == 0:
            return self.is_at(at, *VERBS)
        if "'" in self.keys[at - 1] and self.is_at(at, "light") and self.is_at(at + 1, *PRONOUNS):
            return True  # "Tom's put it"
        if self._must_be_a_noun(at) or self.is_capitalised(at):
            return False
        key, pronouns = self.keys[at], self.find("speaker", "he", "she")
        follows_a_pronoun = any(self.past(span.stop, "adverb", "not") == at for span in pronouns)
        has_the_ending = key.endswith(self.grammar.verb_endings) and "'" not in key and self.parts[at].is_word
        is_in_a_phrase = self.is_at(at - 1, "preposition", "determiner")
        return self.is_at(at, *VERBS) or (not is_in_a_phrase and (follows_a_pronoun or has_the_ending))

    def _ends_the_subject(self, at: int) -> bool:
        """Tell the "keys" of "the spare keys are", which only looks like a verb."""
        if at == 0 or self.pauses_after(at) or self.is_at(at - 1, "speaker") or self.is_at(at, "light", "naming"):
            return False
        return self.is_at(self.past(at + 1, "adverb"), *VERBS)

    def name_at(self, start: int) -> range:
        """Return the span of a noun with the words that go with it: "the door of the shed"."""
        if self.is_at(start, "speaker") or self.is_a_pronoun(start):
            return range(start, start + 1)
        end = at = self.past(start, "determiner")
        while at < len(self) and not self.gives_a_value(at):
            if self.is_at(at, "of") and end > start:
                at = self.past(at + 1, "determiner")
                continue
            if not self.may_be_a_noun(at) or at == self.verb:
                break
            end = at = at + 1
            if self.pauses_after(at - 1):
                break
        return range(start, end) if end > self.past(start, "determiner") else range(0)

    def is_a_being(self, span: range) -> bool:
        """Tell whether some words are known to be, or to name, a person or an animal."""
        words = read(self.words_in(span))
        if any(self.is_at(at, "being", "speaker") for at in span) or any(word.concepts & _BEINGS for word in words):
            return True
        are_nouns = all((self.may_be_a_noun(at) or at == 0) and not self.is_at(at, "determiner") for at in span)
        is_a_name = len(span) == 1 or (len(span) == 2 and all(map(self.is_capitalised, span)))
        is_a_town = span.start > 0 and self.parts[span.start - 1].means("in_place")
        return are_nouns and is_a_name and not is_a_town and not any(word.concepts for word in words)
