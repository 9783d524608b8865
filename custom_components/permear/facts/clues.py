"""Taking a query apart into clues, each with the ways to look it up. All of this blocks."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import islice, pairwise

from ..core.fact import NamedEntity
from ..language.reading.concepts import concepts_of
from ..language.reading.lexicon import LANGUAGES, Word, capitalised, split
from ..language.reading.signs import sentences
from ..language.reading.topics import NARROWER, WORLD, Term, near, relations, spoken_in, terms
from ..storage.tables.fact_index import Column, Lookup
from .document import cue_tag, lead_tag, tag
from .names import NameMatcher
from .spelling import MAX_ALTERNATIVES, Vocabulary

# What each way of finding a word is worth, beside finding it in the fact's own text.
ENTITY = 0.9
TOPIC = 0.9
CUE = 0.85
MISSPELT = 0.8
# Another fact says that the dog is Rex: "Rex" for "dog", and "dog" for "Rex". An alias leads to its kind likewise.
BY_NAME = 0.8
BY_KIND = 0.6
COMPOUND = 0.6
PART_OF_PHRASE = 0.6
# Two words side by side, as in the query, on top of what each earned: "front door", "AB-7734".
PAIR = 0.3
# The kind of the entity that the query names.
KIND = 0.15
# A question has fewer; a pasted page must not cost more.
MAX_TERMS = 32

# A longer number is a code or a year.
_QUANTITY = re.compile(r"\d{1,3}([.:]\d+)?")
_TEXT = (Column.SAID, Column.STEMS)
_WORDS = (*_TEXT, Column.ENTITIES, Column.CUES)
# Built at the first misspelling.
_concept_words = cache(lambda: Vocabulary(phrase for language in LANGUAGES for phrase in language.phrases))


class Role(Enum):
    """What a clue is to its sentence."""

    SUBJECT = auto()  # a topic of home life
    NAME = auto()  # an unlisted word with a capital
    UNKNOWN = auto()  # any other unlisted word
    PERSON = auto()  # "my wife", who is more often spoken of than asked about
    PLACE = auto()
    ASPECT = auto()  # "normal", "broken", "Monday"
    COMMON = auto()  # "take", "good", a number
    WORLD = auto()  # "capital", "joke"
    ORDERING = auto()  # it only orders the facts that other clues found


@dataclass(frozen=True, slots=True)
class Way:
    """One way to look a clue up. That of a topic has `lead`, which finds the facts that start with it."""

    worth: float
    lookup: Lookup
    lead: Lookup | None = None
    # The fact that says who is who, which the viewer must be able to see.
    only_if: Lookup | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Clue:
    """One part of a query, and the ways to look it up, the best first."""

    role: Role
    ways: tuple[Way, ...]
    sentence: str = ""
    words: tuple[Word, ...] = ()
    is_a_nickname: bool = False
    """Only an alias of this home's gives it its meaning."""

    @property
    def may_be_misspelt(self) -> bool:
        return self.role in (Role.NAME, Role.UNKNOWN)


def clues_of(query: str, vocabulary: Vocabulary, names: NameMatcher) -> list[Clue]:
    """Return the clues of a query. Of a long one, the everyday words are the first to be left out."""
    said = [(sentence, term) for sentence in sentences(query) for term in terms(sentence)]
    if not said:
        # "How's it?" is all grammar, so only a fact that quotes it can be meant.
        tokens = split(query)[:MAX_TERMS]
        return [Clue(Role.SUBJECT, (_way(1, (Column.SAID,), [" ".join(tokens)]),), query)] if len(tokens) > 1 else []
    distinct = {(sentence, term.text, term.topics): (sentence, term) for sentence, term in said}
    kept = sorted(distinct.values(), key=lambda each: (each[1].is_common, not each[1].topics))[:MAX_TERMS]
    entities = [names.entities[entity_id] for entity_id in names.mentioned(query)]
    nicknames = _nicknames(entities)
    clues = [_clue(term, sentence, vocabulary, nicknames) for sentence, term in kept]
    words = [word for _, term in said[:MAX_TERMS] for word in term.words]
    pairs = {f"{one.text} {other.text}" for one, other in pairwise(words) if other.position == one.position + 1}
    kinds = {concept for entity in entities for concept in concepts_of(entity)}
    kinds = kinds.difference(*(term.topics for _, term in kept))
    ordering = [_way(PAIR, (Column.SAID,), [pair]) for pair in sorted(pairs)]
    ordering.append(_way(KIND, (Column.CONCEPTS,), map(tag, kinds)))
    return [*clues, *(Clue(Role.ORDERING, (way,)) for way in ordering)]


