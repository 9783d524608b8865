"""One language's sentence file: hassil templates in groups, and lists of words."""

import re
from dataclasses import dataclass
from typing import Any, Self

import yaml  # type: ignore[import-untyped]
from hassil.intents import Intents
from hassil.recognize import RecognizeResult, recognize_all
from unicode_rbnf import FormatPurpose, RbnfEngine

from ...core.text import fold
from ...language.folders import FOLDER
from .phrase import Phrase

_SLOTS = ("name", "text", "value", "limit", "event", "state", "time", "end")
# Beyond these, people and speech recognisers write digits.
_SPELLED = (*range(1001), *range(1100, 5001, 100))
_DAYS_OF_MONTH = range(1, 32)


@dataclass(frozen=True, slots=True)
class Parse:
    """One way in which a template fits a phrase."""

    intent: str
    slots: dict[str, Phrase]


@dataclass(frozen=True, slots=True)
class Grammar:
    """How one language asks for things."""

    groups: dict[str, Intents]
    words: dict[str, tuple[str, ...]]
    cardinals: dict[str, int]
    ordinals: dict[str, int]
    decimal_mark: str

    @classmethod
    def load(cls, language: str) -> Self:
        """Read the file from disk."""
        source = yaml.safe_load((FOLDER / language / "sentences.yaml").read_text(encoding="utf-8"))
        words = {name: tuple(Phrase.of(w).key for w in row.split(",")) for name, row in source["words"].items()}
        engine = RbnfEngine.for_language(source["numbers_as_in"])

        def spell(numbers: range | tuple[int, ...], purpose: FormatPurpose) -> dict[str, int]:
            return {
                run_together(Phrase.of(spelling), words["and"]): number
                for number in numbers
                for spelling in engine.format_number(number, purpose).text_by_ruleset.values()
            }

        grammar = cls(
            {name: _intents(language, group, source["rules"]) for name, group in source["groups"].items()},
            words,
            spell(_SPELLED, FormatPurpose.CARDINAL)
            | {_bare(word): number for word, number in source["numbers"].items()},
            spell(_DAYS_OF_MONTH, FormatPurpose.ORDINAL),
            source["decimal_mark"],
        )
        # hassil compiles a template at its first use, which had better not be on the event loop.
        for group in grammar.groups:
            grammar.read(group, Phrase.of("x"))
        return grammar

    def read(self, group: str, phrase: Phrase) -> list[Parse]:
        """Find every reading: in the order of the file, and then those that leave least to the slots first."""
        if not phrase:
            return []
        intents = self.groups[group]
        order = list(intents.intents)
        readings = [reading for found in recognize_all(phrase.key, intents) if (reading := _locate(found, phrase))]
        return sorted(readings, key=lambda r: (order.index(r.intent), sum(map(len, r.slots.values()))))

    def which(self, phrase: Phrase, *lists: str) -> str | None:
        """Name the first of these lists of words that holds the phrase."""
        return next((name for name in lists if phrase.key in self.words[name]), None)


def run_together(phrase: Phrase, joiners: tuple[str, ...]) -> str:
    """Spell a number one way, however it was spaced: "one hundred and five" is "onehundredfive"."""
    return "".join(token.key for token in phrase.tokens if token.key not in joiners)


def _intents(language: str, group: dict[str, str], rules: dict[str, Any]) -> Intents:
    intents = {name: {"data": [{"sentences": _bare(lines).splitlines()}]} for name, lines in group.items()}
    slots = {slot: {"wildcard": True} for slot in _SLOTS}
    expansions = {name: f"({_bare(rule)})" for name, rule in rules.items()}
    return Intents.from_dict({"language": language, "intents": intents, "lists": slots, "expansion_rules": expansions})


def _bare(template: str) -> str:
    """Spell it as a phrase's keys are. People leave apostrophes out when they type."""
    return re.sub("['\u2019]", "", fold(template))


def _locate(found: RecognizeResult, phrase: Phrase) -> Parse | None:
    """Find the words that filled each slot. hassil can end a slot within a word, and that is no reading."""
    slots, cursor = {}, 0
    keys = [token.key for token in phrase.tokens]
    for entity in found.entities_list:
        wanted = str(entity.value).split()
        start = next((i for i in range(cursor, len(keys)) if keys[i : i + len(wanted)] == wanted), None)
        if start is None or not wanted:
            return None
        cursor = start + len(wanted)
        slots[entity.name] = phrase[start:cursor]
    return Parse(found.intent.name, slots)
