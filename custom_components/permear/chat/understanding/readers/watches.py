"""Requests to be told when something happens, and the circumstances that any rule may have."""

from dataclasses import dataclass, replace
from datetime import date, time, timedelta

from ....core.clock import DAY, MINUTE
from ....core.roles.shape import Urgency
from ....core.rules.rule import Check, Rule, RuleKind, When
from ..commands import AddRule, Command, Doubt, Inexpressible, Lacks, StateOf, WouldTell
from ..events import Event, opposite, presence, read_event
from ..parts import Said
from ..senses import QUESTION_WORDS, TELLING, Sense
from ..timing import Timing
from .reader import Reader, is_a_question, opened

# What "left open" is offered as.
_A_WHILE = 10 * MINUTE
_ASKING: tuple[Sense, ...] = (*TELLING, "alerts", "watch", "would", "cares", "reminders")
_AROUND_THE_ASKING: tuple[Sense, ...] = (
    *_ASKING, "want", "me", "us", "everyone", "all", "could_you", "would_you", "urgently", "quietly", "filler", "rules",
    "you", "start", "to",
)  # fmt: skip
JOINTS: tuple[Sense, ...] = ("if", "when", "while", "and", "but", "only", "unless")
# "Not locked by ten" is about how it stands then. "Not opened by ten" is about all the time before.
_STANDING = frozenset({"locked", "closed", "armed", "home", "off", "docked"})


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What the clauses after "while" and "and" add up to."""

    someone_home: bool | None = None
    other: Event | None = None


def circumstances(clauses: list[Said]) -> Circumstances | None:
    """Read them. One that cannot be read spoils them all, since leaving it out would change the rule."""
    found = Circumstances()
    for clause in clauses:
        is_inverted, rest = clause.starts("unless"), clause.after(*JOINTS)
        if rest.is_only("is", "pronoun"):
            continue
        if (someone := presence(rest)) is not None and found.someone_home is None:
            found = replace(found, someone_home=someone != is_inverted)
        elif (event := read_event(rest)) and len(event.names) == 1 and not found.other and not event.state:
            doings = opposite(event.doings) if event.is_negated != is_inverted else event.doings
            if event.group or not (doings or (event.check and not is_inverted)):
                return None
            found = replace(found, other=replace(event, doings=doings))
        else:
            return None
    return found


def whens(timing: Timing, given: Circumstances) -> list[When]:
    """Return the circumstances, once for each way in which the hours can be read."""
    other = given.other
    when = When(
        other=other.names[0] if other else None,
        other_is=(other.check or Check(active=True)) if other else None,
        someone_home=given.someone_home,
        weekdays=tuple(sorted(timing.weekdays)) if _is_weekly(timing) else (),
        on=_later_day(timing),
    )
    if moments := timing.readings("at") if not timing.last_day else ():
        return [replace(when, at=moment) for moment in moments]
    return [replace(when, after=after, before=before) for after, before in timing.ranges()]


def _is_weekly(timing: Timing) -> bool:
    return timing.repeats or bool(timing.days and timing.last_day and timing.weekdays)


def _later_day(timing: Timing) -> date | None:
    """Return the one day to come that it is about."""
    is_one = len(timing.days) == 1 and not timing.last_day and not timing.repeats
    return timing.days[0][0] if is_one and timing.days[0][0] > timing.now.date() else None


def lasting_and_end(timing: Timing) -> tuple[float | None, float | None]:
    """Tell "open for ten minutes" from "for a week", which is how long the rule lasts."""
    until = None if _is_weekly(timing) and timing.days and timing.last_day else timing.end()
    if day := _later_day(timing):  # its hours may run into the next morning
        until = timing.end_of(day + timedelta(days=timing.ranges() != [(None, None)]))
    lasting, span = timing.lengths.get("above"), timing.lengths.get("for")
    if span and not lasting and (span < DAY or until):
        return span, until
    return lasting, timing.now.timestamp() + span if span else until


def is_expressible(timing: Timing) -> bool:
    """Tell whether a standing rule can have these times."""
    return not (
        timing.is_muddled
        or "monthly" in timing.marks
        or (timing.begins_later and not (_is_weekly(timing) or _later_day(timing)))
    )


def read_watch(reader: Reader, said: Said) -> Command | None:
    """Read "tell me if...", in either order, or a terse "CO2 over 1200, alert me"."""
    if not said.has(*_ASKING) or any(
        not said[:at][-1:].has("is", "gets") for at, p in enumerate(said) if p.means("hedge")
    ):
        return None
    message = None
    if (cut := said.find("saying")) is not None and said[:cut].has("if", "when") and said[cut + 1 :]:
        said, message = said[:cut], said[cut + 1 :].phrase.verbatim.strip("\"'\u201c\u201d\u201e")
    for bare_hours in (True, False):  # in "is at 20", it is no hour
        rest, timing = reader.timed(said, bare_hours=bare_hours)
        if not (found := _take_asking(rest)):
            return None
        if command := _watch(reader, said, *found, timing):
            if isinstance(command, AddRule) and message:
                later = command.later and replace(command.later, message=message)
                return replace(command, rule=replace(command.rule, message=message), later=later)
            return command
    return None


def read_unasked_watch(reader: Reader, said: Said) -> AddRule | None:
    """Offer a watch for "sing out to me if the gate opens", whose verb is not known."""
    cut = said.find("if", "when")
    if (
        not cut
        or not said[:cut].has("me", "want")
        or not said[:cut].is_only("word", "me", "i", "you", "want", "could_you")
    ):
        return None
    asking = Said((replace(said.parts[0], senses=frozenset({"warn"})),))
    wish = read_watch(reader, asking + said[cut:])
    return replace(wish, doubt=wish.doubt or Doubt.READING, is_loose=True) if isinstance(wish, AddRule) else None


def declined_watch(said: Said) -> Inexpressible | None:
    """Tell a standing request that no rule fits from "tell me if it will rain"."""
    found = _take_asking(said) if said.has("if", "when") and not said.has("hedge") and not is_a_question(said) else None
    is_standing = found and (
        found[0].has("warn", "wake", "alerts") or any(not p.means("what_time") for p in said.all("when"))
    )
    return Inexpressible(said.phrase.verbatim) if is_standing else None


def _take_asking(said: Said) -> tuple[Said, Said, Said] | None:
    """Return the words that ask, what else stands before "if", and all from there on."""
    parts, taken = said.parts, set[int]()
    for at, part in enumerate(parts):
        # Portuguese has one verb for waking someone and for waking up.
        if part.means(*_ASKING) and not part.is_word and not (part.means("up") and said.has("nobody")):
            for step in (-1, 1):
                near = at
                while 0 <= near < len(parts) and _may_ask(said, near, at):
                    taken.add(near)
                    near += step
    asking = Said(tuple(parts[at] for at in sorted(taken)))
    rest = said.without(*asking)
    if asking.has("did") and not asking.has("is", "gets", "want", "would"):  # "he warned me"
        return None
    if not asking or said[: max(taken)][-len(asking) - 1 :].starts("stop", "remove"):
        return None
    cut = next((at for at, part in enumerate(rest) if part.means("if", "when")), None)
    before, event = (Said(), rest) if cut is None else (rest[:cut], rest[cut:])
    # "Tell my wife" and "my brother never tells me" are no requests to be told.
    is_for_another = (
        said[max(taken) + 1 :].starts("word")
        and said.parts[max(taken)].means("article", *TELLING)
        and not asking.has("me", "us", "alerts", "watch", "want")
        and cut is not None
        and max(taken) < said.parts.index(event.parts[0])
    )
    if is_for_another or not (
        _states_a_limit(before)
        or before.is_only(
            "word",
            "and",
            "only",
            "up",
            "number",
            "pronoun",
            "i",
            "we",
            "any",
            "every",
            "all",
            "actually",
            "asks",
            "while",
        )
    ):
        return None
    return asking, before, event


def _states_a_limit(said: Said) -> bool:
    """Tell "the freezer must not go above -15", which "warn me if it does" may follow."""
    return said.has("not") and said.has("above", "below") and said.has("number") and not said.has("was", "did")


def _may_ask(said: Said, at: int, asks_at: int) -> bool:
    """Tell whether a word beside "tell" belongs to it. In "if it is on, tell me", "on" does not."""
    part = said.parts[at]
    if (
        at < asks_at and part.means("is", "to", "gets") and said[max(at - 2, 0) : at].has("want")
    ):  # "I'd like to be told"
        return True
    is_a_value = part.means("on", "off", "open", "closed", "home", "away", "number") and not part.means("some", "about")
    if at < asks_at and (part.ends_clause or is_a_value or (part.means("on") and not said[:at][-1:].has(*_ASKING))):
        return False
    if (
        part.means("pronoun")
        and said[at - 1 : at].has("about", *TELLING)
        and not said[at + 1 :].starts("word", "is", "gets")
    ):
        return True  # "tell me about it"
    is_of_the_event = part.means("if", "when") or (
        at > asks_at and part.means("some", "any") and not said[at:].has("alerts")
    )
    return (
        (part.means(*_AROUND_THE_ASKING, "i") or (part.means("operate") and said[at : at + 3].has("alerts")))
        and not part.is_word
        and not is_of_the_event
    )


def _watch(reader: Reader, said: Said, asking: Said, before: Said, rest: Said, timing: Timing) -> Command | None:
    # "Should it open, tell me" has its verb in the place of "if".
    is_inverted = said.starts("asks", "gets", "left", "did", "after") and not said.has("if", "when", *QUESTION_WORDS)
    is_inverted &= (
        bool(rest)
        and said.parts.index(rest.parts[-1]) < said.parts.index(asking.parts[-1])
        and asking.has("warn", "wake", "remind", "want")
    )
    has_a_joint = rest.starts("if", "when") or is_inverted
    clauses = _clauses(rest.after("if", "when", "only", "after"))
    if len(clauses) > 1 and presence(clauses[0]) is not None:  # "when nobody is home and the door opens"
        clauses = [clauses[1].after(*JOINTS), clauses[0], *clauses[2:]]
    first = clauses[0]
    if up_by := _up_by(reader, first, timing):
        return _addressed(up_by, asking) if len(clauses) == 1 else None
    if (subject := _with_subject(first, before, is_watched=asking.has("watch", "alerts"))) is None:
        return None
    event, given = read_event(subject), circumstances(clauses[1:])
    if not event or not given or (presence(subject) is not None and not event.group):
        return None
    is_bare = not timing and given == Circumstances()
    if question := _question(said, asking, first, event, is_bare=is_bare):
        return question
    is_a_plea = (
        has_a_joint
        and opened(said).after("asks", "i", "me").after("you", "me").starts(*TELLING, "want")
        and not opened(said)[1:].starts("you")
    )
    if is_a_question(said) and not (is_inverted or is_a_plea):
        return None
    if not has_a_joint and not (
        asking.has("warn", "wake", "alerts", "watch", "want") and (event.check or event.doings)
    ):
        return None
    is_plain = not asking.has("warn", "wake", "alerts", "watch", "remind")
    if (
        is_plain
        and rest.starts("if", "what_time")
        and not timing.lengths
        and (first.has("was") or (first.has("did") and not first.has("is", "gets", "asks")))
    ):
        return None  # "tell me when the door was opened"
    if not (event.doings or event.check or event.state):
        return Lacks("limit") if event.names else None
    if not is_expressible(timing):
        return Inexpressible(said.phrase.verbatim)
    wish = _wish(reader, event, timing, given)
    is_loose = not has_a_joint or (is_plain and bool(event.state))
    return _addressed(replace(wish, is_loose=is_loose), asking) if wish else None


def _with_subject(clause: Said, before: Said, *, is_watched: bool) -> Said | None:
    """Add what was named before "if": "keep an eye on the cellar, and tell me if it...". None if that is a remark."""
    if _states_a_limit(before):
        is_an_echo = clause.is_only("pronoun", "asks", "is", "gets", "happened", "yes")
        return before.without(*before.all("not", "asks", "and")) if is_an_echo else None
    # "The kids" of "if the kids leave the door open".
    agents = [part for part in clause.strays if clause[clause.parts.index(part) :].without(*clause.strays).has("word")]
    clause, words = clause.without(*agents), before.all("word")
    if not words or (
        clause.has("word")
        and all(part.means("strange") for part in words)
        and len(before.clauses) == 1
        and not before.parts[-1].ends_clause
    ):
        return clause
    if (
        len(before.clauses) > 1
        or (before.has("i", "we", "is") and not is_watched)
        or (before.has("strange") and clause.has("word"))
    ):
        return None
    named = before.without(*before.strays) if before.without_strays is not before else before
    rest = (
        clause
        if clause.has("word")
        else clause.without(*clause.all("number")[:1])
        if named.has("several", "every", "all") and not clause.has("above", "below")
        else clause
    )
    return (
        Said(tuple(replace(part, phrase=part.phrase.run_on) for part in named.all("word", "any", "every", "all")))
        + rest
    )


def _clauses(said: Said) -> list[Said]:
    """Cut it where a circumstance begins. The "and" between two names or two numbers begins none."""
    clauses: list[Said] = []
    for clause in said.split(*JOINTS):
        is_more = clause.starts("and") and bool(clauses) and not (_is_whole(clauses[-1]) and _is_whole(clause[1:]))
        if clause.starts("if") and clauses and not _is_whole(clauses[-1]):  # Portuguese "se" is also "itself"
            is_more, clause = True, clause[1:]
        clauses[-1:] = [clauses[-1] + clause] if is_more else [*clauses[-1:], clause]
    return clauses


def _is_whole(clause: Said) -> bool:
    event = read_event(rest := clause.after(*JOINTS))
    return not rest or presence(rest) is not None or bool(event and (event.doings or event.check))


def _question(said: Said, asking: Said, clause: Said, event: Event, *, is_bare: bool) -> Command | None:
    name = event.names[0] if event.names else event.group.place if event.group else ""
    is_supposed = asking.has("would") or (asking.has("would_you") and clause.has("did", "was", "offline"))
    if is_supposed and not said.has("please"):
        return WouldTell(name, event.doings)
    # "Tell me if the door is locked" asks about now, unless something else in it looks ahead.
    is_plain = asking.has("tell") and not asking.has("warn", "wake", "alerts", "watch") and not said.has("when")
    is_about_now = clause.has("now") or (is_plain and (not event.check or said.has_question_mark))
    is_present = event.is_state and not clause.has("did") and not event.is_left
    return StateOf(name, event.doings) if is_bare and is_present and is_about_now and not event.group else None


def _wish(reader: Reader, event: Event, timing: Timing, given: Circumstances) -> AddRule | None:
    doings, is_negated, doubt = event.doings, event.is_negated, None
    leads: tuple[Sense, ...] = ("by", "until", "before") if is_negated and "after" not in timing.clocks else ("by",)
    deadline = next((lead for lead in leads if lead in timing.clocks), None)
    moments = timing.readings(deadline) if deadline else ()
    timing = replace(timing, clocks={lead: each for lead, each in timing.clocks.items() if lead != deadline})
    options, (lasting, until) = whens(timing, given), lasting_and_end(timing)
    if is_negated and "for" in timing.lengths and not lasting:  # "not opened for two days"
        lasting, until = timing.lengths["for"], None
    has_not_happened = is_negated and _STANDING.isdisjoint(doings)
    if moments and has_not_happened:
        options, is_negated = [replace(options[0], by=each, after=None, before=None) for each in moments], False
    elif moments:
        options = [replace(options[0], at=each, after=None, before=None) for each in moments]
    elif has_not_happened and options[0].after and options[0].before:
        options, is_negated = [replace(each, by=each.before, before=None) for each in options], False
    is_timed, is_unconditional = bool(options[0].at or options[0].by), options[0] == When()
    if not (lasting or is_timed or event.check):
        is_standing = event.is_state or event.is_left or is_negated
        if is_unconditional and event.is_left and {"open", "unlocked", "on"} & set(doings):
            lasting, doubt = _A_WHILE, Doubt.LENGTH
        elif is_unconditional and is_negated and not event.is_state:
            doubt = Doubt.READING
        options = [replace(each, is_standing=is_standing and not is_unconditional) for each in options]
    rules = [
        reader.rule(
            RuleKind.WATCH,
            subject=next(iter(event.names), ""),
            trigger=event.check,
            when=None if (when := replace(each, lasting=lasting)) == When() else when,
            until=until,
        )
        for each in options
    ]
    return AddRule(
        rules[0],
        doings,
        given.other.doings if given.other else (),
        event.state,
        event.names[1:],
        event.group,
        is_negated,
        event.is_vague,
        later=rules[1] if len(rules) > 1 else None,
        doubt=doubt,
    )


def _up_by(reader: Reader, clause: Said, timing: Timing) -> AddRule | None:
    """Read "nobody is up by ten" and "nothing has moved"."""
    stirring: tuple[Sense, ...] = ("up", "moving")
    rest: tuple[Sense, ...] = ("nobody", "not", "is", "was", "did", "gets", "left", "i", "we", "any", "home", "someone")
    if not (clause.has("nobody", "not") and clause.has(*stirring) and clause.is_only(*stirring, *rest)):
        return None
    moments: tuple[time, ...] = next(
        (each for lead in ("by", "until", "at", "before") if (each := timing.readings(lead))), ()
    )  # type: ignore[arg-type]
    if not moments:
        return AddRule(reader.rule(RuleKind.CARE), doubt=Doubt.READING)
    # Nobody is late for getting up at ten at night, or at one in the morning.
    by = next((each for each in moments if each >= time(5)), moments[0])
    when = When(by=by, weekdays=tuple(sorted(timing.weekdays)) if timing.repeats else ())
    return AddRule(reader.rule(RuleKind.UP_BY, when=when))


def addressed(rule: Rule, asking: Said) -> Rule:
    """Read "wake" and "us" from the words that ask, and not from a name such as "family room"."""
    rule = replace(rule, tells=() if asking.has("us", "everyone") else None)
    if rule.kind is not RuleKind.WATCH:
        return rule
    return replace(rule, wakes=asking.has("wake", "urgently"), urgency=Urgency.LOW if asking.has("quietly") else None)


def _addressed(wish: AddRule, asking: Said) -> AddRule:
    return replace(wish, rule=addressed(wish.rule, asking), later=wish.later and addressed(wish.later, asking))
