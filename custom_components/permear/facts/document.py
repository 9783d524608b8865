"""Turning a fact into what is indexed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from ..core.fact import Document, Draft, NamedEntity
from ..language.reading.claims import digest, is_personal, wording
from ..language.reading.concepts import concepts_of
from ..language.reading.lexicon import UNSPACED, Word, capitalised, language_of, read, split
from ..language.reading.signs import holds_phone_number
from ..language.reading.topics import Term, relations, terms

# In Celsius or in Fahrenheit.
_ROOM_TEMPERATURE = re.compile(r"(1[5-9]|2[0-6]|6\d|7[0-8])(\.5)?")


def describe(fact: Draft, catalogue: Mapping[str, NamedEntity]) -> Document:
    """Derive all that a fact is found by, from its text, its cues and its linked entities."""
    entities = [catalogue[entity_id] for entity_id in fact.entity_ids if entity_id in catalogue]
    names = list(dict.fromkeys(name for e in entities for name in (e.name, *e.aliases, e.area) if name))
    if is_personal(fact.text):
        # "I am vegetarian" must be found by a question about whoever said it.
        names += filter(None, [fact.speaker.name])
    said = read(fact.text)
    cues = [word for cue in fact.cues for word in read(cue)]
    named = [word for name in names for word in read(name)]
    # A nickname says nothing of what a thing is: a lamp that is called "the cat" is no pet.
    meant = [term.topics for entity in entities for name in (entity.name, entity.area or "") for term in terms(name)]
    tags = {*_tags(fact.text), *map(tag, set[str]().union(*meant, *map(concepts_of, entities)))}
    tags |= {cue_tag(topic) for cue in fact.cues for term in terms(cue) for topic in term.topics}
    characters = UNSPACED.findall(fact.text)
    return Document(
        identity=identity_of(fact),
        said=" ".join(split(fact.text)),
        stems=" ".join(sorted({word.stem for word in said}.union(characters))),
        cues=_forms(cues),
        entities=_forms(named),
        concepts=" ".join(sorted(tags)),
        passage=". ".join(filter(None, (fact.text, ", ".join(names), ", ".join(fact.cues)))),
    )


def identity_of(fact: Draft) -> str:
    """Return what is equal for facts that merge. One resident's "I" is not another's."""
    speaker = (fact.speaker.id or fact.speaker.name or "") if is_personal(fact.text) else ""
    return digest(f"{speaker}\n{wording(fact.text)}")


def tag(topic: str, name: str = "") -> str:
    """Return the term in the index for a topic, or for one of its kind by name. No word starts as it does."""
    return f"_{topic}:{name}" if name else f"_{topic}"


def lead_tag(topic: str) -> str:
    """Return the term for the topic that a fact starts with, which is most often what it is about."""
    return f"__{topic}"


def cue_tag(topic: str) -> str:
    """Return the term for the topic of a cue. A cue is an association already, so no loose step may lead to it."""
    return f"_.{topic}"


def introduced(term: str) -> tuple[str, str] | None:
    """Return the topic and the name, if a term of the index has both."""
    topic, _, name = term[1:].partition(":")
    return (topic, name) if term.startswith("_") and name else None


def _tags(text: str) -> set[str]:
    found, known = terms(text), relations()
    topics = {topic for term in found for topic in term.topics}
    if holds_phone_number(text):
        topics = topics - {"phone"} | {"contact"}
    subjects = (term.topics - known.aspects - known.places for term in found if not term.is_common)
    lead = next(filter(None, subjects), frozenset[str]()) & topics
    # "The bedroom should be 18."
    if not lead and topics & known.places and any(_ROOM_TEMPERATURE.fullmatch(term.text) for term in found):
        topics.add("temperature")
    return {*map(tag, topics), *map(lead_tag, lead), *(tag(*each) for each in _who_is_who(text, found))}


def _who_is_who(text: str, found: Sequence[Term]) -> Iterator[tuple[str, str]]:
    """Yield the kinds and names of "our dog Rex", "the dog is called Rex" and "Rex is our four-year-old beagle"."""
    tokens, capitals, beings = split(text), capitalised(text), relations().beings
    language = language_of(tokens)
    telling = [term for term in found if term.text.isalpha() and not term.is_common and term.topics != {"name"}]
    for first, second in pairwise(telling):
        between = tokens[first.words[0].position + 1 : second.words[0].position]
        is_equated = not language.copulas.isdisjoint(between[:1])
        if first.text in capitals and is_equated and not first.topics & beings:
            yield from ((kind, first.text) for kind in second.topics & beings)
        # "Our vet is in Leeds" names nobody.
        is_naming = not between[is_equated:] or language.concepts(between[-1:]) == {"name"}
        if second.text in capitals and is_naming and not (second.topics and language.capitalises_nouns):
            yield from ((kind, second.text) for kind in first.topics & beings)


def _forms(words: Iterable[Word]) -> str:
    return " ".join(sorted({form for word in words for form in word.forms}))
