"""What residents have said about what they want to hear."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, time
from enum import StrEnum, auto
from functools import cached_property
from hashlib import sha256
from math import inf
from typing import Self
from zlib import crc32

from ..finding import Finding
from ..kinds import Kind
from ..roles.role import Role
from ..roles.shape import Shape, Urgency


class RuleKind(StrEnum):
    """What a rule does."""

    MUTE = auto()
    """Never one kind of finding about one subject or, as an exception, not while `when` holds."""
    LESS = auto()
    PRIORITY = auto()
    BASELINE = auto()
    """Readings from `normal[0]` to `normal[1]` are normal."""
    WATCH = auto()
    """Tell when the subject comes to meet `trigger`, provided that `when` holds."""
    CONDITION = auto()
    """The subject matters only while `when` holds."""
    NOT_A_HAZARD = auto()
    AWAY = auto()
    GUESTS = auto()
    ROLE = auto()
    """What the subject is."""
    LIMIT = auto()
    """The subject's limit for one `shape`, in place of the learned one."""
    FINISHED = auto()
    """Tell when the subject ends a programme."""
    CARE = auto()
    """Tell when someone is at home and nothing stirs."""
    UP_BY = auto()
    """Tell when someone is at home and nobody has stirred by `when.by`."""
    NOTICE = auto()
    """Say `message` at `when.at`: once if there is a `when.on`, and else on each day that `when` allows."""


MODES = (RuleKind.AWAY, RuleKind.GUESTS)
WITHOUT_A_SUBJECT = (*MODES, RuleKind.CARE, RuleKind.UP_BY, RuleKind.NOTICE)
THAT_TELL = (RuleKind.WATCH, RuleKind.FINISHED, RuleKind.UP_BY, RuleKind.NOTICE)
EVERYONE = ""
"""The audience of a rule that is no one person's."""
ABOUT_A_WHOLE_APPLIANCE = (RuleKind.LESS, RuleKind.PRIORITY)


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """A question about an entity's state. One field is set or, for "outside of", both limits."""

    active: bool | None = None
    """Open, on, unlocked, home, rung."""
    above: float | None = None
    below: float | None = None
    states: tuple[str, ...] = ()
    """It is in one of these, as Home Assistant spells them. `unavailable` may be among them."""
    is_not: bool = False
    """It is in none of `states`."""
    attribute: str | None = None
    """The question is about this attribute, and not the state."""

    @property
    def is_numeric(self) -> bool:
        return self.above is not None or self.below is not None

    @property
    def is_literal(self) -> bool:
        """Tell whether it goes by just what is reported, and not by the runs and readings that are believed."""
        return bool(self.states or self.attribute)

    def restated(self, convert: Callable[[float], float], *, is_inverse: bool) -> Self:
        """Return it in another unit. Many kWh for 100 km are few miles for a kWh, so the sides may swap."""
        above, below = (None if limit is None else convert(limit) for limit in (self.above, self.below))
        return replace(self, above=below, below=above) if is_inverse else replace(self, above=above, below=below)


