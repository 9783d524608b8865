"""Requests to end a rule: a watch, a reminder, a wish to hear less, or all that there are about something."""

from dataclasses import replace

from ....core.rules.rule import MODES, RuleKind, When
from ..commands import AddRule, RemoveRule
from ..events import read_event
from ..parts import Said
from ..senses import QUIETING, TELLING, Senses
from ..timing import Timing
from ..values import with_numbered_names
from .circumstances import Provided, is_expressible, whens
from .reader import Reader, is_a_question, is_hedged, opened
from .wishes import HEARING, OF_ANY_WISH, TOLD, is_a_complaint, things_in

_QUIETENED = (RuleKind.LESS, RuleKind.MUTE)
_ANY_KIND = tuple(kind for kind in RuleKind if kind not in MODES)
_DELETING: Senses = ("remove", "forget", "scratch")
_ENDING: Senses = (*_DELETING, "stop", "off")
_OF_A_REMOVAL: Senses = (
    *OF_ANY_WISH, *HEARING, *QUIETING, *_ENDING, "not", "rules", "reminders", "watch", "watching", "unmute",
    "start", "back",
    # These describe the rule.
    "number", "above", "below", "open", "light_verb", "gone", "away",
)  # fmt: skip


def read_removal(reader: Reader, said: Said) -> RemoveRule | None:
    """Read one."""
    if is_a_question(said) or is_hedged(said):
        return None
    rest, timing = reader.timed(said)
    head, event = with_numbered_names(rest).cut("if", "when")
    if not head and len(clauses := event.clauses) > 1:  # "if the gate opens, don't tell me any more"
        head, event = clauses[-1], event.without(clauses[-1])
    if not head.is_only(*_OF_A_REMOVAL):
        return None
    if head.has("not") and head.has(*_ENDING, "unmute"):  # "don't stop telling me"
        return None
    if event:
        return _of_a_watch(reader, head, event[1:], timing)
    if head.has(*_ENDING) and (head.has("reminders") or (head.has("remind") and head.has("to"))):
        return _of_a_notice(reader, head, timing)
    # "The freezer rule that I made, delete it"
    head = head.without_strays if head.has("remove", "rules") else head
    names = things_in(head)
    return _of_a_thing(reader, head, names[0], is_timed=bool(timing)) if len(names) == 1 and head.has_one_name else None


def _of_a_notice(reader: Reader, said: Said, timing: Timing) -> RemoveRule | None:
    if not timing:
        return RemoveRule(said.name, (RuleKind.NOTICE,))
    day, hours = timing.days[0][0] if timing.days else None, timing.readings("at", "after") or (None,)
    like = AddRule.of([reader.rule(RuleKind.NOTICE, when=When(at=at, on=day)) for at in hours])
    return RemoveRule(said.name, (RuleKind.NOTICE,), like=like) if day or timing.clocks else None


def _of_a_watch(reader: Reader, head: Said, clause: Said, timing: Timing) -> RemoveRule | None:
    """Read "stop telling me when the gate opens". "He never says when he comes home" asks nothing."""
    event = read_event(clause.cut("while")[0].but("anymore"))
    if not event or not head.has(*_ENDING, "not") or timing.has_an_end or timing.days or not is_expressible(timing):
        return None
    is_addressed = head.has("stop", "anymore", "me", "want") and not (
        head.has("word") or opened(head).starts("pronoun")
    )
    if not (head.has("rules", "alerts") or (is_addressed and head.has(*TELLING, "watch"))) or is_a_complaint(head):
        return None
    rule = reader.rule(RuleKind.WATCH, trigger=event.check, wakes=head.has("wake"))
    like = AddRule.of([replace(rule, when=when) for when in whens(timing, Provided())])
    return RemoveRule(
        event.name or head.name, TOLD, like=replace(like, doings=event.doings, is_negated=event.is_negated)
    )


def _of_a_thing(reader: Reader, said: Said, name: str, *, is_timed: bool) -> RemoveRule | None:
    is_ended = said.has(*_ENDING, "not")
    if said.has("unmute") or (said.has(*QUIETING) and is_ended and said.has("stop", "anymore", "remove")):
        return RemoveRule(name, _QUIETENED)
    if said.has("rules") and is_ended:
        return RemoveRule(name, _ANY_KIND)
    if is_timed or said.has(*QUIETING) or (said.has("above", "below") and said.has("operate") and not is_ended):
        return None
    is_again = said.has("again", "start", "back") or (said.has("operate") and said.has("on") and said.has("alerts"))
    if is_again and not is_ended and said.has(*HEARING, "watch") and (name or said.has("about")):  # not "say it again"
        return RemoveRule(name, _QUIETENED)
    less = AddRule(reader.rule(RuleKind.LESS, subject=name))
    if is_ended and said.has("watch", "watching"):
        return RemoveRule(name, TOLD, None if said.has("remove") else replace(less, may_operate=True))
    if said.has(*_DELETING) and said.has("alerts"):
        # "Cancel the kitchen alarm" may mean a timer.
        return RemoveRule(name, TOLD, less if said.all("alerts").but("word") else None)
    return None
