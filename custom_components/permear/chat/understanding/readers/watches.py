"""Requests to be told when something happens, or does not."""

from dataclasses import replace
from datetime import time

from ....core.clock import MINUTE
from ....core.rules.rule import RuleKind, When
from ..commands import AddRule, Command, Doubt, Inexpressible, Lacks, StateOf, WouldTell
from ..events import Event, presence, read_event
from ..parts import Said
from ..senses import Senses
from ..timing import Timing
from ..values import numbers_in
from .asking import Request, addressed, request_in, states_a_limit
from .circumstances import JOINTS, Provided, clauses_of, end_of, is_expressible, provided_by, whens
from .reader import Reader, is_a_question, is_hedged

# What "left open" is offered as.
_A_WHILE = 10 * MINUTE
_MAY_BE_LEFT = frozenset({"open", "unlocked", "on"})
# "Not locked by ten" is about how it stands then. "Not opened by ten" is about all the time before.
_AT_REST = frozenset({"locked", "closed", "armed", "home", "off", "docked"})
_STIRRING: Senses = ("up", "moving")
_OF_NOBODY: Senses = ("nobody", "not", "someone", "any", "i", "we", "is", "was", "did", "gets", "left", "home")
# Nobody is late for getting up at one in the morning.
_EARLIEST_UP = time(5)
_QUOTES = "\"'\u201c\u201d\u201e"


def read_watch(reader: Reader, said: Said) -> Command | None:
    """Read "tell me if...", in either order, or a terse "CO2 over 1200, alert me"."""
    asked, wording = said.cut("saying")
    if len(wording) > 1 and asked.has("if", "when"):
        wish = read_watch(reader, asked)
        message = wording[1:].phrase.verbatim.strip(_QUOTES)
        return wish.changed(lambda rule: replace(rule, message=message)) if isinstance(wish, AddRule) else wish
    if is_hedged(said):
        return None
    for bare_hours in (True, False):  # in "is at 20", it is no hour
        rest, timing = reader.timed(said, bare_hours=bare_hours)
        if (request := request_in(rest)) and (command := _watch(reader, request, timing)):
            if isinstance(command, AddRule):
                return command.changed(lambda rule: addressed(rule, request.asking))
            return command
    return None


def read_unasked_watch(reader: Reader, said: Said) -> AddRule | None:
    """Offer a watch for "sing out to me if the gate opens", whose verb is not known."""
    head, event = said.cut("if", "when")
    if not event or not head.has("me", "want") or not head.is_only("word", "me", "i", "you", "want", "could_you"):
        return None
    wish = read_watch(reader, Said((replace(head.parts[0], senses=frozenset({"warn"})),)) + event)
    return replace(wish, doubt=wish.doubt or Doubt.READING, is_loose=True) if isinstance(wish, AddRule) else None


def declined_watch(said: Said) -> Inexpressible | None:
    """Tell a standing request that no rule fits from "tell me if it will rain"."""
    request = None if is_hedged(said) or is_a_question(said) else request_in(said)
    is_standing = request and request.has_a_joint and (not request.is_plain or said.all("when").but("what_time"))
    return Inexpressible() if is_standing else None


def looks_ahead(said: Said) -> bool:
    """Tell a "tell me if" that is no question about now or the past, whether or not it can be read."""
    request = None if said.has_question_mark or said.has("whether", "now", "was") else request_in(said)
    is_no_question = said.has("unless", "not", "while", "gets", "length", "clock") or not said.has("did", "is")
    return request is not None and request.has_a_joint and is_no_question


def _watch(reader: Reader, request: Request, timing: Timing) -> Command | None:
    if any(each.starts("i", "we", "nobody") for each in request.event.clauses[1:]):  # that is a remark
        return None
    first, *others = clauses_of(request.event.after("if", "when", "only", "after"))
    if others and presence(first) is not None:  # "when nobody is home and the door opens"
        first, others = others[0].after(*JOINTS), [first, *others[1:]]
    if first.has("nobody", "not") and first.has(*_STIRRING) and first.is_only(*_STIRRING, *_OF_NOBODY):
        return None if others else _up_by(reader, timing)
    clause = _with_subject(first, request)
    event, provided = read_event(clause), provided_by(others)
    if (
        not clause
        or not event
        or event.is_with_me
        or not provided
        or (presence(clause) is not None and not event.group)
    ):
        return None
    if question := _question(request, first, event, is_bare=not timing and not others):
        is_plainly_asked = request.said.has("now", "whether") or request.said.has_question_mark
        if isinstance(question, StateOf) and not is_plainly_asked:
            return replace(question, offer=_wish(reader, event, timing, provided))
        return question
    is_terse = (request.asking.has("want") or not request.is_plain) and bool(event.check or event.doings)
    if request.is_only_asked or not (request.has_a_joint or is_terse) or _asks_of_the_past(request, first, timing):
        return None
    if not (event.doings or event.check or event.state):
        return Lacks("limit") if event.names else None
    if not is_expressible(timing):
        return Inexpressible()
    is_loose = not request.has_a_joint or (request.is_plain and bool(event.state) and not event.doings)
    wish = replace(_wish(reader, event, timing, provided), is_loose=is_loose)
    # No rule holds for just once, nor waits for two things together.
    is_otherwise = request.event.starts("once") or (event.is_of_both and event.is_standing)
    # A time may belong to a remark that runs on into the request.
    is_otherwise |= request.may_be_a_statement or (bool(request.run_on) and bool(timing))
    return replace(wish, doubt=wish.doubt or Doubt.READING) if is_otherwise else wish


