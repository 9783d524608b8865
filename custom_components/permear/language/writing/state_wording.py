"""States and attributes in plain words. One that the catalogue does not know is given as it is."""

from collections.abc import Sequence

from ...core.rules.states import ARMED
from .words import Words


def describe_states(words: Words, entity_id: str, states: Sequence[str], *, is_an_attribute: bool) -> str:
    """Write what follows "is": "armed", "docked or paused", "in Office"."""
    if set(ARMED) <= set(states):
        states = ["armed", *(state for state in states if state not in ARMED)]
    is_a_place = entity_id.startswith(("person.", "device_tracker.")) and not is_an_attribute
    other = "rule.in_zone" if is_a_place else "rule.raw_state"
    return either(words, [words.look_up("rule.states", state) or words.say(other, state=state) for state in states])


def with_attribute(words: Words, name: str, attribute: str | None) -> str:
    """Name an entity or, if there is one, its attribute."""
    if attribute is None:
        return name
    return words.say("rule.attribute", name=name, attribute=words.look_up("rule.attributes", attribute) or attribute)


def either(words: Words, items: list[str]) -> str:
    """Join alternatives."""
    return words.say("rule.or", first=", ".join(items[:-1]), last=items[-1]) if len(items) > 1 else "".join(items)
