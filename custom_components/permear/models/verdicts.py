"""Breaking the ties of the gray zone."""

from dataclasses import asdict, dataclass
from itertools import zip_longest

from ..core.text import fitting
from .answers import number_of, records_of
from .data import DataProvider
from .task import BOOLEAN, NUMBER, Task, list_of, size_of

# A small model loses count in a longer list. The rooms are in bytes.
MAX_ITEMS = 20
ITEMS_ROOM = 6_000
CONTEXT_ROOM = 3_000

_TASK = Task(
    "permear_verdicts",
    """You help a home's monitor, which speaks only of what is unusual and matters.
For each of the "items", decide whether it is worth interrupting a resident for. When in doubt, it is not.
"now" has the local time, and who is home as far as that is known. It may name only some residents.
"context" is what residents have said, each with the ids of the items that it may bear on. Go by it where it does.
Answer with JSON only, one verdict for each item:
{"verdicts": [{"id": <the item's id>, "tell": <true or false>}]}""",
    "verdicts",
    list_of(id=NUMBER, tell=BOOLEAN),
)
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True, slots=True)
class Item:
    """A finding in words, and the facts that bear on it, the best first."""

    text: str
    facts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Situation:
    """How the home stands. What is unknown or empty is left out of the prompt."""

    time: str
    a_resident_is_home: bool | None = None
    has_guests: bool = False
    at_home: tuple[str, ...] = ()
    out: tuple[str, ...] = ()


async def judge(provider: DataProvider, items: list[Item], now: Situation, language: str) -> dict[int, bool]:
    """Return whether to tell each item, by its index. One with no clear verdict is absent."""
    asked = fitting(({"id": at, "text": item.text} for at, item in enumerate(items[:MAX_ITEMS])), ITEMS_ROOM, size_of)
    if not asked:
        return {}
    ids = {item["id"] for item in asked}

    def read(value: object) -> dict[int, bool] | None:
        given: dict[int | None, set[bool | None]] = {}
        for record in records_of(value, "id", "tell") or ():
            given.setdefault(number_of(record["id"]), set()).add(_TRUTH.get(str(record["tell"]).strip().lower()))
        if 0 not in given and len(asked) in given.keys() - ids:  # it counted from one, so each is its neighbour's
            return None
        clear = {at: True in tell for at, tell in given.items() if at is not None and tell in ({True}, {False})}
        return {at: tell for at, tell in clear.items() if at in ids} or None

    known = {name: value for name, value in asdict(now).items() if value not in (None, ())}
    context = _context({at: item for at, item in enumerate(items) if at in ids})
    said = {"context": fitting(context, CONTEXT_ROOM, size_of)}
    return await provider.ask(_TASK, read, language, data={"now": known, "items": asked}, said=said) or {}


def _context(items: dict[int, Item]) -> list[dict[str, object]]:
    """Give each fact once, and every item's best before any item's second."""
    bearing: dict[str, list[int]] = {}
    for facts in zip_longest(*(item.facts for item in items.values())):
        for at, fact in zip(items, facts, strict=True):
            if fact:
                bearing.setdefault(fact, []).append(at)
    return [{"items": sorted(ids), "fact": fact} for fact, ids in bearing.items()]
