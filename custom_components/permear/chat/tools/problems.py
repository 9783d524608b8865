"""Tools that list and answer the open problems."""

import voluptuous as vol

from ...app.operations.problems import SNOOZE
from ...const import HIDDEN
from ...core.clock import MINUTE
from ...core.engine.problem import Problem
from ...core.fact import MAX_QUERY_LENGTH
from ...core.refusal import RefusalError
from ...core.roles.shape import Urgency
from ...language.reading.lexicon import stems
from ...language.writing.wording import describe_problem, status_of
from .. import consent
from ..answering.problems import is_visible
from ..answering.reporting import may_hear
from ..understanding.listener import is_a_nod
from ..understanding.naming import problems_about
from .tool import Call, Result, tool

_MOST_PROBLEMS = 20


@tool("list_problems", "List what is wrong right now, the most pressing first, and who is on it.", {})
async def _list_problems(call: Call) -> Result:
    problems = [each for each in call.app.problems.open() if may_hear(call.actor, each.findings[0], each.message)]
    return Result({"problems": [_shown(call, problem) for problem in problems[:_MOST_PROBLEMS]]})


@tool(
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


TOOLS = (_list_problems, _answer_problem)
