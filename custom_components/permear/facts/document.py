"""Turning a fact into what is indexed."""

from collections.abc import Iterable, Mapping

from ..core.fact import Document, Draft, NamedEntity
from ..language.reading.claims import claim_of, digest, is_personal, wording
from ..language.reading.concepts import concepts_of
from ..language.reading.lexicon import UNSPACED, Word, read, split


def describe(fact: Draft, catalogue: Mapping[str, NamedEntity]) -> Document:
    """Derive all that a fact is found by, from its text, its cues and its linked entities."""
    entities = [catalogue[entity_id] for entity_id in fact.entity_ids if entity_id in catalogue]
    names = list(dict.fromkeys(name for e in entities for name in (e.name, *e.aliases, e.area) if name))
    speaker = ""
    if is_personal(fact.text):
        speaker = fact.speaker.id or fact.speaker.name or ""
        # "I am vegetarian" must be found by a question about whoever said it.
        names += filter(None, [fact.speaker.name])
    said = read(fact.text)
    cues = [word for cue in fact.cues for word in read(cue)]
    named = [word for name in names for word in read(name)]
    # A nickname says nothing of what a thing is: a lamp that is called "the cat" is no pet.
    meant = [word for entity in entities for name in (entity.name, entity.area or "") for word in read(name)]
    concepts = set[str]().union(*(word.concepts for word in said + cues + meant), *map(concepts_of, entities))
    characters = UNSPACED.findall(fact.text)
    return Document(
        identity=digest(f"{speaker}\n{wording(fact.text)}"),
        subject=digest(f"{speaker}\n{claim_of(fact.text).frame}"),
        said=" ".join(split(fact.text)),
        stems=" ".join(sorted({word.stem for word in said}.union(characters))),
        cues=_forms(cues),
        entities=_forms(named),
        concepts=" ".join(sorted(map(tag, concepts))),
        passage=". ".join(filter(None, (fact.text, ", ".join(names), ", ".join(fact.cues)))),
    )


def tag(concept: str) -> str:
    """Return a concept's term in the index. The underscore keeps it apart from every word."""
    return f"_{concept}"


def _forms(words: Iterable[Word]) -> str:
    return " ".join(sorted({form for word in words for form in word.forms}))
