"""Working out which entities a resident's words refer to."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..core.fact import MAX_LINKS, NamedEntity
from ..language.reading.concepts import concepts_of
from ..language.reading.lexicon import Word, read
from ..language.reading.signs import holds_phone_number
from .spelling import Vocabulary

# A word that only means the same ("fridge" for "Refrigerator"), or is misspelt, counts for less than the word itself.
INEXACT = 0.6
# Names carry brands and quantities that nobody says ("Acme CO2"), so a little under half of one is a mention.
MIN_MENTIONED = 0.45
# A device has a few entities that fit equally. When more do, the words were too vague to mean any.
MAX_TIED = 3
# Another room's entity is meant only when it is named in full.
WRONG_AREA = 0.5


@dataclass(frozen=True, slots=True)
class Candidate:
    """An entity that a phrase may mean, and how well it fits, from 0 to 1."""

    entity: NamedEntity
    score: float


@dataclass(frozen=True, slots=True, eq=False)
class _Label:
    """An entity's name, or one of its aliases."""

    entity: NamedEntity
    words: tuple[Word, ...]


class _Text:
    """The words of a text, by form and by concept."""

    def __init__(self, words: Sequence[Word]) -> None:
        self._forms = {form: word.position for word in words for form in word.forms}
        self._concepts = {concept: word.position for word in words for concept in word.concepts}

    def find(self, word: Word) -> tuple[float, int]:
        """Return how surely the text has this word, and where."""
        for form in (word.text, word.stem):
            if form in self._forms:
                return 1, self._forms[form]
        for concept in word.concepts:
            if concept in self._concepts:
                return INEXACT, self._concepts[concept]
        return 0, -1

    def has(self, words: Sequence[Word]) -> bool:
        return bool(words) and all(self.find(word)[0] for word in words)