def respelt(clue: Clue, vocabulary: Vocabulary) -> Clue:
    """Add the ways to look for what a misspelt word may have been meant as."""
    [word] = clue.words
    meant = (term.topics for spelling in _concept_words().corrections(word) for term in terms(spelling))
    by_topic = _topic_ways(frozenset[str]().union(*meant), vocabulary, MISSPELT)
    by_word = _way(MISSPELT, _WORDS, vocabulary.corrections(word))
    return replace(clue, ways=_best_first([*clue.ways, by_word, *by_topic]))


def _nicknames(entities: Iterable[NamedEntity]) -> dict[str, frozenset[str]]:
    """Return the words that only an alias has, each with the topics of the thing that it stands for."""
    found: dict[str, frozenset[str]] = {}
    for entity in entities:
        named = terms(entity.name)
        topics = frozenset[str]().union(*(term.topics for term in named)) - relations().aspects - relations().places
        said = (term for alias in entity.aliases for term in terms(alias) if not term.is_common)
        found |= {term.text: topics for term in said if term.topics.isdisjoint(topics) and term not in named}
    return found


def _clue(term: Term, sentence: str, vocabulary: Vocabulary, nicknames: Mapping[str, frozenset[str]]) -> Clue:
    role, meant = _role(term, sentence), nicknames.get(term.text, frozenset()) - {WORLD}
    ways = [*_ways(term, vocabulary), *_topic_ways(meant, vocabulary, BY_KIND)]
    role = Role.SUBJECT if meant and role is Role.ASPECT else role
    return Clue(role, _best_first(ways), sentence, term.words, is_a_nickname=bool(meant))


def _role(term: Term, sentence: str) -> Role:
    if term.is_common:
        return Role.COMMON
    if _QUANTITY.fullmatch(term.text):
        return Role.ASPECT
    if not term.topics:
        # Where all nouns have a capital, it shows nothing.
        has_capital = term.text in capitalised(sentence.partition(" ")[2])
        return Role.NAME if has_capital and not spoken_in(split(sentence)).capitalises_nouns else Role.UNKNOWN
    if WORLD in term.topics:
        return Role.WORLD
    if term.topics <= relations().aspects:
        return Role.ASPECT
    if term.topics <= relations().kin:
        return Role.PERSON
    return Role.PLACE if term.topics <= relations().places else Role.SUBJECT


def _ways(term: Term, vocabulary: Vocabulary) -> Iterator[Way]:
    yield from _topic_ways(term.topics - {WORLD}, vocabulary)
    if " " in term.text:
        yield _way(1, (Column.SAID,), [term.text])
        yield _way(PART_OF_PHRASE, _WORDS, {form for word in term.words if not word.is_weak for form in word.forms})
        return
    [word] = term.words
    yield _way(1, _TEXT, word.forms)
    yield _way(ENTITY, (Column.ENTITIES,), word.forms)
    yield _way(CUE, (Column.CUES,), word.forms)
    if not term.is_common:
        yield _way(COMPOUND, _WORDS, vocabulary.compounds(word))
    for kind, name in vocabulary.introduced:
        if name == term.text:
            yield Way(BY_KIND, _tagged(tag(kind)), only_if=_tagged(tag(kind, name)))


def _topic_ways(topics: Collection[str], vocabulary: Vocabulary, worth: float = 1) -> Iterator[Way]:
    nearby = near(topics)
    for topic, nearness in nearby.items():
        yield Way(worth * TOPIC * nearness, _tagged(tag(topic)), lead=_tagged(lead_tag(topic)))
        if nearness >= NARROWER:
            yield Way(worth * CUE * TOPIC * nearness, _tagged(cue_tag(topic)))
    named = (each for each in vocabulary.introduced if nearby.get(each[0], 0) >= NARROWER)
    for kind, name in islice(named, MAX_ALTERNATIVES):
        yield Way(worth * BY_NAME * nearby[kind], Lookup(_TEXT, (name,)), only_if=_tagged(tag(kind, name)))


def _way(worth: float, columns: tuple[Column, ...], found_by: Iterable[str]) -> Way:
    return Way(worth, Lookup(columns, tuple(sorted(found_by))))


def _tagged(term: str) -> Lookup:
    return Lookup((Column.CONCEPTS,), (term,))


def _best_first(ways: Iterable[Way]) -> tuple[Way, ...]:
    return tuple(sorted(ways, key=lambda way: (-way.worth, way.lookup.terms)))
