"""How PERMEAR itself is doing, and the Repairs that say how to mend it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from math import inf

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN
from ..core.clock import DAY, MINUTE
from ..core.engine.state import Funnel
from ..core.judging.tiers import Tier
from ..core.rules.rule import Rule, RuleKind
from ..delivery.outbox import Outbox
from ..delivery.persistent import escape_markdown
from .parts import Parts

_FALLBACK_SHOWS_FOR = 20 * MINUTE
_REBUILD_SHOWS_FOR = DAY


class Health(StrEnum):
    """Gravest first."""

    REDUCED_PERCEPTION = auto()
    DELIVERY_FAILING = auto()
    STORAGE_FAILING = auto()
    STORAGE_REBUILT = auto()
    PART_FAILING = auto()
    FALLBACK = auto()
    OK = auto()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What the entities show."""

    health: Health
    learning: bool
    watched: int
    unreachable: int
    undelivered: int
    threshold: float
    maturity: float
    funnel: Funnel
    memories: dict[str, int]
    facts: int
    rules: int
    modes: dict[RuleKind, Rule]


def snapshot(parts: Parts, outbox: Outbox) -> Snapshot:
    """Take stock."""
    engine, overall = parts.engine, parts.engine.state.overall
    storage = parts.driver.storage
    troubles = {
        Health.REDUCED_PERCEPTION: bool(engine.house.unreachable),
        Health.DELIVERY_FAILING: outbox.is_failing,
        Health.STORAGE_FAILING: storage.error is not None,
        Health.STORAGE_REBUILT: time.time() - (storage.rebuilt_at or -inf) < _REBUILD_SHOWS_FOR,
        Health.PART_FAILING: bool(parts.driver.failing_parts),
        Health.FALLBACK: time.time() - parts.driver.fell_back < _FALLBACK_SHOWS_FOR,
    }
    return Snapshot(
        health=next((health for health in Health if troubles.get(health)), Health.OK),
        learning=not overall.has_learned,
        watched=len(engine.watcher.tracks),
        unreachable=len(engine.house.unreachable),
        undelivered=outbox.waiting,
        threshold=round(engine.judge.threshold, 1),
        maturity=round(engine.judge.maturity, 2),
        funnel=replace(overall.funnel),
        memories={tier.value: engine.judge.tiers[tier] for tier in Tier},
        facts=overall.facts,
        rules=len(engine.state.rules),
        modes={rule.kind: rule for rule in engine.house.rules.about("")},
    )


class Repair(StrEnum):
    """Each is a translation key too."""

    NO_TELEGRAM = auto()
    LOG_EVENTS_OFF = auto()
    NOT_A_HAZARD = auto()
    STORAGE_FAILING = auto()
    DATABASE_SET_ASIDE = auto()
    DATABASE_MISSING = auto()
    NEWER_DATABASE = auto()
    UNIT_CHANGED = auto()
    PART_FAILING = auto()
    SEMANTIC_UNAVAILABLE = auto()
    TOOLS_NOT_TICKED = auto()


@callback
def set_repair(hass: HomeAssistant, repair: Repair, applies: bool, **placeholders: str) -> None:
    """Raise a Repair, or clear it."""
    if applies:
        ir.async_create_issue(
            hass,
            DOMAIN,
            repair,
            is_fixable=False,
            severity=ir.IssueSeverity.WARNING,
            translation_key=repair,
            translation_placeholders=placeholders,
        )
    else:
        ir.async_delete_issue(hass, DOMAIN, repair)


@callback
def update_repairs(parts: Parts) -> None:
    """Raise or clear the Repairs that follow from how things stand."""
    hass, state, storage = parts.hass, parts.engine.state, parts.driver.storage

    def names(entity_ids: Iterable[str]) -> str:
        return escape_markdown(", ".join(sorted({parts.entity(entity_id).name for entity_id in entity_ids})))

    doubted = state.overall.doubted.keys() & parts.engine.watcher.tracks.keys() if state.overall.doubted else set()
    set_repair(hass, Repair.NOT_A_HAZARD, bool(doubted), sensors=names(doubted))
    unconverted = [state.rules[key].subject for key in state.overall.unconverted if key in state.rules]
    set_repair(hass, Repair.UNIT_CHANGED, bool(unconverted), sensors=names(unconverted))
    is_failing = storage.error is not None and not storage.is_newer
    set_repair(hass, Repair.STORAGE_FAILING, is_failing, reason=escape_markdown(str(storage.error)))
    set_repair(hass, Repair.NEWER_DATABASE, storage.is_newer)
    set_repair(hass, Repair.DATABASE_MISSING, storage.was_missing)
    set_repair(hass, Repair.DATABASE_SET_ASIDE, bool(storage.set_aside), files=", ".join(storage.set_aside))
    failing = parts.driver.failing_parts
    set_repair(hass, Repair.PART_FAILING, bool(failing), parts=escape_markdown(", ".join(failing)))
