"""Asking which of some pairs of facts cannot both hold."""

from collections.abc import Sequence

from ..core.text import fitting
from .answers import number_of, records_of
from .data import DataProvider
from .task import BOOLEAN, NUMBER, Task, list_of, size_of

# A small model loses count in a longer list. The room is in bytes.
MAX_PAIRS = 12
PAIRS_ROOM = 6_000

_TASK = Task(
    "permear_contradictions",
    """Each of the "pairs" holds two things that residents told their home's assistant: an "earlier" and a "later" one.
For each, say whether the earlier one can still be true, now that the later one is. When in doubt, it can.
Answer with JSON only, one verdict for each pair:
{"verdicts": [{"id": <the pair's id>, "both_hold": <true or false>}]}""",
    "verdicts",
    list_of(id=NUMBER, both_hold=BOOLEAN),
)


async def outdated(provider: DataProvider, pairs: Sequence[tuple[str, str]], language: str) -> list[int] | None:
    """Return the places of the pairs whose first no longer holds, or None if a model should have answered."""
    entries = ({"id": at, "earlier": earlier, "later": later} for at, (earlier, later) in enumerate(pairs[:MAX_PAIRS]))
    if not provider.is_set_up or not (asked := fitting(entries, PAIRS_ROOM, size_of)):
        return []
    records = await provider.ask(
        _TASK, lambda value: records_of(value, "id", "both_hold"), language, said={"pairs": asked}, night=True
    )
    if records is None:
        return None
    ids, verdicts = [number_of(record["id"]) for record in records], [record["both_hold"] for record in records]
    # One that has lost count, or says a thing twice, is not believed.
    if sorted(ids, key=str) != sorted((entry["id"] for entry in asked), key=str):
        return []
    return [at for at, holds in zip(ids, verdicts, strict=True) if at is not None and str(holds).lower() == "false"]
