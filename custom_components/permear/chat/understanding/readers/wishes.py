"""Wishes about one thing: to hear less or more of it, what is normal for it, what it is, and an end to its rules."""

from dataclasses import replace

from ....core.roles.role import Role
from ....core.rules.rule import MODES, RuleKind, When
from ....language.hints import hints_for
from ..commands import AddRule, Command, Inexpressible, RemoveRule
from ..events import group_in, interval, numbered_names, read_event, values_in
from ..parts import Said
from ..senses import TELLING, Sense
from ..timing import Timing
from .reader import Reader, end_of, is_a_question, opened
from .watches import JOINTS, circumstances, is_expressible, lasting_and_end, whens

_LONGEST_NAME = 7
_TOLD = (RuleKind.WATCH, RuleKind.FINISHED)
_QUIETENED = (RuleKind.LESS, RuleKind.MUTE)
_ANY_KIND = tuple(kind for kind in RuleKind if kind not in MODES)
_HEARING: tuple[Sense, ...] = (*TELLING, "alerts", "cares")
_OF_ANY_WISH: tuple[Sense, ...] = (
    "word", "pronoun", "i", "me", "we", "us", "you", "want", "could_you", "would_you", "is", "is_a", "now", "any", "all",
    "every", "that", "and", "actually", "anymore", "again", "for", "from", "gets", "no", "yes", "urgently", "above",
)  # fmt: skip


def read_wish(reader: Reader, said: Said) -> Command | None:
    """Read one. A question, or what somebody once said, is none."""
    if is_a_question(said) or said.has("hedge"):
        return None
    if baseline := _baseline(reader, said):
        return baseline
    rest, timing = reader.timed(said)
    rest = numbered_names(rest)
    # "The freezer rule that I made, delete it"
    rest = rest.without_strays if rest.has("remove") and rest.has("rules", "alerts") else rest
    if not rest.has_one_name and not rest.has("if", "when", "while"):
        return None
    for read in (_condition, _removal, _less, _priority, _role):
        if command := read(reader, rest, timing):
            is_timeless = isinstance(command, AddRule) and command.rule.kind is not RuleKind.CONDITION
            # Dropping "at night" would silence more than was asked.
            if (
                is_timeless
                and (timing.ranges() != [(None, None)] or timing.repeats or timing.begins_later or timing.is_muddled)
                and not timing.end()
            ):
                return Inexpressible(said.phrase.verbatim) if read is _less else None
            return command
    return None


def _names(said: Said) -> list[str] | None:
    """Return the things that are named, one empty name for "it", or None."""
    words = said.all("word")
    if len(words) > 1 and words[-1].means("alerts"):  # "the freezer alarm"
        said = said.without(words[-1])
    names = [name for each in said.split("and") if (name := each.name)]
    if any(part.means("is") for part in said.all("and")) and not said.has("stop", "quiet", "ignore", "mute"):
        names = [said.name] if names else []
    return None if len(words) > _LONGEST_NAME else names or ([""] if said.has("pronoun") else None)


def _wish(reader: Reader, kind: RuleKind, said: Said, timing: Timing, **fields: object) -> AddRule | None:
    if not (names := _names(said)):
        return None
    rule = reader.rule(kind, subject=names[0], until=end_of(timing), **fields)
    group = group_in(said) if len(names) == 1 and names[0] else None
    return AddRule(rule, more=tuple(names[1:]), group=group if group and group.kind else None)


