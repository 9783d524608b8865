"""Holding the facts of an export against those that are stored."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from itertools import batched
from operator import attrgetter

from ...core.fact import Draft, Fact
from ...facts.document import identity_of
from ...language.reading.claims import is_personal
from ..interpreter import Interpreter
from .import_progress import Progress, Stage
from .transfer_format import Entry

# Of the stored facts that say the same but for a value, so many of the latest are weighed.
_MOST_RIVALS = 3
# A thread cannot be cancelled, so it is given a fraction of a second at a time.
_AT_A_TIME = 100

type News = tuple[Entry, list[Fact]]
"""An entry, and the stored facts that it replaces."""


async def news_among(
    entries: Sequence[Entry], stored: Sequence[Fact], interpreter: Interpreter, progress: Progress
) -> list[News]:
    """Leave out what is stored, and what a later stored fact puts right. Those of one file all held together."""
    new, others = await asyncio.to_thread(_apart, entries, stored)
    if not (new and others):
        return [(entry, []) for entry in new]
    progress.begin(Stage.COMPARING, len(others) + len(new))
    rivals, found = defaultdict[object, list[Fact]](list), list[News]()
    for facts in batched(others, _AT_A_TIME):
        for fact, frame in zip(facts, await interpreter.frames([fact.text for fact in facts]), strict=True):
            rivals[_matter(fact, frame)].append(fact)
        progress.done += len(facts)

    def rivals_of(draft: Draft, frame: frozenset[str]) -> list[Fact]:
        return rivals.get(_matter(draft, frame), [])[-_MOST_RIVALS:]

    for batch in batched(new, _AT_A_TIME):
        clashes = zip(batch, await interpreter.clashes([entry.draft for entry in batch], rivals_of), strict=True)
        found += [(entry, olds) for entry, olds in clashes if all(old.at < entry.at for old in olds)]
        progress.done += len(batch)
    return found


def _apart(entries: Sequence[Entry], stored: Sequence[Fact]) -> tuple[list[Entry], list[Fact]]:
    """Return the entries that are not stored, and the facts that are not in the file, both oldest first."""
    in_the_file = {(e.draft.owner, identity_of(e.draft)): e for e in sorted(entries, key=attrgetter("at"))}
    known = {(fact.owner, identity_of(fact)): fact for fact in stored}
    new = [entry for key, entry in in_the_file.items() if key not in known]
    return sorted(new, key=attrgetter("at")), [fact for key, fact in known.items() if key not in in_the_file]


def _matter(fact: Draft, frame: frozenset[str]) -> object:
    """Keep apart what has other hearers, one resident's "I" and another's, and a plan and a routine."""
    return fact.owner, fact.speaker if is_personal(fact.text) else None, fact.until is None, frame
