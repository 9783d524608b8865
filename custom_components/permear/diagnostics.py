"""Diagnostics: counts and settings, with no names, ids or anything that a resident said."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from homeassistant.core import HomeAssistant

from .coordinator import PermearConfigEntry
from .core.problems.household import HOUSEHOLD, Recipient
from .options import CONF_SEMANTIC, CONF_SEMANTIC_MODEL, CONF_SENSITIVITY, CONF_SYSTEMS_DAY, TIMES

_SHOWN = (CONF_SENSITIVITY, CONF_SYSTEMS_DAY, CONF_SEMANTIC, CONF_SEMANTIC_MODEL, *TIMES)


async def async_get_config_entry_diagnostics(hass: HomeAssistant, entry: PermearConfigEntry) -> dict[str, Any]:
    """Describe the install."""
    coordinator = entry.runtime_data
    engine, data = coordinator.engine, coordinator.data
    state = engine.state
    return {
        "options": {key: value if key in _SHOWN else bool(value) for key, value in entry.options.items()},
        "health": data.health,
        "learning": data.learning,
        "days_lived": state.overall.days_lived,
        "threshold": data.threshold,
        "maturity": data.maturity,
        "today": asdict(data.funnel),
        "watched": Counter(track.signal.value for track in engine.watcher.tracks.values()),
        "unreachable": data.unreachable,
        "conditions": Counter(f"{c.finding.kind} {c.phase}" for c in state.conditions.values()),
        "messages": Counter(message.channel.value for message in state.messages.values()),
        "problems": Counter(f"{problem.urgency} {problem.state}" for problem in engine.problems.open()),
        "recipients": Counter(map(_sort_of, coordinator.household.recipients)),
        "targets": len(coordinator.household.addresses),
        "undelivered": data.undelivered,
        "memories": data.memories,
        "facts": data.facts,
        "rules": Counter(rule.kind.value for rule in state.rules.values()),
        "suggestions": Counter(suggestion.fate.value for suggestion in state.suggestions.values()),
    }


def _sort_of(recipient: Recipient) -> str:
    return "contact" if recipient.is_contact else HOUSEHOLD if recipient.id == HOUSEHOLD else "person"
