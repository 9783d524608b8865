"""The sentences of an alert, a briefing or the weekly summary, with no entity ids and no scores."""

from ...core.engine.message import MOST_HAZARDS, MOST_NAMED, Channel, Message, Summary
from ...core.engine.problem import Problem
from ...core.entity import Entity, Signal, is_active, signal_of, verb_of
from ...core.judging.aras import Decision
from ...core.kinds import Feedback
from ...core.sequences.habit_pairs import Suggestion
from .findings import sentence
from .welcome import welcome_lines
from .words import Words

BULLET = "• "


def text_of(words: Words, message: Message, now: float) -> str:
    """Write a message. Once it is delivered, an edit does not move its times."""
    if message.summary:
        lines = summary_lines(words, message.summary)
    elif message.welcome:
        lines = welcome_lines(words, message.welcome)
    else:
        lines = _phrased(words, message, message.delivered or now)
    if message.feedback:
        for_a_while = message.feedback is Feedback.MUTE and message.findings[0].is_entry
        lines += ["", words.say("feedback.mute_entry" if for_a_while else f"feedback.{message.feedback}")]
    if status := status_of(words, message, now):
        lines += ["", status]
    return "\n".join(lines)


def status_of(words: Words, message: Message, now: float) -> str | None:
    """Say who has a problem, or that it is no longer followed."""
    handling = message.handling
    if handling is None or handling.is_unanswered:
        return None
    if handling.over is not None:
        if handling.is_replaced and message.is_vital:  # it stays on the phone
            return words.say("problem.replaced")
        return words.say("problem.dropped") if handling.is_dropped else None
    name = handling.by or words.say("problem.someone")
    if handling.snoozed_until is None:
        return words.say("problem.taken", name=name)
    return words.say("problem.snoozed", name=name, until=words.moment(handling.snoozed_until, now, "until"))


def describe_problem(words: Words, problem: Problem, now: float) -> str:
    """Say what is wrong as of `now`, with no question and no word of who has it."""
    named = problem.findings[: MOST_HAZARDS if problem.message.is_hazard else MOST_NAMED]
    lines = [sentence(words, finding, now, problem.message.ended.get(finding.key)) for finding in named]
    if more := len(problem.findings) - len(named):
        lines.append(words.say("message.more", count=more))
    return "\n".join(lines)


def _phrased(words: Words, message: Message, now: float) -> list[str]:
    """Prefer a model's words, unless a briefing has waited so long that its own heading or times have changed."""
    lines = written_lines(words, message, now)
    if not message.phrasing:
        return lines
    is_outdated = message.channel is Channel.BRIEFING and lines != written_lines(words, message, message.at)
    return lines if is_outdated else [message.phrasing]


def written_lines(words: Words, message: Message, now: float) -> list[str]:
    """Return the findings as code words them. A briefing has its heading, and then one for each of `message.lines`."""
    lines = []
    for decision, more in message.lines:
        finding = decision.finding
        line = sentence(words, finding, max(now, decision.at), message.ended.get(finding.key))
        lines.append(f"{line} {words.say('message.more', count=more)}" if more else line)
    if message.left_over:
        lines.append(words.say("message.left_over", count=message.left_over))
    if message.channel is Channel.BRIEFING:
        title = "message.briefing" if words.is_morning(now) else "message.late_briefing"
        heading = words.say(f"{title}_for" if message.addressee else title, name=message.addressee)
        lines = [heading, *(BULLET + line for line in lines)]
    elif not message.decisions[0].score.is_anomalous:
        lines = [words.say("message.new"), *(BULLET + line for line in lines)]
    elif message.is_doubted:
        lines.append(words.say("message.doubted"))
    elif message.asks and not message.is_over and not (message.handling and message.handling.answered):
        lead = message.decisions[0]
        question = words.say("reflex.entry" if lead.finding.is_entry else "reflex.other")
        lines.append(f"{words.say(f'novelty.{lead.score.novelty}')} {question}")
    return lines


def reason_of(words: Words, decision: Decision) -> str:
    """Say why a finding was told, held or passed over."""
    return words.say(f"reason.{decision.reason}")


def why(words: Words, message: Message) -> str:
    """Answer the Why? button: how each thing was noticed, and what made it worth telling."""
    answers = []
    for decision, _ in message.lines:
        finding = decision.finding
        parts = [words.say(f"why.{finding.kind}"), reason_of(words, decision)]
        if finding.kind.description.explains_novelty:
            parts.insert(1, words.say(f"novelty.{decision.score.novelty}"))
        answers.append(f"{finding.name}: {' '.join(parts)}" if finding.name else " ".join(parts))
    return "\n\n".join(answers)


def _change(words: Words, entity: Entity, state: str) -> str:
    signal = signal_of(entity)
    if signal is Signal.BUTTON:
        return words.say("summary.change.button", name=entity.name)
    if entity.domain in ("sensor", "alarm_control_panel") and signal is not Signal.FLOW:
        return words.say("summary.change.state", name=entity.name, state=state)
    verb = verb_of(entity).plain
    return words.say(
        f"summary.change.{verb}_{'starts' if is_active(entity.domain, state) else 'stops'}", name=entity.name
    )


def _changes(words: Words, suggestion: Suggestion) -> dict[str, str]:
    pair = suggestion.pair
    return {
        "trigger": _change(words, suggestion.trigger, pair.trigger_state),
        "action": _change(words, suggestion.action, pair.action_state),
    }


def title_of(words: Words, suggestion: Suggestion) -> str:
    """Name the automation."""
    return words.say("summary.title", **_changes(words, suggestion))


def evidence_of(words: Words, suggestion: Suggestion) -> str:
    """Give the counts that a suggestion rests on."""
    pair = suggestion.pair
    counts = {"times": pair.times, "out_of": pair.out_of, "days": pair.days, "delay": words.rough_span(pair.delay)}
    return words.say("summary.evidence", **_changes(words, suggestion), **counts)


def summary_lines(words: Words, summary: Summary) -> list[str]:
    """Write it."""
    lines = [words.say("summary.heading")]
    for number, suggestion in enumerate(summary.suggestions, 1):
        mark = f"{number}." if len(summary.suggestions) > 1 else "•"
        if number in summary.refused:
            lines.append(f"{mark} {words.say('summary.refused', title=title_of(words, suggestion))}")
        else:
            lines.append(f"{mark} {evidence_of(words, suggestion)}")
    lines += [f"• {words.say('summary.lowered', name=name)}" for name in summary.lowered]
    return lines + [f"• {words.say(f'things.offer.{kind}', name=name)}" for kind, name in summary.offers]
