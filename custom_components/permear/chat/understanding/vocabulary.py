"""One language's `parts.yaml`: its words and idioms, and what each can stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import yaml  # type: ignore[import-untyped]
from unicode_rbnf import FormatPurpose, RbnfEngine

from ...language.folders import FOLDER
from .phrase import Phrase
from .senses import KINDS, SENSES, Sense, Senses

# Beyond these, people and speech recognisers write digits.
_SPELLED = (*range(1001), *range(1100, 5001, 100))
_DAYS_OF_MONTH = range(1, 32)
_CHOICE = re.compile(r"\(([^][()]*)\)|\[([^][()]*)\]")
# A word of the first sense has the others too.
_IMPLIED: dict[Sense, Senses] = {
    **dict.fromkeys(
        ("opener", "please", "thanks", "article", "some", "about", "in_place", "to", "so", "then"), ("filler",)
    ),
    **dict.fromkeys((*KINDS, "plug", "place"), ("word",)),
}


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Every word is kept as a phrase's key."""

    senses: dict[str, frozenset[Sense]]
    words: dict[Sense, frozenset[str]]
    values: dict[str, dict[str, float]]
    """The tables of words that stand for a number: a weekday, a month, a length, minutes off the hour."""
    cardinals: dict[str, int]
    ordinals: dict[str, int]
    decimal_mark: str
    writes_24_hours: bool
    is_ending: str

    @classmethod
    def load(cls, language: str) -> Self:
        """Read the file from disk."""
        source = yaml.load((FOLDER / language / "parts.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)
        values = {
            name: {key: float(value) for value, row in table.items() for key in keys_in(row)}
            for name, table in source["values"].items()
        }
        words: dict[Sense, set[str]] = {sense: set() for sense in SENSES}
        for sense, row in source["senses"].items():
            for each in (sense, *_IMPLIED.get(sense, ())):
                words[each].update(keys_in(row))
        words["weekday"].update(values["weekdays"])
        words["month"].update(values["months"])
        words["word"].update(words["month"] - words["hedge"])
        # People leave apostrophes out, but "were" stays what it is.
        listed = set[str]().union(*words.values())
        for keys in words.values():
            keys.update({key.replace("'", "") for key in keys} - listed)
        found, shared = defaultdict[str, set[Sense]](set), dict[frozenset[Sense], frozenset[Sense]]()
        for sense, keys in words.items():
            for key in keys:
                found[key].add(sense)
        engine, joiners = RbnfEngine.for_language(source["numbers_as_in"]), frozenset(words["and"])

        def spell(numbers: range | tuple[int, ...], purpose: FormatPurpose) -> dict[str, int]:
            return {
                run_together(Phrase.of(spelling), joiners): number
                for number in numbers
                for spelling in engine.format_number(number, purpose).text_by_ruleset.values()
            }

        more = {run_together(Phrase.of(key), joiners): int(value) for key, value in values["numbers"].items()}
        return cls(
            {key: shared.setdefault(frozenset(each), frozenset(each)) for key, each in found.items()},
            {sense: frozenset(keys) for sense, keys in words.items()},
            values,
            spell(_SPELLED, FormatPurpose.CARDINAL) | more,
            spell(_DAYS_OF_MONTH, FormatPurpose.ORDINAL),
            source["decimal_mark"],
            source["clock"] == "24",
            source["is_ending"],
        )

    def take(self, phrase: Phrase, *senses: Sense) -> tuple[Sense | None, Phrase]:
        """Return the sense of the longest of these words that a phrase starts with, if any, and what follows it."""
        sense, rest = None, phrase
        for each in senses:
            if (left := phrase.after(self.words[each])) is not phrase and len(left) < len(rest):
                sense, rest = each, left
        return sense, rest

    def look_up(self, phrase: Phrase, table: str) -> tuple[float | None, Phrase]:
        """Do the same for one of the tables of values."""
        rest = phrase.after(self.values[table])
        return self.values[table].get(phrase[: len(phrase) - len(rest)].key), rest


def run_together(phrase: Phrase, joiners: frozenset[str] = frozenset()) -> str:
    """Spell a number one way, however it was spaced: "one hundred and five" is "onehundredfive"."""
    return "".join(token.key for token in phrase.tokens if token.key not in joiners)


def keys_in(row: str) -> set[str]:
    """Return every form of a row's entries."""
    return {Phrase.of(form).key for entry in row.split(",") for form in _forms(entry)} - {""}


def _forms(entry: str) -> Iterator[str]:
    """Spell out "(a|b) [c]"."""
    if not (choice := _CHOICE.search(entry)):
        yield entry
        return
    for option in choice[1].split("|") if choice[1] is not None else ("", *choice[2].split("|")):
        yield from _forms(entry[: choice.start()] + option + entry[choice.end() :])