@dataclass(frozen=True, slots=True, kw_only=True)
class When:
    """Circumstances, all of which must hold."""

    other: str | None = None
    other_is: Check | None = None
    after: time | None = None
    """With no `before`, until 06:00 if this is an evening hour, else until midnight."""
    before: time | None = None
    someone_home: bool | None = None
    lasting: float | None = None
    """Seconds for which the subject must have been that way."""
    is_standing: bool = False
    """A state counts however long ago it began: "is open after 22:00", as against "opens after 22:00"."""
    at: time | None = None
    """The subject is looked at just then."""
    by: time | None = None
    """It is told if the trigger has not been met by then, since `after` or else since midnight."""
    weekdays: tuple[int, ...] = ()
    """Monday is 0, and none is every day. Hours that pass midnight belong to the day on which they begin."""
    day_of_month: int | None = None
    on: date | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Among:
    """Any of a kind, an area or a label. An entity is one of them if it fits each list that is not empty."""

    domains: tuple[str, ...] = ()
    device_classes: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()
    """Ids, as are the labels."""
    labels: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """One lasting wish. The modes and care have no subject."""

    kind: RuleKind
    subject: str = ""
    created: float
    until: float | None = None
    finding: Kind | None = None
    priority: int | None = None
    normal: tuple[float, float] | None = None
    trigger: Check | None = None
    when: When | None = None
    device_class: str | None = None
    """What the sensor was when it was marked "Not a hazard". The mark ends when it becomes anything else."""
    author_id: str | None = None
    """The user who made it. A satellite's or an automation's is nobody's."""
    author: str | None = None
    role: Role | None = None
    shape: Shape | None = None
    limit: float | None = None
    """In seconds, in litres or in the subject's unit, as the shape has it."""
    wakes: bool = False
    """A watch that was taught with "wake me"."""
    keeps_sound: bool = False
    """A watch from before there were quiet hours. It sounds in them, as it always has."""
    tells: tuple[str, ...] | None = None
    """The users who asked to be told. Empty is everyone, and so is None, which means that nobody has said."""
    among: Among | None = None
    """It is one of several alike, a watch for each member. With no subject, it has yet to be shared out among them."""
    message: str | None = None
    """The resident's own wording."""
    urgency: Urgency | None = None
    """The resident's own choice."""
    quote: str | None = None
    """The notification or the error that was muted, by which a resident knows a subject that is no entity."""

    @property
    def id(self) -> str:
        """Name it so that a newer rule on the same matter, for the same people, takes its place."""
        return ":".join(part for part in (self.kind.value, self._matter, self.audience, self.subject) if part)

    @property
    def _matter(self) -> str | None:
        if self.trigger:
            return _matter_of(self.trigger, self.when, self.among)
        if self.kind is RuleKind.UP_BY and self.when:  # another hour on the same days is a correction
            return _matter_of(Check(), replace(self.when, after=None, by=None), None)
        if self.kind is RuleKind.NOTICE:
            text = f"{_described(Check(), self.when, None)}{self.message}"
            return sha256(text.encode(errors="replace")).hexdigest()[:16]
        if self.kind is RuleKind.MUTE and self.when:
            return f"{self.finding}_{_matter_of(Check(), self.when, None)}"
        return self.finding or self.shape

    @property
    def group_id(self) -> str:
        """Name what the watches of one group's members have in common."""
        return replace(self, subject="").id

    @property
    def unsigned(self) -> Self:
        """Return what it says, whoever made it, when and for whom."""
        unmade = replace(self, created=0, device_class=None, quote=None)
        return replace(unmade, author_id=None, author=None, keeps_sound=False, tells=None)

    @property
    def owner_id(self) -> str | None:
        """Return the user whose it is. One that an admin has imported is still theirs whom it tells."""
        return self.tells[0] if self.tells else self.author_id

    @property
    def audience(self) -> str:
        return ",".join(self.tells) if self.tells else EVERYONE

    @property
    def entities(self) -> list[str]:
        return [name for name in (self.subject, self.when and self.when.other) if isinstance(name, str) and name]

    def says_the_same(self, other: "Rule") -> bool:
        """Compare them, whoever made each, when and for whom."""
        return self.unsigned == other.unsigned

    def silences(self, asked: "Rule") -> bool:
        """Tell whether it overrules a wish to be told. The later word holds, and one's mute is not another's."""
        if asked.kind not in (RuleKind.WATCH, RuleKind.FINISHED) or self.created < asked.created:
            return False
        if self.kind is RuleKind.LESS:
            return asked.kind is RuleKind.WATCH
        is_its_mute = self.finding is (Kind.TAUGHT if asked.kind is RuleKind.WATCH else Kind.FINISHED)
        return is_its_mute and self.when is None and (not asked.tells or self.author_id in (None, asked.owner_id))

    def renamed(self, old: str, new: str) -> Self:
        when = replace(self.when, other=new) if self.when and self.when.other == old else self.when
        return replace(self, subject=new if self.subject == old else self.subject, when=when)


def _matter_of(trigger: Check, when: When | None, among: Among | None) -> str:
    return f"{crc32(_described(trigger, when, among).encode(errors='replace')):08x}"


