"""Tools that make, remove and list rules."""

import voluptuous as vol

from ...core.fact import MAX_QUERY_LENGTH
from ...core.refusal import RefusalError
from ...core.rules.fields import RULE_FIELDS
from ...core.rules.placing import meant_by
from ...core.rules.rule import RuleKind
from ...language.reading.lexicon import stems
from .. import consent
from ..understanding.amounts import Quantity
from ..understanding.naming import resolve, rules_about
from .tool import Call, Result, tool

_MOST_RULES = 30
_NEVER_BY_A_MODEL = (RuleKind.NOT_A_HAZARD, RuleKind.CARE)
_SPOKEN_KINDS = ("less", "priority", "baseline", "watch", "condition", "away", "guests")
_READINGS = ("normal_min", "normal_max", "above", "below")


@tool(
    "add_rule",
    "Change what the resident is alerted to. less: hear less of it. priority: 0 to 2. baseline: normal_min to "
    "normal_max is normal. watch: tell when it is active (open, on) or not, or above or below a value. "
    "condition: it only matters in some circumstances. away, guests: a mode, with no name. "
    "Circumstances, for watch and condition: other_name with other_active, after, before, someone_home, minutes.",
    {
        vol.Required("kind"): vol.In(_SPOKEN_KINDS),
        vol.Optional("name", description="The device, as the resident called it"): str,
        vol.Optional("other_name"): str,
        **{vol.Optional(key): bool for key in ("active", "other_active", "someone_home")},
        **{vol.Optional(key): vol.Coerce(float) for key in (*_READINGS, "minutes")},
        vol.Optional("unit", description="The symbol of the values' unit, if the resident named one"): str,
        vol.Optional("priority"): vol.Coerce(int),
        vol.Optional("wake", description="For a watch: only if they asked to be woken, even at night"): bool,
        vol.Optional("tell", description="For a watch: us, if they asked that everyone is told"): vol.In(["me", "us"]),
        **{vol.Optional(key, description="HH:MM"): str for key in ("after", "before")},
        vol.Optional("until", description="When the rule ends, as YYYY-MM-DD HH:MM in local time"): str,
    },
    changes_memory=True,
)
async def _add_rule(call: Call) -> Result:
    app, arguments = call.app, dict(call.arguments)
    name, other, unit = arguments.pop("name", ""), arguments.pop("other_name", None), arguments.pop("unit", None)
    # The names stand where the ids will, until they are resolved.
    data = vol.Schema(RULE_FIELDS)(arguments) | {"entity_id": name} | ({"other_entity_id": other} if other else {})
    data |= {key: Quantity(data[key], unit) for key in _READINGS if key in data}
    rules = await resolve(app.view, app.rules.from_fields(data), call.threads.focus(call.actor))
    await _check_it_was_asked(call, name, [rule.subject for rule in rules])
    if rules[0].kind is RuleKind.BASELINE and consent.only_asked():  # then the figures are the model's own
        raise RefusalError("not_said")
    change = await app.rules.add(call.actor, rules)
    call.threads.note_change(call.actor, change)
    return Result({"tell_the_resident": app.rules.confirmation(call.words, change)})


@tool(
    "remove_rule",
    "Remove the rules about a device or, with no name, end a mode.",
    {vol.Optional("name"): str, vol.Optional("kind"): vol.In([*_SPOKEN_KINDS, "mute"])},
    changes_memory=True,
)
async def _remove_rule(call: Call) -> Result:
    app, name, kind = call.app, call.arguments.get("name", ""), call.arguments.get("kind")
    found = await rules_about(app.view, name) if name else app.view.rules.about("")
    rules = [rule for rule in found if kind in (None, rule.kind) and rule.kind not in _NEVER_BY_A_MODEL]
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
    rules = call.app.rules.newest_first()
    return Result({"rules": [call.app.rules.describe(call.words, rule, call.actor) for rule in rules[:_MOST_RULES]]})


TOOLS = (_add_rule, _remove_rule, _list_rules)
