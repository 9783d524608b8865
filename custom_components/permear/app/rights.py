"""Who may change what. Speech, tools, buttons, actions and the panel all come through here.

A read-only user may ask. A resident may also answer, keep facts, teach rules, set modes, quieten everyday things, and
remove what is their own or nobody's. The rest takes an admin.
"""

from collections.abc import Iterable

from ..core.detectors.activity.while_away import WhileAway
from ..core.entity import Entity, Signal, signal_of
from ..core.fact import Fact, Version
from ..core.kinds import Kind
from ..core.refusal import NotAllowedError
from ..core.roles.role import Role
from ..core.rules.rule import MODES, Rule, RuleKind
from ..ha.actors import Actor, Rights
from .view import View

# Home Assistant gives the class of a front door to these as well.
_WITH_A_DOOR = (Role.COLD_STORE, Role.OVEN, Role.WASHER)
_OF_WATER = ("volume_flow_rate", "water")


def may_remove(actor: Actor, author_id: str | None) -> bool:
    """Tell whether the actor may remove something that this user made."""
    return actor.rights is Rights.ADMIN or (actor.rights is Rights.RESIDENT and author_id in (None, actor.speaker.id))


def check_may_forget(actor: Actor, fact: Fact) -> None:
    """Refuse the erasing of a household fact that someone else gave."""
    actor.require(Rights.RESIDENT)
    if fact.owner is None and not may_remove(actor, fact.speaker.id):
        raise NotAllowedError("others_fact")


def check_may_edit(actor: Actor, fact: Fact, earlier: Iterable[Version]) -> None:
    """Refuse also an edit of what replaced someone else's fact. It would erase theirs, which could not come back."""
    check_may_forget(actor, fact)
    if fact.owner is None and not all(may_remove(actor, version.speaker.id) for version in earlier):
        raise NotAllowedError("replaced_others_fact")


def check_may_make_private(actor: Actor, fact: Fact) -> None:
    """Refuse to take from the household what the actor did not give it."""
    actor.require(Rights.RESIDENT)
    if actor.rights is not Rights.ADMIN and fact.speaker.id != actor.speaker.id:
        raise NotAllowedError("not_yours")


def check_may_remove(actor: Actor, rule: Rule) -> None:
    """Refuse the removal of someone else's rule. The modes are everyone's."""
    actor.require(Rights.RESIDENT)
    if rule.kind is RuleKind.CARE and actor.rights is not Rights.ADMIN and rule.author_id is None:
        raise NotAllowedError("admin_only")
    if rule.kind not in MODES and not may_remove(actor, rule.owner_id):
        raise NotAllowedError("others_rule")


def check_may_add(view: View, actor: Actor, rule: Rule) -> None:
    """Refuse a rule that takes an admin, or that would replace or silence someone else's."""
    actor.require(Rights.RESIDENT)
    if actor.rights is Rights.ADMIN:
        return
    if rule.kind is RuleKind.NOT_A_HAZARD:
        raise NotAllowedError("admin_hazard")
    parts = view.parts_of(rule.subject) if rule.kind is RuleKind.ROLE else []  # they would take the role too
    is_a_fridge_doors_limit = rule.kind is RuleKind.LIMIT and _is_an_appliance(view.entity(rule.subject))
    guards = rule.kind in (RuleKind.ROLE, RuleKind.LIMIT) and any(_is_guarding(view, e) for e in (rule.subject, *parts))
    if guards and not is_a_fridge_doors_limit:
        raise NotAllowedError("admin_only")
    if _hides_a_hazard(view, rule):
        raise NotAllowedError("admin_guard", name=view.entity(rule.subject).name)
    if _quietens_a_way_in(view, rule):
        raise NotAllowedError("admin_way_in", name=view.entity(rule.subject).name)
    for other in view.rules.about(rule.subject):
        if (other.id == rule.id and not other.says_the_same(rule)) or rule.silences(other):
            check_may_remove(actor, other)


def _is_guarding(view: View, entity_id: str) -> bool:
    """Tell what can show an entry, a hazard or a call for help. Another role or limit might silence that."""
    entity, track = view.entity(entity_id), view.tracks.get(entity_id)
    is_critical = entity.device_class in ("carbon_monoxide", *_OF_WATER)
    return is_critical or signal_of(entity) in WhileAway.signals or bool(track and track.role is Role.CALL_BUTTON)


def _hides_a_hazard(view: View, rule: Rule) -> bool:
    """Tell what would hide a leak that only a meter shows, or the loss of a hazard sensor."""
    entity = view.entity(rule.subject)
    quietens = rule.kind in (RuleKind.LESS, RuleKind.CONDITION, RuleKind.MUTE) or rule.priority == 0
    is_harmless = rule.finding in (Kind.TAUGHT, Kind.CHANGE)
    return quietens and not is_harmless and (entity.device_class in _OF_WATER or signal_of(entity) is Signal.HAZARD)


def _quietens_a_way_in(view: View, rule: Rule) -> bool:
    if rule.finding is Kind.WHILE_AWAY:
        return True
    entity = view.entity(rule.subject)
    if rule.kind is RuleKind.CONDITION and entity.device_class != "window":  # it would hold back an entry too
        return signal_of(entity) in WhileAway.signals and entity.guarded is not False and not _is_an_appliance(entity)
    quietens = (
        rule.kind in (RuleKind.LESS, RuleKind.CONDITION)
        or rule.finding in (Kind.ODD_HOUR, Kind.LEFT_ON)
        or rule.priority in (0, 1)
    )
    return quietens and _may_be_a_way_in(view, rule.subject)


def _may_be_a_way_in(view: View, entity_id: str) -> bool:
    """Take any door for one, unless its label or its name says otherwise."""
    entity, track = view.entity(entity_id), view.tracks.get(entity_id)
    signal = signal_of(entity)
    if signal not in (Signal.OPENING, Signal.LOCK):
        return False
    if entity.guarded is not None:
        return entity.guarded
    if _is_an_appliance(entity):
        return False
    return track is None or track.usual.entry or entity.device_class == "door"


def _is_an_appliance(entity: Entity) -> bool:
    is_named_so = any(role in _WITH_A_DOOR for role in (entity.registered_role, *entity.hints))
    return (
        signal_of(entity) is Signal.OPENING and not entity.guarded and is_named_so and Role.WAY_IN not in entity.hints
    )
