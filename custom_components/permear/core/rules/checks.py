"""Whether a rule makes sense for its entity, whoever asks for it."""

from ..entity import DOUBTFUL_HAZARDS, Entity, Signal, signal_of
from ..refusal import RefusalError
from ..roles.form import Form, form_of, roles_for, shapes_for
from .rule import Rule, RuleKind

_WOULD_QUIETEN = (RuleKind.LESS, RuleKind.PRIORITY, RuleKind.CONDITION, RuleKind.MUTE)


def quietens_a_hazard(rule: Rule, entity: Entity) -> bool:
    """Tell whether a rule would make PERMEAR say less of a hazard sensor."""
    return rule.kind in _WOULD_QUIETEN and signal_of(entity) is Signal.HAZARD


def check_rule(rule: Rule, entity: Entity, now: float, *, has_numbers: bool) -> None:
    """Raise a `RefusalError` for a rule that is unsafe, or could never apply."""
    if quietens_a_hazard(rule, entity) or (rule.finding and rule.finding.description.is_vital):
        raise RefusalError("hazard", name=entity.name)
    if rule.until is not None and rule.until <= now:
        raise RefusalError("already_over")
    if not has_numbers and (rule.kind is RuleKind.BASELINE or (rule.trigger and rule.trigger.active is None)):
        raise RefusalError("not_a_number", name=entity.name)
    if rule.trigger and rule.trigger.active is False and signal_of(entity) is Signal.BUTTON:
        raise RefusalError("inexpressible")
    if not _fits(rule, entity, has_numbers=has_numbers):
        raise RefusalError(f"unfit_{rule.kind}", name=entity.name)
    if rule.kind is RuleKind.NOT_A_HAZARD and not may_be_no_hazard(entity):
        raise RefusalError("hazard", name=entity.name)


def _fits(rule: Rule, entity: Entity, *, has_numbers: bool) -> bool:
    signal = signal_of(entity)
    form = form_of(entity, Signal.MEASUREMENT if has_numbers and signal is Signal.STATUS else signal)
    match rule.kind:
        case RuleKind.ROLE:
            return rule.role in roles_for(entity, form)
        case RuleKind.LIMIT:
            return rule.shape in shapes_for(entity, form)
        case RuleKind.FINISHED:
            return form in (Form.LOAD, Form.SWITCH) or signal is Signal.STATUS
    return True


def may_be_no_hazard(entity: Entity) -> bool:
    """Tell whether an entity can be marked "Not a hazard". Smoke, gas and alarms never can."""
    return signal_of(entity) is Signal.HAZARD and entity.device_class in DOUBTFUL_HAZARDS
