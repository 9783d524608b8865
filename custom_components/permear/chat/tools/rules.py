"""Tools that make, remove and list rules."""

from dataclasses import replace
from typing import Any

import voluptuous as vol

from ...app.operations.rules import without_private_text
from ...core.fact import MAX_QUERY_LENGTH
from ...core.refusal import RefusalError
from ...core.rules.fields import RULE_FIELDS, WEEKDAYS
from ...core.rules.placing import meant_by
from ...core.rules.rule import MODES, Rule, RuleKind
from ...language.reading.lexicon import stems
from .. import consent
from ..answering.teaching import Teaching
from ..answering.threads import Step, Thread
from ..understanding.amounts import Quantity
from ..understanding.commands import AddRule, Group
from ..understanding.events import group_in
from ..understanding.listener import parts_of, pick_in
from ..understanding.naming import rules_about
from ..understanding.senses import DOINGS
from .tool import Call, Result, tool

_MOST_RULES = 30
_NEVER_BY_A_MODEL = (RuleKind.NOT_A_HAZARD, RuleKind.CARE)
_SPOKEN_KINDS = ("less", "priority", "baseline", "watch", "condition", "away", "guests", "finished", "up_by", "notice")
_READINGS = ("normal_min", "normal_max", "above", "below")
_IN_WORDS = ("name", "other_name", "unit", "state", "other_state", "any")


@tool(
    "add_rule",
    "Change what the resident is alerted to. less: hear less of it. priority: 0 to 2. baseline: normal_min to "
    "normal_max is normal. watch: tell when it is active (open, on) or not, in a state, or above or below a value. "
    "condition: it only matters in some circumstances. finished: tell when a machine has finished. away, guests: a "
    "mode, with no name. up_by: tell if nobody is up by a time. notice: a reminder, with message, at and either date, "
    "weekdays, day_of_month or, for every day, none of them. Circumstances, for watch and condition: other_name with "
    "other_active or other_state, after, before, weekdays, someone_home, minutes.",
    {
        vol.Required("kind"): vol.In(_SPOKEN_KINDS),
        vol.Optional("name", description="The device, as the resident called it"): str,
        vol.Optional("any", description="The name is a kind, perhaps with a place: 'windows upstairs'"): bool,
        vol.Optional("other_name"): str,
        **{vol.Optional(key): bool for key in ("active", "other_active", "someone_home")},
        **{
            vol.Optional(key, description="Such as unlocked, armed, stuck, offline"): str
            for key in ("state", "other_state")
        },
        vol.Optional("attribute", description="If the value or state is that of an attribute"): str,
        **{vol.Optional(key): vol.Coerce(float) for key in (*_READINGS, "minutes")},
        vol.Optional("unit", description="The symbol of the values' unit, if the resident named one"): str,
        vol.Optional("priority"): vol.Coerce(int),
        vol.Optional("wake", description="For a watch: only if they asked to be woken, even at night"): bool,
        vol.Optional("tell", description="us, if they asked that everyone is told"): vol.In(["me", "us"]),
        **{vol.Optional(key, description="HH:MM"): str for key in ("after", "before")},
        vol.Optional("standing", description="Also if it was so before the hours began: 'is open after 22:00'"): bool,
        vol.Optional("at", description="HH:MM. A watch looks just then"): str,
        vol.Optional("by", description="HH:MM. A watch tells if it has not happened by then"): str,
        vol.Optional("weekdays"): [vol.In(WEEKDAYS)],
        vol.Optional("day_of_month"): vol.Coerce(int),
        vol.Optional("date", description="YYYY-MM-DD"): str,
        vol.Optional("message", description="What to say, in the resident's own words"): str,
        vol.Optional("until", description="When the rule ends, as YYYY-MM-DD HH:MM in local time"): str,
    },
    changes_memory=True,
)
async def _add_rule(call: Call) -> Result:
    teaching, wish = Teaching(call.app, call.threads, call.actor, True), await _wish(call, call.arguments)
    rules = await teaching.resolver.rules(wish)
    await _check_it_was_asked(call, wish.rule.subject, [rule.subject for rule in rules])
    # Figures that follow a mere question, and a text that shares no word with the request, are the model's own.
    is_made_up = wish.rule.message and not stems(wish.rule.message) & stems(consent.residents_words())
    if is_made_up or (wish.rule.kind is RuleKind.BASELINE and consent.only_asked()):
        raise RefusalError("not_said")
    thread = call.threads.of(call.actor)
    turn, agreed = thread.current, await _agreed_to(call, thread, rules)
    turn.choices, turn.proposed = [], rules
    answer = await (agreed() if agreed else teaching.teach_surely(wish))
    return Result({"ask_the_resident" if turn.choices else "tell_the_resident": answer.for_a_model or answer.text})


