"""What PERMEAR has noticed by itself, by tier: findings that have come up, and Sleep's notes."""

import asyncio
from itertools import batched
from typing import Any

import voluptuous as vol
from homeassistant.core import valid_entity_id

from ...core.judging.tiers import OBSERVATION, Memory, Tier
from ...core.kinds import Kind
from ...language.reading.search import Row
from .command import LISTING, Request, command
from .dates import Dates

# A few milliseconds' worth. A large home has thousands.
_AT_A_TIME = 500


@command("memories/list", {**LISTING, vol.Optional("tier"): vol.Coerce(Tier)})
async def _list(request: Request) -> object:
    app, words, dates, tier = request.app, request.words, Dates(request), request.data.get("tier")
    labels = {kind.value: words.say(f"panel.kind.{kind}") for kind in Kind}
    notes = {f"{OBSERVATION}{note.id}": note for note in await app.attention.notes()}

    def show(key: str, memory: Memory) -> dict[str, Any]:
        kind, _, subject = key.partition(":")
        subject, text = (note.entity_id, note.text) if (note := notes.get(key)) else (subject, labels.get(kind))
        is_entity = kind != Kind.ERROR and valid_entity_id(subject)
        return {
            "key": key,
            "entity_id": subject if is_entity else None,
            "name": app.view.entity(subject).name if is_entity else subject,
            "text": text,
            "tier": memory.tier,
            "at": memory.last_at,
        }

    def row_of(shown: dict[str, Any]) -> Row:
        texts = shown["name"], shown["text"], shown["entity_id"], words.say(f"panel.tier.{shown['tier']}")
        return Row(texts, lambda: [words.say("panel.memory.last", when=dates.moment(shown["at"]))])

    listed = []
    for batch in batched(list(app.view.state.memories.items()), _AT_A_TIME):
        rows = (show(key, memory) for key, memory in batch if tier in (None, memory.tier))
        listed += [row for row in rows if row["text"]]
        await asyncio.sleep(0)
    found = await request.found(listed, row_of)
    return request.page_of(sorted(found, key=lambda row: -row["at"]), dict)


@command("memories/erase", {vol.Required("key"): str})
async def _erase(request: Request) -> None:
    await request.app.attention.erase_memory(request.actor, request.data["key"])
