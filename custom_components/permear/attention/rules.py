"""What residents have said about what they want to hear."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from math import inf
from typing import Self

from .finding import Finding, Kind


class RuleKind(StrEnum):
    """What a rule does."""

    MUTE = auto()
    """Never one kind of finding about one subject."""
    LESS = auto()
    PRIORITY = auto()
    NOT_A_HAZARD = auto()
    AWAY = auto()
    GUESTS = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """One standing wish. The modes, away and guests, have no subject."""

    kind: RuleKind
    subject: str = ""
    created: float
    until: float | None = None
    finding: Kind | None = None
    priority: int | None = None
    guessed: bool = False
    """PERMEAR made it from the history at set-up; no resident did."""

    @property
    def id(self) -> str:
        """Name it so that a newer rule on the same matter takes its place."""
        return ":".join(part for part in (self.kind, self.finding, self.subject) if part)

    def renamed(self, old: str, new: str) -> Self:
        return replace(self, subject=new) if self.subject == old else self


class Rules:
    """The rules in force, by subject."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._by_subject: dict[str, list[Rule]] = {}
        self.next_expiry = inf
        for rule in rules:
            self._by_subject.setdefault(rule.subject, []).append(rule)
            self.next_expiry = min(self.next_expiry, rule.until or inf)
        self.away = self.find(RuleKind.AWAY)
        self.guests = self.find(RuleKind.GUESTS)

    def about(self, subject: str) -> list[Rule]:
        return self._by_subject.get(subject, [])

    def find(self, kind: RuleKind, subject: str = "") -> Rule | None:
        return next((rule for rule in self.about(subject) if rule.kind is kind), None)

    def priority(self, subject: str) -> int | None:
        rule = self.find(RuleKind.PRIORITY, subject)
        return rule.priority if rule else None

    def mutes(self, finding: Finding) -> bool:
        return any(rule.kind is RuleKind.MUTE and rule.finding is finding.kind for rule in self.about(finding.subject))
