"""Picking lasting facts out of what residents said."""

import asyncio
from dataclasses import dataclass
from typing import Any

from ..core.fact import MAX_CUE_LENGTH, MAX_CUES, MAX_FACT_LENGTH, MAX_WORDS_LENGTH, Category, Fact
from ..core.text import fitting
from ..language.reading.statements import completes, grounded, statements
from .answers import number_of, records_of, text_of
from .data import DataProvider
from .task import NUMBER, TEXT, Task, list_of, size_of

# One call's speech, in messages and in bytes. A longer message goes alone, whole, up to what a prompt can hold.
BATCH_MESSAGES = 20
BATCH_ROOM = 5_000
MESSAGE_ROOM = 12_400
KNOWN_ROOM = 2_000
MAX_FACTS_A_CALL = 30
LONGEST_EARLIER = 300

# It has no example, as a small model gives that back in place of the resident's words.
_TASK = Task(
    "permear_facts",
    """"said" holds what residents said to their home's assistant. List the lasting facts that they state: about the
home, its people and pets, their habits, plans and things. Leave out questions, commands, small talk, moods and what
someone is doing just now. Never guess.
A message may have "after", which was said just before it. Use that only to name what "he" or "it" stands for, or to
complete a correction.
"source": the id of the message.
"text": the sentence that states the fact, in the resident's own words and language, with every number exactly as said.
"category": baseline (a normal reading), preference, identity (people, pets), device, pattern (routines) or correction.
"cues": a few other words, separated by commas, that someone might use when asking about it.
"replaces": the id of the fact in "known" that it makes untrue, or 0.
Answer with JSON only: {"facts": [...]}, with one object of these five fields for each fact. The list may be empty.""",
    "facts",
    list_of(
        source=NUMBER,
        text=TEXT,
        category={"select": {"options": [category.value for category in Category]}},
        cues=TEXT,
        replaces=NUMBER,
    ),
)


@dataclass(frozen=True, slots=True)
class Message:
    """What a resident said and, if it leans on them, their words before it."""

    text: str
    after: tuple[str, ...] = ()

    @property
    def data(self) -> dict[str, Any]:
        return {"text": self.text} | ({"after": [text[:LONGEST_EARLIER] for text in self.after]} if self.after else {})


@dataclass(frozen=True, slots=True)
class Extracted:
    """A fact that rests on one of the messages."""

    source: int
    text: str
    category: Category
    cues: tuple[str, ...] = ()
    replaces: int | None = None
    """The model's word for it, which is yet to be checked."""


async def extract(
    provider: DataProvider, said: list[Message], known: list[Fact], language: str, *, night: bool = False
) -> list[Extracted] | None:
    """Return the facts in some messages, or None if any went unanswered. `known` comes most relevant first."""
    if not provider.is_set_up:
        return None
    shown = fitting(({"id": fact.id, "text": fact.text} for fact in known), KNOWN_ROOM, size_of)
    ids = {fact.id for fact in known if {"id": fact.id, "text": fact.text} in shown}
    facts: dict[tuple[int, str], Extracted] = {}
    for batch in await _batches(said):
        words = {"known": shown, "said": [{"id": at, **message.data} for at, message in batch.items()]}
        records = await provider.ask(_TASK, lambda value: records_of(value, "text"), language, said=words, night=night)
        if records is None:
            return None
        for record in records[:MAX_FACTS_A_CALL]:
            # Stemming a long message takes longer than the event loop can spare.
            if fact := await asyncio.to_thread(_checked, record, batch, ids):
                facts.setdefault((fact.source, fact.text), fact)
    return sorted(facts.values(), key=lambda fact: fact.source)


async def _batches(said: list[Message]) -> list[dict[int, Message]]:
    """Group the messages that could hold a fact. "Turn on the light" is not worth a call."""
    batches: list[dict[int, Message]] = []
    room = 0
    for at, message in enumerate(said):
        await asyncio.sleep(0)
        if len(message.text) > MAX_WORDS_LENGTH or not statements(message.text):
            continue
        fitted = message if size_of(message.data) <= MESSAGE_ROOM else Message(message.text)
        if (size := size_of(fitted.data)) > MESSAGE_ROOM:
            continue
        if size > room or len(batches[-1]) == BATCH_MESSAGES:
            batches.append({})
            room = BATCH_ROOM
        batches[-1][at] = fitted
        room -= size
    return batches


def _checked(record: dict[str, Any], batch: dict[int, Message], known: set[int]) -> Extracted | None:
    proposed = text_of(record["text"])[:MAX_FACT_LENGTH]
    named, old = number_of(record.get("source")), number_of(record.get("replaces"))
    # Small models miscount, so the words settle whose fact it is.
    for source, message in sorted(batch.items(), key=lambda entry: entry[0] != named):
        if text := proposed if completes(proposed, message.text, message.after) else grounded(proposed, message.text):
            cues = _cues(record.get("cues"))
            return Extracted(source, text, _category(record.get("category")), cues, old if old in known else None)
    return None


def _category(value: object) -> Category:
    name = text_of(value).lower()
    return Category(name) if name in Category else Category.PREFERENCE


def _cues(value: object) -> tuple[str, ...]:
    cues = map(text_of, value if isinstance(value, list) else text_of(value).split(","))
    return tuple(dict.fromkeys(cue for cue in cues if 0 < len(cue) <= MAX_CUE_LENGTH))[:MAX_CUES]