def _with_subject(clause: Said, request: Request) -> Said:
    """Add what was named before "if": "keep an eye on the cellar, and tell me if it...". Empty if that is a remark."""
    before = request.before
    if states_a_limit(before):
        is_an_echo = clause.is_only("pronoun", "asks", "is", "gets", "happened", "yes")
        return before.but("not", "asks", "and") if is_an_echo else Said()
    # "The kids" of "if the kids leave the door open" name nothing.
    clause = clause.without(part for part in clause.strays if clause.past(part).without(clause.strays).has("word"))
    is_one_breath = len(before.clauses) == 1 and not before.ends_clause
    if not before.has("word") or (clause.has("word") and is_one_breath and not before.all("word").but("strange")):
        return clause
    is_about_us = before.has("i", "we", "is") and not request.asking.has("watch", "alerts")
    if len(before.clauses) > 1 or is_about_us or (before.has("strange") and clause.has("word")):
        return Said()
    name = before.without_strays.all("word", "any", "every", "all")
    if name.has("several", "every", "all") and not clause.has("word", "above", "below"):  # "...if one opens"
        clause = clause.without(numbers_in(clause))
    return Said(tuple(replace(part, phrase=part.phrase.run_on) for part in name)) + clause


def _question(request: Request, clause: Said, event: Event, *, is_bare: bool) -> Command | None:
    said, asking = request.said, request.asking
    is_supposed = asking.has("would") or (asking.has("would_you") and clause.has("did", "was", "offline"))
    if is_supposed and not said.has("please"):
        return WouldTell(event.name, event.doings)
    # "Tell me if the door is locked" asks about now, unless something else in it looks ahead.
    may_ask = request.is_plain and not said.has("when") and (not event.check or said.has_question_mark)
    is_present = event.is_standing and not event.is_left and not event.group and not clause.has("did")
    return StateOf(event.name, event.doings) if is_bare and is_present and (may_ask or clause.has("now")) else None


def _asks_of_the_past(request: Request, clause: Said, timing: Timing) -> bool:
    """Tell "tell me when the door was opened"."""
    is_past = clause.has("was") or (clause.has("did") and not clause.has("is", "gets", "asks"))
    return (
        is_past
        and request.is_plain
        and request.event.starts("if", "what_time")
        and not (timing.lengths or "by" in timing.clocks)
    )


def _wish(reader: Reader, event: Event, timing: Timing, provided: Provided) -> AddRule:
    if event.is_negated and "for" in timing.lengths:  # "not opened for two days" is no rule for two days
        timing = replace(timing, lengths={"above": timing.lengths["for"]})
    leads: Senses = ("by", "until", "before") if event.is_negated and "after" not in timing.clocks else ("by",)
    deadlines = timing.readings(*leads)
    timing = replace(timing, clocks={lead: at for lead, at in timing.clocks.items() if lead not in leads})
    options, doubt = whens(timing, provided), None
    first, is_absence = options[0], event.is_negated and _AT_REST.isdisjoint(event.doings) and not options[0].lasting
    if deadlines:
        base = replace(first, after=None, before=None)
        options = [replace(base, by=at) if is_absence else replace(base, at=at) for at in deadlines]
    elif is_absence and first.after and first.before:  # "not opened between seven and ten"
        options = [replace(each, by=each.before, before=None) for each in options]
    elif first == When() and event.is_left and not event.is_negated and _MAY_BE_LEFT.intersection(event.doings):
        options, doubt = [When(lasting=_A_WHILE)], Doubt.LENGTH
    elif first == When():
        doubt = Doubt.READING if event.is_negated and not event.is_standing else None
    elif not (first.lasting or first.at or event.check):
        options = [replace(each, is_standing=event.is_standing or event.is_negated) for each in options]
    rule = reader.rule(RuleKind.WATCH, subject=event.name, trigger=event.check, until=end_of(timing))
    wish = AddRule.of([replace(rule, when=None if each == When() else each) for each in options])
    return replace(
        wish,
        doings=event.doings,
        other_doings=provided.doings,
        state=event.state,
        more=event.names[1:],
        group=event.group,
        is_negated=event.is_negated and not options[0].by,
        is_vague=event.is_vague,
        doubt=doubt,
    )


def _up_by(reader: Reader, timing: Timing) -> AddRule | Inexpressible:
    """Read "nobody is up by ten". With no time, offer the watch for a long stillness."""
    if not (moments := timing.readings("by", "until", "at", "before")):
        return AddRule(reader.rule(RuleKind.CARE), doubt=Doubt.READING)
    timing = replace(timing, clocks={}, marks=timing.marks - {"morning"})
    by = next((each for each in moments if each >= _EARLIEST_UP), moments[0])
    when = replace(whens(timing, Provided())[0], by=by, after=None, before=None)
    return (
        AddRule(reader.rule(RuleKind.UP_BY, when=when, until=end_of(timing)))
        if is_expressible(timing)
        else Inexpressible()
    )
