"""Listing and searching the decision log."""

import asyncio
import sqlite3
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import batched

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from ..core.clock import MINUTE
from ..core.judging.aras import Decision, Verdict
from ..language.reading.search import Row, Search
from ..storage.tables.records import StoredDecision, decisions_in
from .driver import Driver

# A few milliseconds' worth of sentences, between which the event loop runs.
_AT_A_TIME = 100
_FETCHED_AT_A_TIME = 500
# The words of a full log take some megabytes, and most of a search to write. They are kept while someone is searching.
_KEPT_FOR = 2 * MINUTE


@dataclass(frozen=True, slots=True)
class Wanted:
    """Which decisions, and which part of their list."""

    subject: str | None
    verdict: Verdict | None
    offset: int
    most: int


class DecisionLog:
    """Each list has the newest first, and comes with how many there are in all."""

    def __init__(self, hass: HomeAssistant, driver: Driver) -> None:
        self._hass = hass
        self._driver = driver
        self._written: dict[int, str] = {}
        """By the hash of a reader and a stored decision: its texts and, after a NUL, its small print."""
        self._stop_timer: CALLBACK_TYPE = lambda: None

    async def page(self, wanted: Wanted) -> tuple[list[Decision], int]:
        await self._save()
        records = self._driver.storage.records
        found = await records.decisions(wanted.subject, wanted.verdict, wanted.most, offset=wanted.offset)
        return decisions_in(found), await records.count_decisions(wanted.subject, wanted.verdict)

    async def search(
        self, wanted: Wanted, search: Search, row_of: Callable[[Decision], Row], reader: Hashable
    ) -> tuple[list[Decision], int]:
        """Search what the rows show. `reader` is equal for those to whom `row_of` gives the same words."""
        await self._save()
        records, written, before = self._driver.storage.records, dict[int, str](), None
        shown, total = list[StoredDecision](), 0
        while fetched := await records.decisions(wanted.subject, wanted.verdict, _FETCHED_AT_A_TIME, before=before):
            before = fetched[-1][0]
            for batch in batched(fetched, _AT_A_TIME):
                await asyncio.sleep(0)
                for stored in batch:
                    key = hash((reader, stored))
                    written[key] = self._written.get(key) or "".join(_packed(row_of(d)) for d in decisions_in([stored]))
                    if search.finds(_unpacked(written[key])):
                        shown += [stored] if 0 <= total - wanted.offset < wanted.most else []
                        total += 1
        self._keep(written)
        return decisions_in(shown), total

    @callback
    def forget_words(self, *_: object) -> None:
        """Let go of what was written for the last search."""
        self._stop_timer()
        self._written = {}

    def _keep(self, written: dict[int, str]) -> None:
        self.forget_words()
        self._written = written
        self._stop_timer = async_call_later(self._hass, _KEPT_FOR, HassJob(self.forget_words, cancel_on_shutdown=True))

    async def _save(self) -> None:
        if self._driver.current.output.decisions:
            with suppress(sqlite3.Error):  # a full disk has a Repair, and what is written can still be read
                await self._driver.save()


def _packed(row: Row) -> str:
    return "\0".join("\n".join(filter(None, texts)) for texts in (row.texts, row.small_print()))


def _unpacked(packed: str) -> Row:
    texts, _, small_print = packed.rpartition("\0")
    return Row([texts], lambda: [small_print])
