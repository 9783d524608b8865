"""Sentences that make or remove a rule."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from ...core.clock import DAY
from ...core.rules.rule import MODES, Check, Rule, RuleKind, When
from .amounts import Quantity, amount, interval
from .commands import AddRule, Inexpressible, RemoveRule
from .grammar import Grammar, Parse
from .phrase import Phrase
from .scope import Scope, take_scope

# More words than this are a remark that happens to fit a template.
_LONGEST_NAME = 7
_DASHES = ("-", "\u2212", "\u2013")
_PRIORITIES = {"important": 2, "unimportant": 0}
_REMOVALS = {
    "resume": (RuleKind.LESS, RuleKind.MUTE),
    "unwatch": (RuleKind.WATCH,),
    "remove": tuple(kind for kind in RuleKind if kind not in MODES),
    "guests_left": (RuleKind.GUESTS,),
    "back": (RuleKind.AWAY,),
}


@dataclass(frozen=True, slots=True)
class _Event:
    name: str
    check: Check
    is_change: bool
    """It was worded as something that happens ("opens"), not as how things stand ("is open")."""


def name_in(grammar: Grammar, phrase: Phrase) -> str | None:
    """Give a name without its article, nothing for "it", and None for words that are no name."""
    if grammar.which(phrase, "pronouns"):
        return ""
    name = phrase.after(grammar.words["articles"])
    words = [Phrase.of(word).key for word in name.text.split()]
    if not 0 < len(words) <= _LONGEST_NAME or any(word in grammar.words["not_in_names"] for word in words):
        return None
    return None if re.search(r"[,.;!?]\s", name.text) else name.text


class RuleReader:
    """Reads sentences in one language at one moment."""

    def __init__(self, grammar: Grammar, now: datetime) -> None:
        self._grammar = grammar
        self._now = now

    def removal(self, phrase: Phrase) -> RemoveRule | None:
        for reading in self._grammar.read("removal", phrase):
            kinds = _REMOVALS[reading.intent]
            if not reading.slots:
                return RemoveRule(None, kinds)
            if "event" in reading.slots:
                if event := self._event(take_scope(self._grammar, reading.slots["event"], self._now)[0]):
                    return RemoveRule(event.name, kinds)
            elif (name := name_in(self._grammar, reading.slots["name"])) is not None:
                return RemoveRule(name, kinds)
        return None

    def addition(self, phrase: Phrase) -> AddRule | Inexpressible | None:
        rest, scope = take_scope(self._grammar, phrase, self._now)
        # "Between 18 and 22" reads as hours too, so the sentence is also tried whole.
        tries = [(rest, scope), (phrase, Scope())] if len(rest) < len(phrase) else [(phrase, scope)]
        is_request = False
        for words, clauses in tries:
            for reading in self._grammar.read("rule", words):
                is_request |= reading.intent == "alert"
                if rule := self._rule(reading, clauses):
                    if rule.when and rule.kind not in (RuleKind.WATCH, RuleKind.CONDITION):
                        # Dropping "at night" would silence more than was asked.
                        return Inexpressible(phrase.verbatim) if rule.kind is RuleKind.LESS else None
                    return AddRule(self._addressed(rule, words, reading) if rule.kind is RuleKind.WATCH else rule)
        return Inexpressible(phrase.verbatim) if is_request else None

    def _rule(self, reading: Parse, scope: Scope) -> Rule | None:
        intent, slots, now = reading.intent, reading.slots, self._now.timestamp()
        when, until = scope.when, scope.until
        if scope.span and intent in ("alert", "tell", "ask", "condition") and (scope.span < DAY or until):
            when = replace(when, lasting=scope.span)
        elif scope.span:
            until = now + scope.span
        rule = Rule(kind=RuleKind.LESS, created=now, until=until, when=None if when == When() else when)
        if intent in ("away", "guests"):
            return replace(rule, kind=RuleKind(intent))
        if intent in ("alert", "tell", "ask"):
            return self._watch(reading, rule)
        name = name_in(self._grammar, slots["name"])
        # "Ignore that" and "that is important" are said of anything.
        if name is None or (not name and intent != "less"):
            return None
        rule = replace(rule, subject=name)
        match intent:
            case "less" | "ignore":
                return rule
            case "important" | "unimportant":
                return replace(rule, kind=RuleKind.PRIORITY, priority=_PRIORITIES[intent])
            case "baseline" if normal := interval(self._grammar, slots["value"]):
                return replace(rule, kind=RuleKind.BASELINE, normal=normal)
            case "condition" if (bounded := self._provided(rule, slots.get("state"))) and bounded.when:
                return replace(bounded, kind=RuleKind.CONDITION)
        return None

    def _watch(self, reading: Parse, rule: Rule) -> Rule | None:
        if not (event := self._event(reading.slots["event"])):
            return None
        # "Tell me if the door is locked" asks about now, unless something else in it looks ahead.
        if reading.intent == "ask" and not (event.is_change or rule.when or rule.until):
            return None
        watch = replace(rule, kind=RuleKind.WATCH, subject=event.name, trigger=event.check)
        return self._provided(watch, reading.slots.get("state"))

    def _addressed(self, watch: Rule, phrase: Phrase, reading: Parse) -> Rule:
        """Read "wake" and "us" from the words that ask, and not from a name such as "family room"."""
        in_slots = {id(token) for slot in reading.slots.values() for token in slot.tokens}
        asking, words = {token.key for token in phrase.tokens if id(token) not in in_slots}, self._grammar.words
        is_for_all = not asking.isdisjoint(words["us"])
        return replace(watch, wakes=not asking.isdisjoint(words["wake"]), tells=() if is_for_all else None)

    def _provided(self, rule: Rule, state: Phrase | None) -> Rule | None:
        """Add "when the heating is on", if there is such a clause. One that cannot be read spoils the rule."""
        if state is None:
            return rule
        if not (other := self._event(state)):
            return None
        if not other.name:
            # "Only matters when it is open for ten minutes" says no more than the ten minutes.
            return rule if other.check.active and rule.when and rule.when.lasting else None
        return replace(rule, when=replace(rule.when or When(), other=other.name, other_is=other.check))

    def _event(self, phrase: Phrase) -> _Event | None:
        for reading in self._grammar.read("event", phrase):
            name = name_in(self._grammar, reading.slots["name"])
            if name is not None and (check := self._check(reading)):
                return _Event(name, check, not reading.intent.startswith("is_"))
        return None

    def _check(self, reading: Parse) -> Check | None:
        shape, slots = reading.intent.removeprefix("is_"), reading.slots
        if shape in ("active", "inactive"):
            return Check(active=shape == "active")
        if shape == "outside":
            limits = interval(self._grammar, slots["value"])
            return Check(below=limits[0], above=limits[1]) if limits and limits[0] < limits[1] else None
        said = {slot: found for slot in slots if (found := amount(self._grammar, slots[slot])) is not None}
        if "value" not in said or ("limit" in slots and "limit" not in said):
            return None
        unit, values = said["value"].unit or said.get("limit", said["value"]).unit, {}
        for slot, found in said.items():
            # Before a limit, a dash that stands apart can only be its sign: "above - 12".
            is_negative = slots[slot].tokens[0].before.strip() in _DASHES
            values[slot] = Quantity(-abs(found) if is_negative else found, found.unit or unit)
        if shape == "above":
            return Check(above=values["value"], below=values.get("limit"))
        return Check(below=values["value"], above=values.get("limit"))
