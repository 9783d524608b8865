"""Wishes about one thing: to hear less or more of it, when it matters, what is normal for it, and what it is."""

from dataclasses import replace

from ....core.rules.rule import RuleKind, When
from ....language.hints import hints_for
from ..commands import AddRule, Command, Inexpressible, RemoveRule
from ..events import group_in, names_in
from ..parts import Said
from ..senses import QUIETING, TELLING, Senses
from ..timing import Timing
from ..values import interval, unnaming, values_in, with_numbered_names
from .circumstances import JOINTS, end_of, is_expressible, provided_by, whens
from .reader import Reader, is_a_question, is_hedged, opened

TOLD = (RuleKind.WATCH, RuleKind.FINISHED)
HEARING: Senses = (*TELLING, "alerts", "cares")
OF_ANY_WISH: Senses = (
    "word", "pronoun", "that", "any", "all", "every", "i", "me", "we", "us", "you", "want", "could_you", "would_you",
    "is", "is_a", "gets", "now", "and", "actually", "anymore", "again", "no", "yes", "urgently", "operate",
)  # fmt: skip
_LONGEST_NAME = 7
_STOPPING: Senses = ("stop", "less", "remove")
_OF_LESS: Senses = (*HEARING, *QUIETING, *_STOPPING, "not", "off", "watch", "watching")
_RANKING: Senses = ("important", "unimportant", "matters")
_OF_A_CONDITION: Senses = (*HEARING, "important", "matters")
_USUAL: Senses = ("normal", "usually", "fine")
_OF_A_BASELINE: Senses = (
    *_USUAL, "well", "number", "between", "until", "reaches", "left", "light_verb", "on", "warmth", "damp", "but", "if",
    "when", "what", "home", "status",
)  # fmt: skip


def read_wish(reader: Reader, said: Said) -> Command | None:
    """Read one. A question, or what somebody once said, is none."""
    if is_a_question(said) or is_hedged(said):
        return None
    rest, timing = reader.timed(said)
    rest = with_numbered_names(rest)
    if wish := _baseline(reader, opened(said)) or _condition(reader, rest, timing):
        return wish
    if not rest.has_one_name:
        return None
    if less := _less(reader, rest, timing):
        # Dropping "at night" would silence more than was asked.
        return less if timing.is_only_an_end else Inexpressible()
    return (_priority(reader, rest, timing) or _role(reader, rest, timing)) if timing.is_only_an_end else None


def things_in(said: Said) -> tuple[str, ...]:
    """Return the names, or one that is empty for "it"."""
    words = said.all("word")
    if len(words) > 1 and words.ends("alerts"):  # "the freezer alarm"
        said = said.without(words[-1:])
    return () if len(words) > _LONGEST_NAME else names_in(said) or (("",) if said.has("pronoun") else ())


def _wish(reader: Reader, kind: RuleKind, said: Said, timing: Timing, priority: int | None = None) -> AddRule | None:
    if not (names := things_in(said)):
        return None
    rule = reader.rule(kind, subject=names[0], until=timing.end_of_a_wish(), priority=priority)
    group = group_in(said) if len(names) == 1 else None
    return AddRule(rule, more=names[1:], group=group if group and group.kind else None)


def _less(reader: Reader, said: Said, timing: Timing) -> AddRule | RemoveRule | None:
    hearing = said.all(*HEARING, "watch", "watching").but("word")
    if not said.is_only(*OF_ANY_WISH, *_OF_LESS) or not _asks_for_quiet(said, hearing):
        return None
    wish = _wish(reader, RuleKind.LESS, said, timing)
    if wish is None or not (wish.rule.subject or hearing):  # "ignore that" is said of anything
        return None
    is_loose = not hearing.but("cares") and not said.has("ignore")
    wish = replace(wish, is_loose=is_loose, may_operate=not hearing and said.has("mute"))
    # Whoever asked to be warned of the freezer, and has had enough of that, still wants to hear if it fails.
    may_end_a_watch = said.has("warn", "alerts") and not (timing or wish.more or wish.group or said.has("less"))
    return RemoveRule(wish.rule.subject, TOLD, wish) if may_end_a_watch else wish


