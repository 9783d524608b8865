"""The engine's part of Systems: the suggestions' life cycle, engagement, and the weekly summary."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...clock import DAY
from ...sequences.habit_pairs import Fate, PairGroup, Suggestion
from ...things.offers import offers
from ...watching.house import House
from ..message import Channel, Message, Summary
from ..state import State

MOST_OPEN = 3
_RETIRES_AFTER, _MAY_RETURN_AFTER = 14 * DAY, 180 * DAY
_MOST_KEPT = 300
_RECOVERS_AFTER = 30 * DAY
# Residents answer about one alert in eight, so a few unanswered ones mean nothing.
_FEWEST_IGNORED = 6
_FEWEST_ANSWERED_ELSEWHERE = 2
# How likely so long a run of silence may be, at the rate that the home's other alerts are answered.
_CHANCE = 0.25


class Systems:
    """Driven from outside, since finding pairs is slow and checking YAML needs Home Assistant."""

    def __init__(self, state: State, house: House) -> None:
        self._state = state
        self._house = house
        self._suggestions = state.suggestions

    @property
    def open(self) -> list[Suggestion]:
        return [suggestion for suggestion in self._suggestions.values() if suggestion.fate is Fate.OPEN]

    def age(self) -> None:
        """Retire what nobody answered, and let lowered priorities recover."""
        clock, lowered = self._house.clock, self._state.overall.lowered
        for key, suggestion in list(self._suggestions.items()):
            age = clock.elapsed(suggestion.made)
            if suggestion.fate is Fate.OPEN and age >= _RETIRES_AFTER - DAY / 2:
                self._suggestions.put(key, replace(suggestion, fate=Fate.RETIRED, yaml=None))
            elif suggestion.fate is Fate.RETIRED and age >= _MAY_RETURN_AFTER:
                self._suggestions.drop(key)
        for entity_id, since in list(lowered.items()):
            if clock.elapsed(since) >= _RECOVERS_AFTER:
                del lowered[entity_id]

    def candidates(self, groups: list[PairGroup]) -> Iterator[Suggestion]:
        """Yield the pairs of each habit that was never suggested until one is, for as long as there is room."""
        tracks, now = self._house.tracks, self._house.clock.now
        for group in groups:
            for pair in group.pairs:
                if len(self.open) >= MOST_OPEN or len(self._suggestions) >= _MOST_KEPT:
                    return
                if any(map(group.is_settled_by, self._suggestions.values())):
                    break
                if pair.trigger in tracks and pair.action in tracks:
                    yield Suggestion(pair, tracks[pair.trigger].entity, tracks[pair.action].entity, now)

    def suggest(self, suggestion: Suggestion) -> None:
        self._suggestions.put(suggestion.pair.id, suggestion)
        self._summary.suggestions.append(suggestion)

    def offer_rules(self) -> None:
        """Have the summary name each rule that would fit, once ever."""
        offered, tracks = self._state.overall.offered, self._house.tracks
        for rule in [rule for rule in offers(self._house) if rule.id not in offered][:MOST_OPEN]:
            if len(offered) < _MOST_KEPT:
                offered.add(rule.id)
                entity = tracks[rule.subject].entity if rule.subject else None
                self._summary.offers.append((rule.kind, entity.appliance or entity.name if entity else ""))

    def refuse(self, pair_id: str) -> bool:
        """Keep a suggestion away until it is restored. That mutes nothing else about its entities."""
        if suggestion := self._suggestions.get(pair_id):
            self._suggestions.put(pair_id, replace(suggestion, fate=Fate.REFUSED, yaml=None))
        return suggestion is not None

    def restore(self, suggestion: Suggestion, yaml: str) -> None:
        """Open one that was refused or has retired, for as long as a new one."""
        restored = replace(suggestion, fate=Fate.OPEN, yaml=yaml, made=self._house.clock.now)
        self._suggestions.put(suggestion.pair.id, restored)

    def mark_refusals(self, pair_id: str) -> list[Message]:
        """Have the summaries that offered a suggestion say which are refused now, and return those that changed."""
        refused = {key for key, suggestion in self._suggestions.items() if suggestion.fate is Fate.REFUSED}
        changed = []
        for message in self._state.messages.values():
            if not (summary := message.summary) or all(each.pair.id != pair_id for each in summary.suggestions):
                continue
            numbers = [number for number, each in enumerate(summary.suggestions, 1) if each.pair.id in refused]
            said = range(1, len(summary.suggestions) + 1) if message.feedback else summary.refused
            if numbers != sorted(said):
                summary.refused, message.feedback = numbers, None
                changed.append(message)
        return changed

    def learn_from_engagement(self) -> None:
        house, overall = self._house, self._state.overall
        counted = [
            message
            for message in self._state.messages.values()
            if message.channel is Channel.ALERT
            and message.delivered is not None
            and message.findings[0].is_entity
            and not message.findings[0].kind.description.is_always_told
            and not message.findings[0].is_entry  # nobody need answer a door at night for it to matter
            and not message.is_spent
            and (message.answered or not message.asks)
        ]
        for entity_id in ignored((message.findings[0].subject, message.answered) for message in counted):
            alerts = [message for message in counted if message.findings[0].subject == entity_id]
            if (
                entity_id in house.tracks
                and any(message.decisions[0].score.priority for message in alerts)  # or there is no step to lose
                and house.rules.priority(entity_id) is None
                and entity_id not in overall.lowered
            ):
                overall.lowered[entity_id] = house.clock.now
                self._summary.lowered.append(house.tracks[entity_id].entity.name)
                for message in alerts:
                    message.is_spent = True
                    self._state.messages.dirty.add(str(message.id))

    @property
    def _summary(self) -> Summary:
        overall = self._state.overall
        overall.summary = overall.summary or Summary()
        return overall.summary


def ignored(alerts: Iterable[tuple[str, bool]]) -> list[str]:
    """Return the entities that are ignored again and again where others are not. Each alert says if it was answered."""
    sent, answered = Counter[str](), Counter[str]()
    for entity_id, was_answered in alerts:
        sent[entity_id] += 1
        answered[entity_id] += was_answered
    if answered.total() < _FEWEST_ANSWERED_ELSEWHERE:
        return []
    unanswered = {name: n for name, n in sent.items() if not answered[name] and n >= _FEWEST_IGNORED}
    return [name for name, n in unanswered.items() if (1 - answered.total() / (sent.total() - n)) ** n <= _CHANCE]