def _removal(reader: Reader, said: Said, timing: Timing) -> RemoveRule | None:
    cut = said.find("if", "when")
    head, tail = (said, Said()) if cut is None else (said[:cut], said[cut + 1 :])
    if head.starts("if", "when") or (not head and tail.has(*TELLING)):  # "if the gate opens, don't tell me any more"
        head, tail = tail.clauses[-1], tail[: -len(tail.clauses[-1])]
    stops = len([part for part in head.all("stop", "not", "remove", "off", "scratch") if not part.means("filler")])
    cues: tuple[Sense, ...] = (
        "stop",
        "not",
        "remove",
        "off",
        "rules",
        "watch",
        "watching",
        "reminders",
        "forget",
        "start",
        "scratch",
    )
    quiet: tuple[Sense, ...] = ("quiet", "ignore", "mute")
    if not head.is_only(
        *_OF_ANY_WISH,
        *_HEARING,
        *cues,
        *quiet,
        "unmute",
        "on",
        "operate",
        "back",
        "number",
        "above",
        "below",
        "light_verb",
        "show",
        "open",
        "gone",
        "away",
    ):
        return None
    if tail:
        event = read_event(Said(tuple(part for part in tail.split("while")[0] if not part.means("anymore"))))
        is_meant = (
            stops and not (head.has("not") and head.has("stop", "remove")) and head.has(*_HEARING, "rules", "watch")
        )
        is_meant = (
            is_meant
            and head.has("stop", "remove", "anymore", "me", "want")
            and not opened(head).starts("pronoun", "article") | head.has("rules", "alerts")
            if False
            else is_meant
            and (
                head.has("rules", "alerts")
                or (head.has("stop", "anymore", "me", "want") and not opened(head).starts("pronoun", "article"))
            )
        )
        is_meant = is_meant and (not head.has("word") or head.has("rules", "alerts"))
        return RemoveRule(next(iter(event.names), head.name), _TOLD) if event and is_meant else None
    names = _names(head.without_strays if head.has("remove", "rules") else head)
    if (head.has("reminders") and (head.has("remove", "stop", "forget") != head.has("not"))) or (
        head.has("remind") and head.has("stop") and head.has("to")
    ):
        return RemoveRule(head.name, (RuleKind.NOTICE,))
    if names is None or len(names) > 1:
        return None
    is_again = head.has("again", "start", "back") or (head.has("operate") and head.has("on") and head.has("alerts"))
    if head.has("unmute") or (stops and head.has(*quiet) and head.has("stop", "anymore", "remove")):
        return None if head.has("not") and head.has("unmute", "stop") else RemoveRule(names[0], _QUIETENED)
    if (
        is_again
        and (names[0] or head.has("about"))
        and not stops
        and head.has(*_HEARING, "watch")
        and not head.has(*quiet)
        and not timing
    ):
        return RemoveRule(names[0], _QUIETENED)
    if head.has("not") and head.has("stop", "remove", "forget"):
        return None
    if head.has("rules") and (stops or head.has("forget")):
        return RemoveRule(names[0], _ANY_KIND)
    if stops and head.has("watch", "watching") and not timing:
        less = AddRule(reader.rule(RuleKind.LESS, subject=names[0]))
        return RemoveRule(names[0], _TOLD, less if not head.has("remove") else None)
    if head.has("remove", "forget", "scratch") and head.has("alerts") and not timing:
        is_an_alarm = all(part.is_word for part in head.all("alerts"))
        return RemoveRule(
            names[0], _TOLD, None if is_an_alarm else AddRule(reader.rule(RuleKind.LESS, subject=names[0]))
        )
    return None


def _less(reader: Reader, said: Said, timing: Timing) -> AddRule | RemoveRule | None:
    cues: tuple[Sense, ...] = (
        "quiet",
        "ignore",
        "mute",
        "stop",
        "not",
        "less",
        "off",
        "operate",
        "remove",
        "watch",
        "watching",
    )
    if not said.is_only(*_OF_ANY_WISH, *_HEARING, *cues, "important", "on", "closed"):
        return None
    if (
        (verb := said.find(*TELLING)) is not None
        and said[verb + 1 :].after("me", "us", "not").starts("to")
        and said[verb:].has("stop", "remove", "off")
    ):
        return None  # "tell me to stop the dryer"
    # "You never tell me about the dryer" is a complaint.
    is_told_of = opened(said).starts("i", "we", "you") and not said.has(
        "want", "stop", "could_you", "quiet", "less", "ignore", "mute"
    )
    if is_told_of and said.has(*TELLING, "alerts", "gets"):
        return None
    is_negated, is_stopped = (
        said.has("not"),
        said.has("stop", "less", "remove") or (said.has("off") and said.has("alerts")),
    )
    hearing = [part for part in said.all(*_HEARING, "watch", "watching") if not part.is_word]
    if said.has("quiet", "ignore", "mute"):
        # "Don't bother me" is one wish, and "don't ignore it" its opposite.
        is_meant = not is_negated or all(
            part.means(*TELLING, "unimportant") for part in said.all("quiet", "ignore", "mute")
        )
    else:
        is_meant = bool(hearing) and is_negated != is_stopped and not said.has("important")
        is_meant |= bool(hearing) and is_negated and said.has("less") and not said.has("stop", "remove")
    wish = _wish(reader, RuleKind.LESS, said, timing) if is_meant else None
    # "Ignore that" is said of anything.
    if wish is None or not (wish.rule.subject or hearing):
        return None
    is_loose = not hearing or all(part.means("cares") for part in hearing)
    wish = replace(wish, is_loose=is_loose and not said.has("ignore"), may_operate=not hearing and said.has("mute"))
    # Whoever asked to be warned of the freezer, and has had enough of that, still wants to hear if it fails.
    may_end_a_watch = said.has("warn", "alerts") and not (timing or wish.more or wish.group or said.has("less"))
    return RemoveRule(wish.rule.subject, _TOLD, wish) if may_end_a_watch else wish


