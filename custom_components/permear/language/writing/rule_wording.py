"""A rule in one sentence that states its whole scope: the confirmation, and its line in a list."""

from collections.abc import Callable

from ...core.clock import HOUR, MINUTE
from ...core.entity import Entity, verb_of
from ...core.rules.rule import Check, Rule, RuleKind, When
from .words import Words

type NameOf = Callable[[str], Entity]


def describe_rule(words: Words, rule: Rule, name_of: NameOf, now: float) -> str:
    """Say what a rule does, to what, when and until when."""
    values = {"until": _until(words, rule, now)}
    key: str = rule.kind
    if rule.subject:
        entity = name_of(rule.subject)
        values["name"] = (rule.kind is RuleKind.FINISHED and entity.appliance) or entity.name
        if rule.normal:
            values["normal"] = describe_normal(words, *rule.normal, entity.unit)
    match rule.kind:
        case RuleKind.MUTE:
            values["finding"] = words.say(f"rule.finding.{rule.finding}", **values)
        case RuleKind.PRIORITY:
            key = f"priority.{rule.priority}"
        case RuleKind.WATCH:
            key, values["trigger"] = "wake" if rule.wakes else key, describe_trigger(words, rule, name_of)
        case RuleKind.ROLE:
            values["role"] = words.say(f"things.a.{rule.role}")
        case RuleKind.LIMIT if rule.shape and rule.limit is not None:
            key, unit = f"limit.{rule.shape}", rule.shape.unit(name_of(rule.subject).unit)
            values["limit"] = _span(words, rule.limit) if rule.shape.is_a_length else _amount(words, rule.limit, unit)
        case RuleKind.CONDITION:
            when = rule.when or When()
            values["hours"] = _hours(words, when)
            values["provided"] = _provided(words, when, name_of) + _lasting(words, when, "lasted")
    return words.say(f"rule.{key}", **values)


def describe_removal(words: Words, rule: Rule, name_of: NameOf) -> str:
    """Say what holds now that a rule is gone."""
    values = {"name": name_of(rule.subject).name} if rule.subject else {}
    if rule.kind is RuleKind.WATCH:
        values["trigger"] = describe_trigger(words, rule, name_of)
    elif rule.kind is RuleKind.MUTE:
        values["finding"] = words.say(f"rule.finding.{rule.finding}", **values)
    return words.say(f"rule.removed.{rule.kind}", **values)


def addressed(words: Words, text: str, names: list[str | None]) -> str:
    """Say whom "you" is in a rule's sentence. With no names, it is everyone."""
    if not names:
        return words.say("chat.rule_for_everyone", rule=text)
    known = [name or words.say("chat.someone_else") for name in names]
    return words.say("chat.rule_for", name=words.listing(known), rule=text)


def describe_trigger(words: Words, rule: Rule, name_of: NameOf) -> str:
    """Give the clause that follows "when": "Gate opens after 22:00"."""
    when = rule.when or When()
    # German puts these before the verb, and whole clauses after it.
    adverbs = _hours(words, when) + _lasting(words, when, "lasting")
    form = "state" if when.lasting else "change"
    event = _check(words, form, name_of(rule.subject), rule.trigger or Check(active=True), adverbs)
    return event + _provided(words, when, name_of)


def _lasting(words: Words, when: When, form: str) -> str:
    return words.say(f"rule.when.{form}", span=_span(words, when.lasting)) if when.lasting else ""


def _hours(words: Words, when: When) -> str:
    limits = {key: f"{at:%H:%M}" for key, at in (("after", when.after), ("before", when.before)) if at}
    return words.say(f"rule.when.{'_'.join(limits)}", **limits) if limits else ""


def _provided(words: Words, when: When, name_of: NameOf) -> str:
    states = []
    if when.other and when.other_is:
        states.append(_check(words, "state", name_of(when.other), when.other_is, ""))
    if when.someone_home is not None:
        states.append(words.say("rule.when.someone_home" if when.someone_home else "rule.when.nobody_home"))
    return words.say("rule.when.while", state=words.listing(states)) if states else ""


def _check(words: Words, form: str, entity: Entity, check: Check, adverbs: str) -> str:
    limits = {"below": check.below, "above": check.above}
    amounts = {side: _amount(words, limit, entity.unit) for side, limit in limits.items() if limit is not None}
    verb = verb_of(entity).plain
    key = "_".join(amounts) or (verb if check.active else f"not_{verb}")
    return words.say(f"rule.{form}.{key}", name=entity.name, when=adverbs, **amounts)


def describe_normal(words: Words, low: float, high: float, unit: str | None) -> str:
    """Write a baseline: "around 100 ppm"."""
    if low == high:
        return words.say("rule.around", value=_amount(words, low, unit))
    return words.say("rule.range", low=_amount(words, low, None), high=_amount(words, high, unit))


def _amount(words: Words, value: float, unit: str | None) -> str:
    """Write a limit exactly: unlike a habit, it is known to the last digit."""
    figure = f"{value:.12g}".replace(".", words.say("decimal_mark"))
    return f"{figure} {unit}" if unit else figure


def _span(words: Words, seconds: float) -> str:
    """Write a length exactly, in the largest unit that it is a whole number of."""
    units = (("hours", HOUR), ("minutes", MINUTE))
    key, unit = next((pair for pair in units if seconds % pair[1] == 0), ("seconds", 1.0))
    return words.say(f"span.{key}", n=round(seconds / unit))


def _until(words: Words, rule: Rule, now: float) -> str:
    if rule.until is None:
        return ""
    last_day = words.moment(rule.until - 1, now, "rule.through")
    ends_at_midnight = last_day != words.moment(rule.until, now, "rule.through")
    return " " + (last_day if ends_at_midnight else words.moment(rule.until, now, "until"))
