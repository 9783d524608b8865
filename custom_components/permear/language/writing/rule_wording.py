"""A rule in one sentence that states its whole scope: the confirmation, and its line in a list."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import time
from typing import NamedTuple

from ...core.clock import HOUR, MINUTE
from ...core.detectors.asked.submitted import key_in
from ...core.detectors.upkeep.error import source_in
from ...core.detectors.upkeep.outage import integration_in
from ...core.entity import Entity, Verb, verb_of
from ...core.kinds import Kind
from ...core.roles.shape import Urgency
from ...core.rules.fields import ENTITY_ID, WEEKDAYS
from ...core.rules.rule import Among, Check, Rule, RuleKind, When
from ...core.rules.states import unit_of_check
from .state_wording import describe_states, either, with_attribute
from .words import Words

type NameOf = Callable[[str], Entity]

_MOST_NAMED = 2
_SPANS_OF_DAYS = {(0, 1, 2, 3, 4): "workdays", (5, 6): "weekends", (0, 1, 2, 3, 4, 5, 6): "every_day"}


class Group(NamedTuple):
    """What a group of watches is on, with names in place of ids, and its members."""

    among: Among
    members: Sequence[Entity]


def describe_rule(words: Words, rule: Rule, name_of: NameOf, now: float, group: Group | None = None) -> str:
    """Say what a rule does, to what, when and until when. With a group, it speaks for all of the members."""
    values, when = {"until": _until(words, rule, now)}, rule.when or When()
    group = group or (Group(rule.among, ()) if rule.among and not rule.subject else None)
    tells = "wake" if rule.wakes or rule.urgency is Urgency.URGENT else "watch"
    key: str = rule.kind
    if rule.subject:
        entity = name_of(rule.subject)
        values["name"] = (rule.kind is RuleKind.FINISHED and entity.appliance) or entity.name
        if rule.normal:
            values["normal"] = describe_normal(words, *rule.normal, entity.unit)
    match rule.kind:
        case RuleKind.MUTE:
            key = "exception" if rule.when else key
            values["finding"] = _muted(words, rule, values.get("name", ""))
            values["hours"] = _days(words, when) + _hours(words, when)
        case RuleKind.PRIORITY:
            key = f"priority.{rule.priority}"
        case RuleKind.WATCH:
            key = f"{tells}_by" if when.by else tells
            values |= _timing(words, when, name_of) | {"trigger": describe_trigger(words, rule, name_of, group)}
        case RuleKind.UP_BY:
            key = f"{tells}_up_by"
            values |= _timing(words, when, name_of) | {"since": _counted_from(words, when, "up")}
        case RuleKind.NOTICE:
            key = "notice" if rule.message else "private_notice"
            values |= _timing(words, when, name_of) | {"message": rule.message or ""}
        case RuleKind.ROLE:
            values["role"] = words.say(f"things.a.{rule.role}")
        case RuleKind.LIMIT if rule.shape and rule.limit is not None:
            key, unit = f"limit.{rule.shape}", rule.shape.unit(name_of(rule.subject).unit)
            values["limit"] = _span(words, rule.limit) if rule.shape.is_a_length else _amount(words, rule.limit, unit)
        case RuleKind.CONDITION:
            values["hours"] = _days(words, when) + _hours(words, when)
            values["provided"] = _provided(words, when, name_of) + _lasting(words, when, "lasted")
    return words.say(f"rule.{key}", **values) + _how_it_is_told(words, rule)


def describe_removal(words: Words, rule: Rule, name_of: NameOf, group: Group | None = None) -> str:
    """Say what holds now that a rule is gone."""
    if rule.kind is RuleKind.NOTICE or (rule.when and rule.when.by):
        return words.say("rule.removed.timed", rule=describe_rule(words, replace(rule, until=None), name_of, 0, group))
    values = {"name": name_of(rule.subject).name} if rule.subject else {}
    if rule.kind is RuleKind.WATCH:
        values["trigger"] = describe_trigger(words, rule, name_of, group)
    elif rule.kind is RuleKind.MUTE:
        values["finding"] = _muted(words, rule, values.get("name", ""))
    return words.say(f"rule.removed.{rule.kind}", **values)


def _muted(words: Words, rule: Rule, name: str) -> str:
    """Say what a mute is of. `name` serves only if its subject is an entity."""
    subject, quote = rule.subject, rule.quote
    if quote or not ENTITY_ID.match(subject):
        match rule.finding:
            case Kind.SUBMITTED:
                key = key_in(subject)
                return words.say(
                    f"rule.muted.message_{'like' if quote else 'key' if key else 'unnamed'}", text=quote or key
                )
            case Kind.ERROR:
                return words.say(
                    f"rule.muted.error_{'like' if quote else 'unnamed'}", name=source_in(subject), text=quote
                )
            case Kind.OUTAGE:
                integration = integration_in(subject)
                return words.say("rule.finding.outage" if integration else "rule.muted.blind", name=integration)
            case Kind.UPKEEP if chore := words.look_up("rule.muted.upkeep", subject):
                return chore
    return words.say(f"rule.finding.{rule.finding}", name=name or subject)


def addressed(words: Words, text: str, names: list[str | None]) -> str:
    """Say whom "you" is in a rule's sentence. With no names, it is everyone."""
    if not names:
        return words.say("chat.rule_for_everyone", rule=text)
    known = [name or words.say("chat.someone_else") for name in names]
    return words.say("chat.rule_for", name=words.listing(known), rule=text)


