"""What a text is about, by a broad map of home life.

Only recall uses it. Names, privacy and understanding keep to the few concepts of the lexicon, where a loose association
would do harm. The map is read at its first use, so call these functions in a thread.
"""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import accumulate, chain

from ..folders import TAGS, read_toml
from .lexicon import LANGUAGES, MIN_FOREIGN_LENGTH, MIN_PART_LENGTH, Language, Word, read, split

# What a step from the topic that was asked about leaves of its worth.
NARROWER = 0.8
GOES_WITH = 0.6
BROADER = 0.45
GOES_WITH_BACKWARDS = 0.4
# That printers need supplies does not make every fact about supplies one about the printer.
TO_AN_ASPECT = 0.6
# Two loose steps lead anywhere.
MIN_NEARNESS = 0.38
MAX_PHRASE_WORDS = 4
MIN_SINGULAR_LENGTH = 3
# The topic of general knowledge and of what any assistant is asked: capitals, sums, jokes.
WORLD = "world"
# Phrases that are as empty as a common word: "good morning" is not about mornings.
SMALL_TALK = "small_talk"

_MAX_TOPICS = 4096
_NONE = frozenset[str]()
_PAUSE = re.compile(r"[,;:.!?]\s")


class Manner(StrEnum):
    """A way of speaking that shows whether a sentence is about this household or about things in general."""

    OWN = auto()  # "our", "tonight"
    PERSONAL = auto()  # "I", "she"
    GENERAL = auto()  # "a horse"
    DEFINITE = auto()  # "the horse"
    REFERENCE = auto()  # "how do you", "how tall"


@dataclass(frozen=True, slots=True)
class Term:
    """A word, a phrase that means one thing, or one meaning of a compound that has two."""

    text: str
    words: tuple[Word, ...]
    topics: frozenset[str]
    is_common: bool = False


class _Table:
    """Phrases and their topics. Each pair is one number, a hash and a topic, since the texts would take megabytes."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        numbers: dict[str, int] = {}
        entries = (_key(phrase) + numbers.setdefault(topic, len(numbers)) for phrase, topic in pairs)
        self._entries = array("q", sorted(entries))
        self._topics = tuple(numbers)

    def get(self, phrase: str) -> frozenset[str]:
        key = _key(phrase)
        first, last = bisect_left(self._entries, key), bisect_left(self._entries, key + _MAX_TOPICS)
        return frozenset(self._topics[entry - key] for entry in self._entries[first:last]) if first < last else _NONE


def _key(phrase: str) -> int:
    return hash(phrase) // _MAX_TOPICS * _MAX_TOPICS


def _phrases(entry: str) -> Iterator[str]:
    return (" ".join(split(phrase)) for phrase in entry.split())


class _Words:
    """One language's `topics.toml`, on top of its lexicon."""

    def __init__(self, language: Language) -> None:
        self._language = language
        data = read_toml(TAGS[LANGUAGES.index(language)], "topics")

        def listed() -> Iterator[tuple[str, str]]:
            return ((phrase, topic) for topic, entry in data["topics"].items() for phrase in _phrases(entry))

        own = _Table(listed())
        kept = [(phrase, topic) for phrase, each in language.phrases.items() if not own.get(phrase) for topic in each]
        self.exact = _Table(chain(listed(), kept))
        self._stemmed = _Table(
            (" ".join(language.stems(phrase.split())), topic)
            for phrase, topic in chain(listed(), kept)
            if topic != WORLD
        )
        self.signs = {manner: list(_phrases(data[manner])) for manner in Manner}
        self._endings = tuple(pair.split(":") for pair in data["endings"].split())
        common = split(data["common"])
        self._common = _Table((word, "common") for word in chain(common, language.weak_words, language.function_words))
        self._common_stems = _Table((stem, "common") for stem in chain(language.stems(common), language.weak_words))

    def _listed(self, token: str) -> str | None:
        """Return the form in which the file has a word: itself, or its singular."""
        plain = (token.removesuffix(old) + new for old, new in self._endings if token.endswith(old))
        forms = (token, *(form for form in plain if len(form) >= MIN_SINGULAR_LENGTH))
        return next((form for form in forms if self._common.get(form) or self.exact.get(form)), None)

    def familiarity(self, token: str) -> int:
        """Tell how much a word speaks for this language. Grammar counts double, since nouns get borrowed."""
        return 2 if token in self._language.function_words else bool(self._listed(token))

    def is_common(self, token: str) -> bool:
        """Tell an everyday word. "Runs" is one, while "running" is listed as a sport."""
        if form := self._listed(token):
            return bool(self._common.get(form))
        return bool(self._common_stems.get(self._language.stem(token)))

    def topics(self, tokens: Sequence[str]) -> frozenset[str]:
        """Return what a word or phrase stands for. Its exact form comes first, since stems collide."""
        if found := self.exact.get(" ".join(tokens)):
            return found
        if len(tokens) == 1 and (form := self._listed(tokens[0])):
            return self.exact.get(form)
        # "Land" is no form of "landing".
        if len(tokens) == 1 and (self.is_common(tokens[0]) or self._language.stem(tokens[0]) == tokens[0]):
            return _NONE
        return self._stemmed.get(" ".join(map(self._language.stem, tokens)))

    def topics_of_parts(self, token: str) -> list[frozenset[str]]:
        """Return what the longest known start and end of a compound stand for."""
        if not self._language.compounds:
            return []
        lengths = range(len(token) - 3, MIN_PART_LENGTH - 2, -1)
        start = next(((n, found) for n in lengths if (found := self.exact.get(token[:n]))), (0, _NONE))
        end = next(((n, found) for n in lengths if (found := self.topics([token[-n:]]))), (0, _NONE))
        # A very short part counts only where the two make up the word, give or take a joining letter.
        is_whole = 0 <= len(token) - start[0] - end[0] <= 2
        return [found for length, found in (start, end) if found and (length >= MIN_PART_LENGTH or is_whole)]