def _priority(reader: Reader, said: Said, timing: Timing) -> AddRule | None:
    cues: tuple[Sense, ...] = ("important", "unimportant", "matters")
    if not said.has(*cues) or not said.is_only(
        *_OF_ANY_WISH, *cues, "not", "less", "cares", "operate", "watch", "tell", "above"
    ):
        return None
    if not said.has("important", "unimportant") and not said[: said.find("matters")].has("word"):
        return None
    is_lowered = said.has("not", "less") != said.has("unimportant")
    wish = _wish(
        reader,
        RuleKind.PRIORITY,
        said.without_strays if said.has("operate") or not said.has("is") else said,
        timing,
        priority=0 if is_lowered else 2,
    )
    return replace(wish, is_loose=True) if wish and wish.rule.subject else None


def _condition(reader: Reader, said: Said, timing: Timing) -> AddRule | None:
    """Read "the window only matters when the heating is on"."""
    head, *clauses = said.without(*said.all("only")).split(*(joint for joint in JOINTS if joint != "and"))
    cues: tuple[Sense, ...] = (*TELLING, "cares", "important", "matters", "alerts")
    if not (said.has("only") and head.has(*cues) and head.is_only(*_OF_ANY_WISH, *cues) and head.name):
        return None
    clauses = [each for clause in clauses for each in clause.split("and")]
    lasting, until = lasting_and_end(timing)
    # "Only when it is open for ten minutes" says no more than the ten minutes.
    clauses = [each for each in clauses if not lasting or each.has("word") or not each.has("open", "on")]
    if not (given := circumstances(clauses)) or not is_expressible(timing):
        return None
    options = [replace(each, lasting=lasting) for each in whens(timing, given)]
    if options[0] == When() or options[0].at:
        return None
    rules = [reader.rule(RuleKind.CONDITION, subject=head.name, when=each, until=until) for each in options]
    later = rules[1] if len(rules) > 1 else None
    return AddRule(rules[0], other_doings=given.other.doings if given.other else (), later=later, is_loose=True)


def _baseline(reader: Reader, said: Said) -> AddRule | None:
    if not opened(said).has("normal", "usually", "fine"):
        return None
    said, timing = reader.timed(opened(said), bare_hours=False)
    values = values_in(said)
    said = numbered_names(said, *values).without_strays
    ranging: tuple[Sense, ...] = (
        "number",
        "between",
        "through",
        "until",
        "at",
        "reaches",
        "left",
        "warmth",
        "damp",
        "in",
        "above",
        "but",
        "if",
        "when",
        "on",
        "light_verb",
        "off",
        "up",
    )
    if not said.is_only(*_OF_ANY_WISH, *ranging, "normal", "usually", "fine", "well") or not said.has_one_name:
        return None
    # "Above 60 is normal" has no upper end to learn.
    is_open_ended = any(
        said[: said.parts.index(each)][-1:].has("above")
        and not said[: said.parts.index(each)][-1:].has("filler", "reaches")
        for each in values[:1]
    )
    if not (normal := interval(values)) or not said.name or is_open_ended or (timing and not end_of(timing)):
        return None
    return AddRule(
        reader.rule(RuleKind.BASELINE, subject=said.name, normal=normal, until=end_of(timing)), is_loose=True
    )


def _role(reader: Reader, said: Said, timing: Timing) -> AddRule | None:
    """Read "that is a cupboard"."""
    cut = said.find("is_a")
    if cut is None or timing or not said.is_only("word", "pronoun", "is_a", "only", "actually", "no", "is"):
        return None
    subject, words = said[:cut], said[cut + 1 :].name
    roles: tuple[Role, ...] = hints_for(words) if len(said[cut + 1 :].all("word")) <= 2 else ()
    if not roles or not (subject.name or subject.has("pronoun") or said.parts[cut].means("pronoun")):
        return None
    return AddRule(reader.rule(RuleKind.ROLE, subject=subject.name, role=roles[0]), is_loose=True)
