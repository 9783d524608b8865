"""Holding what comes in to the store's limits."""

from dataclasses import replace

from ..core.fact import (
    MAX_CUE_LENGTH,
    MAX_CUES,
    MAX_FACT_LENGTH,
    MAX_LINKS,
    MAX_WORDS_LENGTH,
    Draft,
    EmptyFactError,
    Speaker,
    TooLongError,
)
from ..core.text import clean


def within(limit: int, what: str, text: str) -> str:
    """Return a cleaned text, or refuse it if it is too long."""
    if len(text := clean(text)) > limit:
        raise TooLongError(what, limit)
    return text


def checked[T: Draft](draft: T) -> T:
    """Return a draft as it will be stored. A resident's text is refused rather than cut; a model's extras are cut."""
    if not (text := within(MAX_FACT_LENGTH, "A fact", draft.text)):
        raise EmptyFactError("A fact needs some text")
    cues = filter(None, (clean(cue)[:MAX_CUE_LENGTH] for cue in draft.cues))
    return replace(
        draft,
        text=text,
        words=within(MAX_WORDS_LENGTH, "The words that a fact rests on", draft.words),
        speaker=Speaker(draft.speaker.id, clean(draft.speaker.name or "") or None),
        cues=tuple(dict.fromkeys(cues))[:MAX_CUES],
        entity_ids=tuple(dict.fromkeys(draft.entity_ids))[:MAX_LINKS],
    )
