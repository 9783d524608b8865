"""Holding the facts of an export against those that are stored."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

from ...core.fact import Bearing, Draft, Fact
from ...facts.document import identity_of
from ...language.reading.claims import is_personal
from ..interpreter import Focus, Interpreter
from .transfer_format import Entry

# Of the stored facts that say the same but for a value, so many of the latest are weighed.
_MOST_RIVALS = 3

type News = tuple[Entry, list[Fact]]
"""An entry, and the stored facts that it replaces."""


async def news_among(entries: Sequence[Entry], stored: Sequence[Fact], interpreter: Interpreter) -> list[News]:
    """Leave out what is stored, and what a later stored fact puts right. Those of one file all held together."""
    new, others = await asyncio.to_thread(_apart, entries, stored)
    if not (new and others):
        return [(entry, []) for entry in new]
    rivals = defaultdict[object, list[Fact]](list)
    for fact, frame in zip(others, await interpreter.frames([fact.text for fact in others]), strict=True):
        rivals[_matter(fact, frame)].append(fact)
    found = []
    for entry, frame in zip(new, await interpreter.frames([entry.draft.text for entry in new]), strict=True):
        text, alike = entry.draft.text, rivals[_matter(entry.draft, frame)][-_MOST_RIVALS:]
        revisions = await interpreter.revisions(text, text, alike, Focus())
        clashing = [each.old for each in revisions if each.bearing is Bearing.SURE and each.text == text]
        if all(old.at < entry.at for old in clashing):
            found.append((entry, clashing))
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
