"""The tools that any agent can be given: memory, rules, problems, history and explanations."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import voluptuous as vol

from ..app.app import App
from ..app.operations import audience
from ..app.operations.problems import SNOOZE
from ..app.operations.speech import for_a_model
from ..const import HIDDEN
from ..core.clock import MINUTE
from ..core.engine.problem import Problem
from ..core.entity import Entity
from ..core.fact import MAX_QUERY_LENGTH, Category
from ..core.refusal import RefusalError, UnclearError
from ..core.roles.shape import Urgency
from ..core.rules.fields import RULE_FIELDS
from ..core.rules.placing import meant_by
from ..core.rules.rule import RuleKind
from ..facts import prompt
from ..ha.actors import Actor
from ..ha.recorder import past_states
from ..language.reading.lexicon import stems
from ..language.writing.wording import describe_problem, status_of
from ..language.writing.words import Words
from . import consent
from .answering.assistant import is_a_nod
from .answering.problems import is_visible
from .answering.sharing import who_can_hear
from .answering.threads import Threads
from .understanding import naming
from .understanding.amounts import Quantity
from .understanding.naming import problems_about, resolve, rules_about

_MOST_FACTS, _MOST_RULES, _MOST_PROBLEMS = 10, 30, 20
_NEVER_BY_A_MODEL = (RuleKind.NOT_A_HAZARD, RuleKind.CARE)
_SPOKEN_KINDS = ("less", "priority", "baseline", "watch", "condition", "away", "guests")
_READINGS = ("normal_min", "normal_max", "above", "below")
_NAME = {vol.Required("name", description="The device, as the resident called it"): str}


@dataclass(frozen=True, slots=True)
class Call:
    """One use of a tool."""

    app: App
    threads: Threads
    actor: Actor
    arguments: dict[str, Any]

    @property
    def words(self) -> Words:
        return self.app.view.words_in(self.actor.language)


@dataclass(frozen=True, slots=True)
class Result:
    """`said` holds residents' own words, which do not pass the gate. All of `data` does."""

    data: dict[str, Any]
    said: list[str] | None = None


type _Run = Callable[[Call], Awaitable[Result]]


@dataclass(frozen=True, slots=True)
class ToolSpec:
    """A tool, whatever Home Assistant's class for it looks like."""

    name: str
    description: str
    parameters: dict[Any, Any]
    run: _Run
    changes_memory: bool


TOOLS: list[ToolSpec] = []


def _tool(
    name: str, description: str, parameters: dict[Any, Any], *, changes_memory: bool = False
) -> Callable[[_Run], None]:
    return lambda run: TOOLS.append(ToolSpec(name, description, parameters, run, changes_memory))


@_tool("recall", "Search what residents have told you. Each fact comes with its id.", {vol.Required("query"): str})
async def _recall(call: Call) -> Result:
    facts = await call.app.facts.recall(call.actor, call.arguments["query"], _MOST_FACTS)
    turn = call.threads.of(call.actor).current
    turn.note_shown(facts := await for_a_model(call.app.view.hass, facts, turn.said))
    return Result({}, prompt.fill(facts))


@_tool(
    "remember",
    "Keep something that the resident has just said and wants kept, in their own words. Never your own guess.",
    {
        vol.Required("text"): str,
        vol.Optional("category"): vol.In([category.value for category in Category]),
        vol.Optional("private", description="Only if they asked that nobody else hears it"): bool,
        vol.Optional("replaces", description="The id of a fact that this corrects"): vol.Coerce(int),
    },
    changes_memory=True,
)
async def _remember(call: Call) -> Result:
    text, replaces, turn = call.arguments["text"], call.arguments.get("replaces"), call.threads.of(call.actor).current
    turn.is_confided |= call.arguments.get("private", False)
    if not consent.rests_on_the_resident(text):
        raise RefusalError("not_said")
    category = Category(call.arguments["category"]) if "category" in call.arguments else None
    related = (
        [replaces] if replaces and stems(text) & stems((await call.app.facts.get(call.actor, replaces)).text) else []
    )
    said = consent.residents_words().rpartition("\n")[2]
    # A model may keep a fact private, but only the resident's words can share one. Those may span two turns.
    is_new = stems(text) <= stems(said)
    private = turn.is_confided or await audience.is_private(
        call.app.view, call.actor, said if is_new else consent.residents_words()
    )
    kept = await call.app.facts.remember(
        call.actor, text, said=said, category=category, private=private or None, replaces=related
    )
    call.threads.note_change(call.actor, None, kept.fact if kept.is_new else None)
    turn.stored_a_fact = True
    turn.note_shown([kept.fact])
    return Result(
        {"stored": True, "tell_the_resident": who_can_hear(call.words, call.actor, kept.fact)}, prompt.fill([kept.fact])
    )


@_tool(
    "forget",
    "Erase a fact for good, when the resident asks for that.",
    {vol.Required("id"): vol.Coerce(int)},
    changes_memory=True,
)
async def _forget(call: Call) -> Result:
    fact = await call.app.facts.get(call.actor, call.arguments["id"])
    if not stems(f"{fact.text} {' '.join(fact.cues)}") & stems(consent.residents_words()):
        raise RefusalError("not_said")
    await call.app.facts.forget(call.actor, [fact])
    return Result({"forgotten": True})


