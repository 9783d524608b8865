"""How PERMEAR itself is doing, and the Repairs that say how to mend it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from math import inf
from typing import Any

from homeassistant.core import callback

from ..core.clock import DAY, MINUTE
from ..core.engine.problem import Problem
from ..core.engine.state import Funnel
from ..core.judging.tiers import Tier
from ..core.roles.shape import Urgency
from ..core.rules.rule import Rule, RuleKind
from ..delivery.outbox import Outbox
from ..ha.repairs import Repair, set_repair
from ..language.writing.words import Words
from .driver import Driver
from .problem_data import short_list
from .view import View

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
    """The gravest of the `troubles`."""
    troubles: frozenset[Health]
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
    open_problems: int
    urgency: Urgency | None
    """That of the gravest open problem."""
    problems: list[dict[str, Any]]
    """The most pressing few."""


def snapshot(driver: Driver, outbox: Outbox, words: Words) -> Snapshot:
    """Return what the entities should show now."""
    engine, overall = driver.engine, driver.engine.state.overall
    storage, problems = driver.storage, list[Problem]()
    with engine.faults.contained("problems"):
        problems = engine.problems.open()
    troubles = {
        Health.REDUCED_PERCEPTION: bool(engine.house.unreachable),
        Health.DELIVERY_FAILING: outbox.is_failing,
        Health.STORAGE_FAILING: storage.error is not None,
        Health.STORAGE_REBUILT: time.time() - (storage.rebuilt_at or -inf) < _REBUILD_SHOWS_FOR,
        Health.PART_FAILING: bool(driver.failing_parts),
        Health.FALLBACK: time.time() - driver.fell_back < _FALLBACK_SHOWS_FOR,
    }
    return Snapshot(
        health=next((health for health in Health if troubles.get(health)), Health.OK),
        troubles=frozenset(health for health, is_so in troubles.items() if is_so),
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
        open_problems=len(problems),
        urgency=problems[0].urgency if problems else None,
        problems=short_list(words, problems, engine.faults),
    )


@callback
def update_repairs(driver: Driver, view: View) -> None:
    """Raise or clear the Repairs that follow from how things stand."""
    hass, state, storage = view.hass, driver.engine.state, driver.storage

    def names(entity_ids: Iterable[str]) -> str:
        return ", ".join(sorted({view.entity(entity_id).name for entity_id in entity_ids}))

    doubted = state.overall.doubted.keys() & driver.engine.watcher.tracks.keys() if state.overall.doubted else set()
    set_repair(hass, Repair.NOT_A_HAZARD, bool(doubted), sensors=names(doubted))
    unconverted = [state.rules[key].subject for key in state.overall.unconverted if key in state.rules]
    set_repair(hass, Repair.UNIT_CHANGED, bool(unconverted), sensors=names(unconverted))
    is_failing = storage.error is not None and not storage.is_newer
    set_repair(hass, Repair.STORAGE_FAILING, is_failing, reason=str(storage.error))
    set_repair(hass, Repair.NEWER_DATABASE, storage.is_newer)
    set_repair(hass, Repair.DATABASE_MISSING, storage.was_missing)
    set_repair(hass, Repair.DATABASE_SET_ASIDE, bool(storage.set_aside), files=", ".join(storage.set_aside))
    failing = driver.failing_parts
    set_repair(hass, Repair.PART_FAILING, bool(failing), parts=", ".join(failing))
