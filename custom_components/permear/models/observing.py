"""Turning the counts of a day into short notes, for Sleep to store."""

from dataclasses import asdict, dataclass

from homeassistant.util import slugify

from ..core.text import fitting
from ..language.reading.signs import DISMISSAL, PATTERN, adds, adds_link, held, numbers, telling
from ..storage.tables.observations import MAX_KEY_LENGTH, MAX_TEXT_LENGTH, Observation
from .answers import records_of, text_of
from .data import DataProvider
from .task import TEXT, Task, list_of, size_of

# As many entities as a small model keeps apart, in so many bytes, and the notes that one night may add.
MAX_ENTITIES = 40
DAY_ROOM = 8_000
MAX_NOTES = 12

_TASK = Task(
    "permear_observations",
    f"""Each entry of "day" counts what one device in a home did on one day.
Write at most {MAX_NOTES} notes on what is worth remembering, each one short sentence on one device, in the home's
language. Use only the numbers in its summary. One day shows no habit, so never say "usually", "always" or "every".
"key" names the kind of note in one or two English words, so that the same kind gets the same key on another day.
Answer with JSON only. The list may be empty:
{{"observations": [{{"entity_id": <as given>, "key": <the kind>, "text": <the note>}}]}}""",
    "observations",
    list_of(entity_id=TEXT, key=TEXT, text=TEXT),
)


@dataclass(frozen=True, slots=True)
class EntityDay:
    """One entity's day, as code counted it."""

    entity_id: str
    name: str
    summary: str


async def observe(provider: DataProvider, day: list[EntityDay], language: str) -> list[Observation] | None:
    """Return notes on the first exposed entities of a day, or None if no model answered."""
    seen = {entity.entity_id: entity for entity in day if provider.gate.sees(entity.entity_id)}
    if not (asked := fitting(map(asdict, list(seen.values())[:MAX_ENTITIES]), DAY_ROOM, size_of)):
        return []
    records = await provider.ask(
        _TASK, lambda value: records_of(value, "entity_id", "key", "text"), language, data={"day": asked}, night=True
    )
    if records is None:
        return None
    ids = {entry["entity_id"] for entry in asked}
    notes: dict[tuple[str, str], Observation] = {}
    for record in records[:MAX_ENTITIES]:
        entity_id, key, text = (text_of(record[field]) for field in ("entity_id", "key", "text"))
        key = slugify(key[:MAX_KEY_LENGTH])[:MAX_KEY_LENGTH]
        if entity_id in ids and key and _rests_on(text, seen[entity_id]):
            notes.setdefault((entity_id, key), Observation(entity_id, key, " ".join(text.split())))
    return list(notes.values())[:MAX_NOTES]


def _rests_on(text: str, entity: EntityDay) -> bool:
    source = f"{entity.name}: {entity.summary}"
    if len(text) > MAX_TEXT_LENGTH or adds_link(text, source) or not set(numbers(text)) <= set(numbers(source)):
        return False
    if adds(PATTERN, text, entity.name) or adds(DISMISSAL, text, source):
        return False
    return bool(set(numbers(text)) & set(numbers(entity.summary)) or held(telling(entity.summary), text))
