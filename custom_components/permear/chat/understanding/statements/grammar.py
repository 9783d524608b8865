"""One language's `statements.yaml`."""

from dataclasses import dataclass
from typing import Literal, Self, get_args

import yaml  # type: ignore[import-untyped]

from ....language.folders import FOLDER, TAGS
from ....language.reading.lexicon import LANGUAGES, Language
from ..phrase import Phrase
from ..vocabulary import keys_in

# fmt: off
Use = Literal[
    "determiner", "indefinite", "preposition", "place", "of", "joint", "copula", "light", "past", "verb",
    "naming", "adverb", "not", "speaker", "he", "she", "it", "they", "there", "owner", "inflected", "dummy",
    "implies_it", "male", "female", "being", "single", "also", "news", "amends", "corrects", "instead", "change",
    "into", "from", "this_day", "last_day", "ago", "ahead", "bare_day", "plan", "lasts", "vouches", "once", "alarmed",
    "recurs", "belongs_to", "again", "several", "with", "former",
]
# fmt: on
Period = Literal["day", "morning", "afternoon", "evening", "week", "weekend", "month", "year"]


@dataclass(frozen=True, slots=True)
class Grammar:
    """The English file explains each field."""

    language: str
    words: dict[Use, frozenset[str]]
    periods: dict[str, tuple[Period, int]]
    verb_endings: tuple[str, ...]
    plural_endings: tuple[str, ...]
    inflections: tuple[str, ...]
    spelled_out: dict[str, str]
    definite: dict[str, str]
    settled: dict[str, str]
    forms: dict[str, str]

    @property
    def lexicon(self) -> Language:
        return LANGUAGES[TAGS.index(self.language)]

    @classmethod
    def load(cls, language: str) -> Self:
        """Read the file from disk."""
        source = yaml.load((FOLDER / language / "statements.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)
        spelled_out, definite, settled = (
            {Phrase.of(word).key: other for word, other in source[table].items()}
            for table in ("spelled_out", "definite", "settled")
        )
        return cls(
            language,
            {use: frozenset(keys_in(source["words"][use])) for use in get_args(Use)},
            {
                key: (period, int(ahead))
                for period, rows in source["periods"].items()
                for ahead, row in rows.items()
                for key in keys_in(row)
            },
            tuple(keys_in(source["verb_endings"])),
            tuple(keys_in(source["plural_endings"])),
            tuple(keys_in(source["inflections"])),
            spelled_out,
            definite,
            settled,
            source["forms"],
        )