async def _agreed_to(call: Call, thread: Thread, rules: list[Rule]) -> Step | None:
    """Return what follows a "yes" to the question that these rules led to. Another agent can only repeat them."""
    asked = thread.previous
    is_again = len(asked.proposed) == len(rules) and all(map(Rule.says_the_same, asked.proposed, rules))
    if not is_again or len(asked.choices) != 1:
        return None
    pick = await pick_in(call.app.view, thread.current.said, call.actor.language)
    return asked.choices.pop()[1] if pick and pick.is_yes else None


async def _wish(call: Call, arguments: dict[str, Any]) -> AddRule:
    """Put it as a spoken one is put: the names stand where the ids will, until they are resolved."""
    name, other, unit, state, other_state, is_any = (arguments.get(key, "") for key in _IN_WORDS)
    data = vol.Schema(RULE_FIELDS)({key: value for key, value in arguments.items() if key not in _IN_WORDS})
    data |= {"entity_id": name} | {key: Quantity(data[key], unit or None) for key in _READINGS if key in data}
    data |= {"other_entity_id": other} if other else {}
    data |= {"state": [state]} if state else {}
    data |= {"other_state": [other_state]} if other and other_state else {}
    wish = AddRule(call.app.rules.from_fields(data), other_doings=tuple(each for each in DOINGS if each == other_state))
    if state and "attribute" not in data:
        doings = tuple(each for each in DOINGS if each == state)
        wish = replace(wish, doings=doings, state="" if doings else state)
    if is_any:
        [said] = await parts_of(call.app.view, call.actor.language, name)
        wish = replace(wish, group=group_in(said, is_asked=True) or Group(place=name))
        if (trigger := wish.rule.trigger) and trigger.active is not None:
            wish = replace(wish, doings=("open", "on", "unlocked") if trigger.active else ("closed", "off", "locked"))
    return wish


@tool(
    "remove_rule",
    "Remove the rules about a device or, with no name, end a mode. For a notice, name is a word of its message.",
    {vol.Optional("name"): str, vol.Optional("kind"): vol.In([*_SPOKEN_KINDS, "mute"])},
    changes_memory=True,
)
async def _remove_rule(call: Call) -> Result:
    app, name, kind = call.app, call.arguments.get("name", ""), call.arguments.get("kind")
    if kind == RuleKind.NOTICE:
        if consent.has_read_foreign_text() or not stems(name) & stems(consent.residents_words()):
            raise RefusalError("not_said")
        answer = await Teaching(app, call.threads, call.actor, True).remove_a_notice(name)
        return Result({"tell_the_resident": answer.for_a_model or answer.text})
    found = await rules_about(app.view, name) if name else app.view.rules.about("")
    rules = [rule for rule in found if rule.kind == kind or (not kind and (name or rule.kind in MODES))]
    rules = [rule for rule in rules if rule.kind not in _NEVER_BY_A_MODEL]
    await _check_it_was_asked(call, name, [rule.subject for rule in rules])
    change = await app.rules.remove(call.actor, meant_by(call.actor.speaker.id, rules))
    call.threads.note_change(call.actor, change)
    return Result({"tell_the_resident": app.rules.confirmation(call.words, change, call.actor)})


async def _check_it_was_asked(call: Call, name: str, subjects: list[str]) -> None:
    said = consent.residents_words()
    # A mode has no name that the resident's words could vouch for.
    if "" in subjects and consent.has_read_foreign_text():
        raise RefusalError("not_said")
    known = {"", *call.threads.focus(call.actor), *(await call.app.view.names()).mentioned(said[:MAX_QUERY_LENGTH])}
    if not (stems(name) & stems(said) or known.intersection(subjects) or not subjects):
        raise RefusalError("not_said")


@tool("list_rules", "List the rules in force.", {})
async def _list_rules(call: Call) -> Result:
    lines = call.app.rules.grouped(call.app.rules.newest_first())[:_MOST_RULES]
    shown = ([without_private_text(rule) for rule in line] for line in lines)
    return Result({"rules": [call.app.rules.describe_group(call.words, line, call.actor) for line in shown]})


TOOLS = (_add_rule, _remove_rule, _list_rules)
