"""Bringing what the earlier PERMEAR knew into ours, as an import does. Doing it twice adds nothing."""

from dataclasses import replace
from pathlib import Path

from ..app.app import App
from ..app.operations.audience import is_about_the_home
from ..app.operations.transfer_format import Contents, Entry
from ..app.view import View
from ..core.engine.rulebook import MOST_RULES
from ..core.engine.welcome import Inheritance
from ..core.finding import key_of
from ..core.judging.tiers import Memory
from ..core.kinds import Kind
from ..core.rules.rule import Rule, RuleKind
from ..facts.store import MAX_FACTS
from ..ha.actors import Actor, Rights
from ..ha.watching.selection import text_attribute
from ..language.reading.privacy import asks_secrecy, holds_code
from . import files

# The rest is left for what residents say from now on.
_MOST_MEMORIES, _MOST_RULES = MAX_FACTS // 2, MOST_RULES // 2


async def take_over(app: App, so_far: Inheritance) -> Inheritance:
    """Store its memories, wishes and priorities, and add their numbers to what has come across."""
    view, hass, now = app.view, app.view.hass, app.view.now
    legacy = await hass.async_add_executor_job(files.read, Path(hass.config.config_dir), view.settings.zone, now)
    wishes = [Rule(kind=RuleKind.LESS, subject=each, created=now) for each in dict.fromkeys(legacy.hear_less)]
    priorities = [
        Rule(kind=RuleKind.PRIORITY, subject=entity_id, priority=priority, created=now)
        for entity_id, priority in legacy.priorities.items()
    ]
    rules = (wishes + priorities)[:_MOST_RULES]
    entries = [
        Entry(memory.draft, memory.at, not await _may_be_shared(view, memory.draft.text), was_confided=False)
        for memory in {memory.draft.text: memory for memory in legacy.memories[:_MOST_MEMORIES]}.values()
    ]
    for entity_id, (tier, at) in legacy.familiar.items():
        if entity_id in view.tracks:
            day = view.state.overall.days_lived
            view.state.memories.put(key_of(Kind.CHANGE, entity_id), Memory(tier, [day], day, at))
    actor = Actor("", hass.config.language, Rights.ADMIN, viewer=await _keeper(view))
    facts = (await app.transfer.take_in(actor, Contents(entries, rules, {})))["facts"]
    return replace(
        so_far,
        memories=facts["added"] + facts["known"],
        private_memories=sum(entry.is_private for entry in entries) - facts["private_skipped"],
        lost_memories=legacy.too_long + len(legacy.memories[_MOST_MEMORIES:]) + facts["private_skipped"],
        wishes=sum(rule.kind is RuleKind.LESS for rule in rules),
        priorities=sum(rule.kind is RuleKind.PRIORITY for rule in rules),
        unreadable=legacy.unreadable,
    )


async def _may_be_shared(view: View, text: str) -> bool:
    """Tell by its words alone. There is no record of who said it, and most was said in one private chat."""
    is_delicate = await view.hass.async_add_executor_job(lambda: asks_secrecy(text) or holds_code(text))
    return not is_delicate and await is_about_the_home(view, text)


async def _keeper(view: View) -> str | None:
    """Return the user who gets the private memories: the primary resident, or else Home Assistant's owner."""
    person = view.hass.states.get(view.settings.primary_resident or "")
    owner = await view.hass.auth.async_get_owner()
    return (text_attribute(person, "user_id") if person else None) or (owner.id if owner else None)