def _described(trigger: Check, when: When | None, among: Among | None) -> str:
    """Write what tells one watch from another on the same entity.

    Databases and users' automations hold hashes of it, so it is fixed to the character. A new field is added at its
    end, and only where it is set.
    """
    circumstances = None
    if when:
        other, check = when.other and f"'{when.other}'", when.other_is
        other_is = check and f"Check(active={check.active}, above={_number(check.above)}, below={_number(check.below)})"
        circumstances = (
            f"When(other={other}, other_is={other_is}, after={_time(when.after)}, before={_time(when.before)}, "
            f"someone_home={when.someone_home}, lasting={_number(when.lasting)})"
        )
    text = f"({trigger.active}, {trigger.above is None}, {trigger.below is None}, {circumstances})"
    later = _asked(trigger, "")
    if when:
        later |= _asked(when.other_is, "other_") if when.other_is else {}
        later |= {
            "standing": when.is_standing,
            "at": _time(when.at),
            "by": _time(when.by),
            "weekdays": ",".join(map(str, sorted(when.weekdays))),
            "day": when.day_of_month,
            "on": when.on,
        }
    if among:
        lists = (among.domains, among.device_classes, among.areas, among.labels)
        later["among"] = "/".join(",".join(sorted(each)) for each in lists)
    return text + "".join(f"|{name}={value}" for name, value in later.items() if value)


def _asked(check: Check, of: str) -> dict[str, object]:
    return {f"{of}{'not' if check.is_not else 'is'}": ",".join(sorted(check.states)), f"{of}attribute": check.attribute}


def _number(value: float | None) -> float | None:
    return None if value is None else float(value)


def _time(at: time | None) -> str | None:
    return f"datetime.time({at.hour}, {at.minute}{f', {at.second}' if at.second else ''})" if at else None


class Rules:
    """The rules in force, by subject."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._by_subject: dict[str, list[Rule]] = {}
        self.next_expiry = inf
        self.entities: set[str] = set()
        self.timed: list[Rule] = []
        """Those with an `at` or a `by`."""
        self.attributes: dict[str, frozenset[str]] = {}
        """By entity, those that some rule asks about."""
        for rule in rules:
            self.entities.update(rule.entities)
            self._note_questions(rule)
            self._by_subject.setdefault(rule.subject, []).append(rule)
            self.next_expiry = min(self.next_expiry, rule.until or inf)
        self.has_finished = any(self.find(RuleKind.FINISHED, subject) for subject in self._by_subject)
        self.away = self.find(RuleKind.AWAY)
        self.guests = self.find(RuleKind.GUESTS)

    def _note_questions(self, rule: Rule) -> None:
        when = rule.when
        if when and (when.at or when.by):
            self.timed.append(rule)
        for entity_id, check in ((rule.subject, rule.trigger), (when and when.other, when and when.other_is)):
            if entity_id and check and check.attribute:
                self.attributes[entity_id] = self.attributes.get(entity_id, frozenset()) | {check.attribute}

    @cached_property
    def groups(self) -> dict[str, list[Rule]]:
        """Return the members' watches, by group."""
        groups: dict[str, list[Rule]] = {}
        for rule in (rule for rules in self._by_subject.values() for rule in rules if rule.among):
            groups.setdefault(rule.group_id, []).append(rule)
        return groups

    def about(self, subject: str) -> list[Rule]:
        return self._by_subject.get(subject, [])

    def find(self, kind: RuleKind, subject: str = "") -> Rule | None:
        return next((rule for rule in self.about(subject) if rule.kind is kind), None)

    def priority(self, subject: str) -> int | None:
        rule = self.find(RuleKind.PRIORITY, subject)
        return rule.priority if rule else None

    def limit(self, subject: str, shape: Shape) -> float | None:
        return next((rule.limit for rule in self.about(subject) if rule.shape is shape), None)

    def mutes_of(self, finding: Finding) -> list[Rule]:
        return [r for r in self.about(finding.subject) if r.kind is RuleKind.MUTE and r.finding is finding.kind]

    def against(self, asked: Rule, subject: str) -> Rule | None:
        """Return the rule that silences a wish to be told of a subject, a mute before any other."""
        against = (rule for rule in self.about(subject) if rule.silences(asked))
        return min(against, key=lambda rule: rule.kind is RuleKind.LESS, default=None)
