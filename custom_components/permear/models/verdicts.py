"""Breaking the ties of the gray zone."""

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
"context" is what residents have said. Go by it where it bears on an item.
Answer with JSON only, one verdict for each item:
{"verdicts": [{"id": <the item's id>, "tell": <true or false>}]}""",
    "verdicts",
    list_of(id=NUMBER, tell=BOOLEAN),
)
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


async def judge(provider: DataProvider, items: list[str], context: list[str], language: str) -> dict[int, bool]:
    """Return whether to tell each item, by its index. One with no clear verdict is absent."""
    asked = fitting(({"id": at, "text": text} for at, text in enumerate(items[:MAX_ITEMS])), ITEMS_ROOM, size_of)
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

    said = {"context": fitting(context, CONTEXT_ROOM, size_of)}
    return await provider.ask(_TASK, read, language, data={"items": asked}, said=said) or {}