def _asks_for_quiet(said: Said, hearing: Said) -> bool:
    """Two negations cancel: "don't stop telling me" and "don't ignore it" ask for no quiet."""
    after_the_verb = said.cut(*TELLING)[1][1:].after("me", "us", "not")
    if after_the_verb.starts("to") and after_the_verb.has("stop", "remove", "off"):  # "tell me to stop the dryer"
        return False
    if quieting := said.all(*QUIETING):
        return not said.has("not") or not quieting.but(*TELLING, "unimportant")  # but "don't bother me" does
    if not hearing or is_a_complaint(said):
        return False
    if said.has("not"):
        return not said.has("stop", "remove", "off")
    return said.has(*_STOPPING) or (said.has("off") and said.has("alerts"))


def is_a_complaint(said: Said) -> bool:
    """Tell "you never tell me" and "I get no alerts" from "you need not tell me"."""
    has_a_subject = opened(said).starts("i", "we", "you") and said.has(*TELLING, "alerts", "gets")
    return has_a_subject and not said.has("want", "could_you", *_STOPPING)


def _priority(reader: Reader, said: Said, timing: Timing) -> AddRule | None:
    is_said_of_it = said.has("important", "unimportant") or (said.has("matters") and said.cut("matters")[0].has("word"))
    if not is_said_of_it or not said.is_only(*OF_ANY_WISH, *_RANKING, "not", "less", "cares", "watch", "tell"):
        return None
    is_lowered = said.has("not", "less") != said.has("unimportant")
    # In "health is the most important thing", the strange word is the subject.
    named = said.without_strays if said.has("operate") or not said.has("is") else said
    wish = _wish(reader, RuleKind.PRIORITY, named, timing, 0 if is_lowered else 2)
    return replace(wish, is_loose=True) if wish and wish.rule.subject else None


def _condition(reader: Reader, said: Said, timing: Timing) -> AddRule | None:
    """Read "the window only matters when the heating is on"."""
    head, rest = said.but("only").cut(*(joint for joint in JOINTS if joint != "and"))
    if not (
        said.has("only") and head.name and head.has(*_OF_A_CONDITION) and head.is_only(*OF_ANY_WISH, *_OF_A_CONDITION)
    ):
        return None
    # "Only when it is open for ten minutes" says no more than the ten minutes.
    clauses = [
        each
        for each in rest.split(*JOINTS)
        if not (timing.lengths and each.is_only(*JOINTS, "pronoun", "is", "open", "on"))
    ]
    if not (provided := provided_by(clauses)) or not is_expressible(timing):
        return None
    options = whens(timing, provided)
    if options[0] == When() or options[0].at:
        return None
    rules = [reader.rule(RuleKind.CONDITION, subject=head.name, when=each, until=end_of(timing)) for each in options]
    return replace(AddRule.of(rules), other_doings=provided.doings, is_loose=True)


def _baseline(reader: Reader, said: Said) -> AddRule | None:
    asks_something = any(clause.has_question_mark for clause in said.clauses) or said.starts("what")
    if not said.has(*_USUAL) or asks_something:
        return None
    said, timing = reader.timed(said, bare_hours=False)
    values = values_in(said)
    said = with_numbered_names(said, values).without_strays
    said = said.without(unnaming(said))
    if not (normal := interval(values)) or not said.has_one_name or not timing.is_only_an_end:
        return None
    if not said.name and not said.has("normal"):  # "20 is fine" is said of anything
        return None
    # "Over 60 is normal" has no upper end to learn.
    if not said.is_only(*OF_ANY_WISH, *_OF_A_BASELINE) or said.up_to(values.parts[0]).ends("above"):
        return None
    rule = reader.rule(RuleKind.BASELINE, subject=said.name, normal=normal, until=timing.end_of_a_wish())
    return AddRule(rule, is_loose=True)


def _role(reader: Reader, said: Said, timing: Timing) -> AddRule | None:
    """Read "that is a cupboard"."""
    subject, rest = said.cut("is_a")
    if (
        timing
        or not said.is_only("word", "pronoun", "is", "is_a", "only", "actually", "no")
        or len(rest.all("word")) > 2
    ):
        return None
    roles = hints_for(rest.name)
    if not roles or not (subject.name or said.has("pronoun") or len(rest.parts[0].phrase) > 1):
        return None
    return AddRule(reader.rule(RuleKind.ROLE, subject=subject.name, role=roles[0]), is_loose=True)