def describe_trigger(words: Words, rule: Rule, name_of: NameOf, group: Group | None = None) -> str:
    """Give the clause that follows "when": "Gate opens after 22:00"."""
    when, check = rule.when or When(), rule.trigger or Check(active=True)
    entity = _any_of(words, group) if group else name_of(rule.subject)
    if group and rule.subject:
        entity = replace(entity, unit=name_of(rule.subject).unit)
    # German puts these before the verb, and whole clauses after it.
    if when.by:
        adverbs, provided = _lasting(words, when, "lasting") + _counted_from(words, when, "by_then"), ""
    else:
        adverbs = _days(words, when) + _hours(words, when) + _lasting(words, when, "lasting")
        provided = _provided(words, when, name_of)
    # With nothing else to it, "is armed" says it better than "comes to be armed".
    is_plain = bool(check.states) and not check.is_not and not (adverbs or provided)
    form = "state" if when.lasting or when.is_standing or when.at or is_plain else "change"
    return _check(words, form, entity, check, adverbs) + provided + (_members(words, group) if group else "")


def _any_of(words: Words, group: Group) -> Entity:
    """Stand in for all the members: "any window in Kitchen"."""
    among, members = group
    kinds = [
        words.look_up("rule.any", kind) or words.say("rule.any_raw", kind=kind)
        for kind in among.device_classes or among.domains
    ]
    name = either(words, list(dict.fromkeys(kinds))) or words.say("rule.anything")
    for key, places in (("in_area", among.areas), ("with_label", among.labels)):
        name = words.say(f"rule.{key}", name=name, place=either(words, list(places))) if places else name
    if len({verb_of(member) for member in members}) == 1:
        return replace(members[0], name=name)
    return Entity(f"{among.domains[0] if len(among.domains) == 1 else 'switch'}.any", name)


def _members(words: Words, group: Group) -> str:
    names = [member.name for member in group.members]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [words.say("rule.more", count=len(names) - _MOST_NAMED)]
    return f" ({words.listing(names)})" if names else ""


def _timing(words: Words, when: When, name_of: NameOf) -> dict[str, str]:
    """Give the parts of a rule that has a time of its own."""
    return {
        "time": words.oclock(when.at or when.by or time.min),
        "days": _days(words, when) or words.say("rule.when.every_day"),
        "provided": _provided(words, when, name_of),
    }


def _counted_from(words: Words, when: When, key: str) -> str:
    if when.after:
        return words.say(f"rule.when.{key}_from", after=words.oclock(when.after))
    return words.say(f"rule.when.{key}")


def _days(words: Words, when: When) -> str:
    if day := when.on:
        weekday, month = words.say("weekdays").split()[day.weekday()], words.say("months").split()[day.month - 1]
        return words.say("rule.when.date", weekday=weekday, day=day.day, month=month, year=day.year)
    if when.day_of_month:
        return words.say(
            f"rule.when.{'last_day' if when.day_of_month == 31 else 'day_of_month'}", day=when.day_of_month
        )
    if key := _SPANS_OF_DAYS.get(tuple(sorted(when.weekdays))):
        return words.say(f"rule.when.{key}")
    days = [words.say(f"rule.weekday.{WEEKDAYS[each]}") for each in sorted(when.weekdays)]
    return words.say("rule.when.on_days", days=words.listing(days)) if days else ""


def _how_it_is_told(words: Words, rule: Rule) -> str:
    """Give the sentences that follow a watch's, on its wording and its urgency."""
    if rule.kind is RuleKind.NOTICE:
        return ""
    sentences = [words.say("rule.own_wording", message=rule.message)] if rule.message else []
    if rule.urgency in (Urgency.LOW, Urgency.NORMAL):
        sentences.append(words.say(f"rule.urgency.{rule.urgency}"))
    return "".join(f" {sentence}" for sentence in sentences)


def _lasting(words: Words, when: When, form: str) -> str:
    return words.say(f"rule.when.{form}", span=_span(words, when.lasting)) if when.lasting else ""


def _hours(words: Words, when: When) -> str:
    times = {"at": when.at, "after": when.after, "before": when.before}
    limits = {key: words.oclock(at) for key, at in times.items() if at}
    if when.after and when.before:  # "zwischen 22:00 und 06:00 Uhr"
        limits["after"] = words.time(when.after)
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
    name, unit = with_attribute(words, entity.name, check.attribute), unit_of_check(check, entity)
    if check.states:
        state = describe_states(words, entity.entity_id, check.states, is_an_attribute=bool(check.attribute))
        return words.say(f"rule.{form}.{'is_not' if check.is_not else 'is'}", name=name, when=adverbs, state=state)
    amounts = {side: _amount(words, limit, unit) for side, limit in limits.items() if limit is not None}
    verb = Verb.ON if check.attribute else verb_of(entity).plain
    key = "_".join(amounts) or (verb if check.active else f"not_{verb}")
    return words.say(f"rule.{form}.{key}", name=name, when=adverbs, **amounts)


def describe_normal(words: Words, low: float, high: float, unit: str | None) -> str:
    """Write a baseline: "around 100 ppm"."""
    figures = describe_figures(words, low, high, unit)
    return words.say("rule.around", value=figures) if low == high else figures


def describe_figures(words: Words, low: float, high: float, unit: str | None) -> str:
    """Write a level or a range exactly."""
    if low == high:
        return _amount(words, low, unit)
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
