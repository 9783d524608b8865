"""The words of the weekly summary."""

from ...core.engine.message import Summary
from ...core.entity import Entity, Role, is_active, role_of, verb_of
from ...core.sequences.suggestion import Suggestion
from .words import Words


def _change(words: Words, entity: Entity, state: str) -> str:
    role = role_of(entity)
    if role is Role.BUTTON:
        return words.say("summary.change.button", name=entity.name)
    if entity.domain in ("sensor", "alarm_control_panel") and role is not Role.FLOW:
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
    return lines + [f"• {words.say('summary.lowered', name=name)}" for name in summary.lowered]