@_tool(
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


@_tool(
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


@_tool("list_rules", "List the rules in force.", {})
async def _list_rules(call: Call) -> Result:
    lines = call.app.rules.grouped(call.app.rules.newest_first())[:_MOST_RULES]
    return Result({"rules": [call.app.rules.describe_group(call.words, line, call.actor) for line in lines]})


@_tool("list_problems", "List what is wrong right now, the most pressing first, and who is on it.", {})
async def _list_problems(call: Call) -> Result:
    return Result({"problems": [_shown(call, problem) for problem in call.app.problems.open()[:_MOST_PROBLEMS]]})


@_tool(
    "answer_problem",
    "Stop the reminders of an open problem, when the resident says so. take: they will see to it. "
    "snooze: tell it again after some minutes, 60 if left out. until_morning: tell it again then.",
    {
        vol.Required("answer"): vol.In(["take", "snooze", "until_morning"]),
        vol.Optional("name", description="The thing, as the resident called it. None for the alert just told"): str,
        vol.Optional("minutes"): vol.Coerce(float),
    },
    changes_memory=True,
)
async def _answer_problem(call: Call) -> Result:
    problems, answer = call.app.problems, call.arguments["answer"]
    problem = await _problem_meant(call, call.arguments.get("name", ""))
    if answer == "take":
        await problems.take(call.actor, problem.id)
    else:
        seconds = call.arguments.get("minutes", 0) * MINUTE or SNOOZE
        await problems.snooze(call.actor, problem.id, seconds if answer == "snooze" else None)
    call.threads.note_change(call.actor, None)
    call.threads.of(call.actor).current.about = problem.message
    return Result({"tell_the_resident": _shown(call, problem)})


async def _problem_meant(call: Call, name: str) -> Problem:
    """Return the one problem that the resident's own words answer. A critical one must be named or replied to."""
    view, said, focus = call.app.view, consent.residents_words(), call.threads.message_in_focus(call.actor)
    meant = call.app.problems.open()
    if name:
        meant = await problems_about(view, call.words, name, [p for p in meant if is_visible(view, p.message)])
    else:
        meant = [problem for problem in meant if problem.message is focus]
    if not meant:
        raise RefusalError("no_problem_named", name=name) if name else RefusalError("about_what")
    problem, *others = [each for each in meant if each.handling.is_unanswered] or meant
    if others:
        raise RefusalError("about_what")
    mentioned = (await view.names()).mentioned(said[:MAX_QUERY_LENGTH])
    is_named = set() < stems(name) <= stems(said) or not set(mentioned).isdisjoint(problem.entities)
    is_implied = problem.message is focus and problem.urgency is not Urgency.CRITICAL
    is_meant = is_named or is_implied or problem.message is call.actor.replying_to
    is_unasked = consent.only_asked() or await is_a_nod(view, said.rpartition("\n")[2])
    if not is_meant or is_unasked or (consent.has_read_foreign_text() and not is_named):
        raise RefusalError("not_said")
    return problem


def _shown(call: Call, problem: Problem) -> dict[str, str]:
    view, message = call.app.view, problem.message
    text = describe_problem(call.words, problem, view.now) if is_visible(view, message) else f"It is about {HIDDEN}."
    status = status_of(call.words, message, view.now) or "Nobody has answered it."
    return {"problem": text, "urgency": problem.urgency.value, "status": status}


async def _exposed(call: Call) -> str:
    """Resolve a name among what the model may see. To it, the rest do not exist."""

    def is_seen(entity: Entity) -> bool:
        return call.app.view.is_exposed(entity.entity_id)

    try:
        return await naming.one(call.app.view, call.arguments["name"], is_seen)
    except UnclearError:
        raise
    except RefusalError as error:
        raise RefusalError("not_exposed", hidden=HIDDEN) from error


@_tool(
    "history",
    "Get a device's past states.",
    {
        **_NAME,
        vol.Optional("hours", description="How far back; 24 if left out"): vol.All(
            vol.Coerce(float), vol.Range(min=0.1)
        ),
    },
)
async def _history(call: Call) -> Result:
    entity = call.app.view.entity(await _exposed(call))
    past = await past_states.read(call.app.view.hass, entity.entity_id, call.arguments.get("hours", 24))
    about = {"name": entity.name, "unit": entity.unit, "covers": past.covers}
    if past.stretches:
        return Result({**about, "history_in_local_time": past.stretches, "latest_changes": past.changes})
    return Result({**about, "history_in_local_time": past.changes})


@_tool(
    "usual",
    "Get what has been learned to be usual for a device at this hour, and whether a value is.",
    {**_NAME, vol.Optional("value"): vol.Coerce(float)},
)
async def _usual(call: Call) -> Result:
    entity_id = await _exposed(call)
    usual = call.app.attention.usual(call.words, entity_id, call.arguments.get("value"))
    return Result({"usual": usual, "noticed_before": await call.app.attention.observed(entity_id)})


@_tool("why", "Find out why something about a device was or was not reported.", _NAME)
async def _why(call: Call) -> Result:
    return Result({"explanation": (await call.app.attention.explain(call.words, await _exposed(call))).summary})