class NameMatcher:
    """The home's entities, indexed by name. It never changes; build a large one off the event loop."""

    def __init__(self, entities: Iterable[NamedEntity] = ()) -> None:
        self.entities = {entity.entity_id: entity for entity in entities}
        self._areas = {area: tuple(read(area)) for area in {entity.area or "" for entity in self.entities.values()}}
        self._by_form: dict[str, list[_Label]] = defaultdict(list)
        self._by_concept: dict[str, list[_Label]] = defaultdict(list)
        self._uses: Counter[str] = Counter()
        shared: dict[Word, Word] = {}  # most names are made of the same few words
        for entity in self.entities.values():
            for name in (entity.name, *entity.aliases):
                self._add(entity, tuple(shared.setdefault(word, word) for word in read(name)))
        self._vocabulary = Vocabulary(self._by_form)

    def _add(self, entity: NamedEntity, words: tuple[Word, ...]) -> None:
        label = _Label(entity, words)
        self._uses.update({word.stem for word in words})
        for form in {form for word in words for form in word.forms}:
            self._by_form[form].append(label)
        for concept in concepts_of(entity).union(*(word.concepts for word in words)):
            self._by_concept[concept].append(label)

    def _weight(self, word: Word) -> float:
        """Weigh a word of a name by how well it tells entities apart."""
        return (0.3 if word.is_weak else 1) / (1 + math.log(self._uses[word.stem]) / 2)

    def _share_named(self, label: _Label, text: _Text) -> float:
        total = sum(map(self._weight, label.words))
        return sum(self._weight(word) * text.find(word)[0] for word in label.words) / total if total else 0

    def knows(self, phrase: str) -> bool:
        """Tell whether any word of a phrase could be of a name or a room."""
        rooms = _Text([word for words in self._areas.values() for word in words])
        return any(rooms.find(word)[0] or self._fits(word) for word in read(phrase))

    def begins_one(self, word: str) -> bool:
        """Tell whether a folded word is the first of a name."""
        return any(label.words[0].text == word for label in self._by_form.get(word, ()))

    def has_pair(self, first: str, second: str) -> bool:
        """Tell whether two folded words stand side by side in a name."""
        labels = min(self._by_form.get(first, ()), self._by_form.get(second, ()), key=len)
        pairs = (pair for label in labels for pair in pairwise(label.words))
        return any((one.text, other.text, other.position - one.position) == (first, second, 1) for one, other in pairs)

    def mentioned(self, sentence: str) -> tuple[str, ...]:
        """Return the ids of the entities that a sentence speaks of, the surest first."""
        words = read(sentence)
        if holds_phone_number(sentence):  # then "phone" is the number, and not a device
            words = [word for word in words if "phone" not in word.concepts]
        text = _Text(words)
        areas = {area for area, area_words in self._areas.items() if text.has(area_words)}
        places = {text.find(word)[1] for area in areas for word in self._areas[area]}
        # A room alone is no mention of what is in it.
        telling = [word for word in words if not word.is_weak and word.position not in places]
        fits: dict[tuple[float, frozenset[int]], set[str]] = defaultdict(set)
        for label in self._suggested(telling, areas):
            share = self._share_named(label, text)
            is_here = label.entity.area in areas
            if areas and label.entity.area and not is_here and share < 1:
                share *= WRONG_AREA
            if share >= MIN_MENTIONED:
                used = frozenset(text.find(word)[1] for word in label.words) - places - {-1}
                fits[round(share + len(used) + is_here, 1), used].add(label.entity.entity_id)
        found: list[str] = []
        explained: set[int] = set()
        for (_, used), tied in sorted(fits.items(), key=lambda fit: (-fit[0][0], min(fit[1]))):
            if not used <= explained and len(tied) <= MAX_TIED:
                found += sorted(tied)
            explained |= used
        return tuple(dict.fromkeys(found))[:MAX_LINKS]

    def _suggested(self, words: Sequence[Word], areas: set[str]) -> set[_Label]:
        """Return the labels that share a word, or within a named room a concept: "the hall is at 18 degrees"."""
        named = {label for word in words for form in word.forms for label in self._by_form.get(form, ())}
        alike = (label for word in words for concept in word.concepts for label in self._by_concept.get(concept, ()))
        return named | {label for label in alike if label.entity.area in areas}

    def resolve(self, phrase: str, limit: int = 5) -> list[Candidate]:
        """Return the entities that a phrase such as "the dryer" may mean, the best first."""
        if entity := self.entities.get(phrase.strip()):
            return [Candidate(entity, 1)]
        words = read(phrase)
        text = _Text(words)
        # People add words like "sensor" that no name has.
        telling = [word for word in words if not word.is_weak or word.text.isdigit()] or words
        fits = [self._fits(word) for word in telling]
        areas = {area: _Text(area_words) for area, area_words in self._areas.items()}
        scores: dict[str, float] = {}
        for label in set[_Label]().union(*fits):
            area = areas[label.entity.area or ""]
            accounted = [max(fit.get(label, 0), area.find(word)[0]) for word, fit in zip(telling, fits, strict=True)]
            # Every word counts: "the garage freezer" is not the garage door.
            if all(accounted):
                # Among those that account for the phrase, the one with the least left over in its name comes first.
                score = sum(accounted) / len(accounted) * (0.8 + 0.2 * self._share_named(label, text))
                scores[label.entity.entity_id] = max(score, scores.get(label.entity.entity_id, 0))
        best = sorted(scores, key=lambda entity_id: (-scores[entity_id], entity_id))[:limit]
        return [Candidate(self.entities[entity_id], scores[entity_id]) for entity_id in best]

    def _fits(self, word: Word) -> dict[_Label, float]:
        exact = [label for form in word.forms for label in self._by_form.get(form, ())]
        inexact = [label for concept in word.concepts for label in self._by_concept.get(concept, ())]
        if not exact and not word.concepts:
            near = self._vocabulary.corrections(word) + self._vocabulary.compounds(word)
            inexact = [label for form in near for label in self._by_form[form]]
        return dict.fromkeys(inexact, INEXACT) | dict.fromkeys(exact, 1)
