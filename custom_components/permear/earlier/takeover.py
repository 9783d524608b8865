"""Bringing what the earlier PERMEAR knew into ours, as an import does. If it is cut short, it can be done again."""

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
from ..options import CONF_PRIMARY_RESIDENT
from . import files

# The rest is left for what residents say from now on.
_MOST_MEMORIES, _MOST_RULES = MAX_FACTS // 2, MOST_RULES // 2


async def take_over(app: App, so_far: Inheritance, *, is_last_try: bool) -> Inheritance:
    """Store its memories, wishes and priorities, and add their numbers to what has come across.

    Until the last try, a file that cannot be opened or copied raises OSError.
    """
    view, hass, now = app.view, app.view.hass, app.view.now
    folder, zone = Path(hass.config.config_dir), view.settings.zone
    legacy = await hass.async_add_executor_job(lambda: files.read(folder, zone, now, gives_up=is_last_try))
    wanted = [
        *(Rule(kind=RuleKind.PRIORITY, subject=key, priority=n, created=now) for key, n in legacy.priorities.items()),
        *(Rule(kind=RuleKind.LESS, subject=entity_id, created=now) for entity_id in dict.fromkeys(legacy.hear_less)),
    ]
    rules, keeper = wanted[:_MOST_RULES], await _keeper(view, so_far)
    # There is no record of who said what, and most of it was said in one private chat.
    entries = [
        Entry(note.draft, note.at, not await is_about_the_home(view, note.draft.text), was_confided=False)
        for note in list(legacy.notes.values())[:_MOST_MEMORIES]
    ]
    for entity_id, (tier, at) in legacy.familiar.items():
        if entity_id in view.tracks:
            day = view.state.overall.days_lived
            view.state.memories.put(key_of(Kind.CHANGE, entity_id), Memory(tier, [day], day, at))
    in_force = view.state.rules.keys()  # what someone has set meanwhile stands
    contents = Contents(entries, [rule for rule in rules if rule.id not in in_force], {})
    facts = (await app.transfer.take_in(Actor("", hass.config.language, Rights.ADMIN, viewer=keeper), contents))[
        "facts"
    ]
    memories = facts["added"] + facts["known"]
    return replace(
        so_far,
        memories=memories,
        private_memories=sum(entry.is_private for entry in entries) if keeper else 0,
        lost_memories=legacy.too_long + len(legacy.notes) - memories + len(wanted) - len(rules),
        wishes=sum(rule.kind is RuleKind.LESS for rule in rules),
        priorities=sum(rule.kind is RuleKind.PRIORITY for rule in rules),
        unreadable=legacy.unreadable,
    )


async def _keeper(view: View, so_far: Inheritance) -> str | None:
    """Return the user who gets the private memories. It is nobody if they may be someone else's."""
    if person := view.hass.states.get(view.settings.primary_resident or ""):
        return text_attribute(person, "user_id") or None
    if CONF_PRIMARY_RESIDENT in so_far.lost_settings and len(view.people) > 1:
        return None
    owner = await view.hass.auth.async_get_owner()
    return owner.id if owner else None
