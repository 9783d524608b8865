"""The records and limits of the fact store."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from .refusal import RefusalError
from .text import clean

# A fact is a sentence or two. Its source may be a whole Telegram message, which is 4,096 characters at most.
MAX_FACT_LENGTH = 1_000
MAX_WORDS_LENGTH = 4_096
MAX_QUERY_LENGTH = 1_000
# More cues or links than these make a fact match everything, so the rest are dropped.
MAX_CUES = 12
MAX_CUE_LENGTH = 60
MAX_LINKS = 8


class Category(StrEnum):
    """What sort of thing a fact says, which sets how fast it fades."""

    BASELINE = "baseline"
    PREFERENCE = "preference"
    IDENTITY = "identity"
    DEVICE = "device"
    PATTERN = "pattern"
    CORRECTION = "correction"


class Bearing(IntEnum):
    """How far the words of a newer statement show that it takes an older one's place."""

    NONE = 0
    POSSIBLE = 1
    """It does if a model says so."""
    LIKELY = 2
    """It is worth a question."""
    SURE = 3


@dataclass(frozen=True, slots=True)
class NamedEntity:
    """One of the home's entities, as far as speech can refer to it."""

    entity_id: str
    name: str
    aliases: tuple[str, ...] = ()
    area: str | None = None
    device_class: str | None = None


@dataclass(frozen=True, slots=True)
class Speaker:
    """Who said it. A voice satellite knows neither field."""

    id: str | None = None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    """A fact that is yet to be stored."""

    text: str
    category: Category
    words: str = ""  # what the resident said, verbatim
    speaker: Speaker = Speaker()
    cues: tuple[str, ...] = ()
    entity_ids: tuple[str, ...] = ()  # left empty, they are found in the text
    kept: bool = False  # the resident asked for it to be remembered, so it never fades
    owner: str | None = None  # the only viewer of a private fact
    until: float | None = None  # when a passing plan is over, after which it is no longer recalled

    @property
    def quote(self) -> str:
        """Return its text as it stands within another sentence."""
        return self.text.rstrip(".")

    def is_over(self, now: float) -> bool:
        return self.until is not None and self.until <= now


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact(Draft):
    """A stored fact. Ids are never used twice."""

    id: int
    at: float
    strength: float


@dataclass(frozen=True, slots=True)
class Version:
    """What a fact said before it was replaced."""

    text: str
    words: str
    speaker: Speaker
    at: float

    @property
    def quote(self) -> str:
        return self.text.rstrip(".")


@dataclass(frozen=True, slots=True)
class Page:
    """Part of a list of facts, and how long the whole list is."""

    facts: tuple[Fact, ...]
    total: int


@dataclass(frozen=True, slots=True)
class Document:
    """What is derived from a fact in order to find it."""

    identity: str  # equal for facts that merge
    said: str  # this and the next four are the columns of the full-text index
    stems: str
    cues: str
    entities: str
    concepts: str
    passage: str  # what semantic recall embeds

    @property
    def columns(self) -> tuple[str, ...]:
        return self.said, self.stems, self.cues, self.entities, self.concepts


class SemanticUnavailableError(Exception):
    """The embedding model cannot be loaded. Recall goes on without it."""


def within(limit: int, text: str) -> str:
    """Return a cleaned text, or refuse it if it is too long."""
    if len(text := clean(text)) > limit:
        raise RefusalError("too_long", limit=limit)
    return text


def checked[T: Draft](draft: T) -> T:
    """Return a draft as it will be stored. A resident's text is refused rather than cut; a model's extras are cut."""
    if not (text := within(MAX_FACT_LENGTH, draft.text)):
        raise RefusalError("empty")
    cues = filter(None, (clean(cue)[:MAX_CUE_LENGTH] for cue in draft.cues))
    return replace(
        draft,
        text=text,
        words=within(MAX_WORDS_LENGTH, draft.words),
        speaker=Speaker(draft.speaker.id, clean(draft.speaker.name or "") or None),
        cues=tuple(dict.fromkeys(cues))[:MAX_CUES],
        entity_ids=tuple(dict.fromkeys(draft.entity_ids))[:MAX_LINKS],
    )