_words_of = cache(_Words)


def spoken_in(tokens: Sequence[str]) -> Language:
    """Guess the language by all the words of the map, of which a short text has more than of the lexicon's."""
    return max(LANGUAGES, key=lambda language: sum(map(_words_of(language).familiarity, tokens)))


def terms(text: str) -> list[Term]:
    """Return the words and phrases of a text that carry meaning. The longest phrase wins, but none spans a comma."""
    language = spoken_in(tokens := split(text))
    words = {word.position: word for word in read(text, language)}
    known, found, start = _words_of(language), list[Term](), 0
    for pause in accumulate(len(split(clause)) for clause in _PAUSE.split(text)):
        while start < pause:
            ends = range(min(start + MAX_PHRASE_WORDS, pause), start + 1, -1)
            end = next((end for end in ends if known.topics(tokens[start:end])), start + 1)
            phrase, topics = " ".join(tokens[start:end]), known.topics(tokens[start:end])
            within = tuple(words[at] for at in range(start, end) if at in words)
            if end > start + 1:
                found.append(Term(phrase, within, topics - {SMALL_TALK}, is_common=SMALL_TALK in topics))
            elif within:
                is_common = known.is_common(phrase) or (within[0].is_weak and not topics)
                topics = topics or (_NONE if is_common else _borrowed(phrase))
                parts = [] if topics or is_common else known.topics_of_parts(phrase)
                found += (Term(phrase, within, each, is_common) for each in parts or [topics])
            start = end
    return found


def manner_of(sentence: str) -> set[Manner]:
    """Return what the small words of a sentence show of it."""
    tokens = split(sentence)
    spaced, signs = f" {' '.join(tokens)} ", _words_of(spoken_in(tokens)).signs
    return {manner for manner in Manner if any(f" {sign} " in spaced for sign in signs[manner])}


def _borrowed(token: str) -> frozenset[str]:
    if len(token) < MIN_FOREIGN_LENGTH:
        return _NONE
    return _NONE.union(*(_words_of(language).exact.get(token) for language in LANGUAGES))


class _Relations:
    """`reading/topics.toml`."""

    def __init__(self) -> None:
        data = read_toml("reading", "topics")
        self.aspects, self.places = frozenset(data["aspects"].split()), frozenset(data["places"].split())
        self.beings, self.kin = frozenset(data["beings"].split()), frozenset(data["kin"].split())
        self.steps: dict[str, dict[str, float]] = defaultdict(dict)
        for child, parents in data["within"].items():
            for parent in parents.split():
                self._join(parent, child, NARROWER, BROADER)
        for topic, others in data["goes_with"].items():
            for other in others.split():
                self._join(topic, other, GOES_WITH, GOES_WITH_BACKWARDS)

    def _join(self, one: str, other: str, there: float, back: float) -> None:
        self.steps[one][other] = max(there, self.steps[one].get(other, 0))
        self.steps[other][one] = max(back, self.steps[other].get(one, 0))


relations = cache(_Relations)


def near(topics: Collection[str]) -> dict[str, float]:
    """Return the topics whose facts may help with a question about these, and how surely, up to 1 for these."""
    steps, found, waiting = relations().steps, dict.fromkeys(topics, 1.0), list(topics)
    aspects = relations().aspects
    while waiting:
        topic = waiting.pop()
        for other, worth in steps.get(topic, {}).items():
            nearness = found[topic] * worth * (TO_AN_ASPECT if other in aspects and topic not in aspects else 1)
            if nearness >= MIN_NEARNESS and nearness > found.get(other, 0):
                found[other] = nearness
                waiting.append(other)
    return found
