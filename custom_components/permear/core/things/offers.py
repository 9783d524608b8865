"""Where the two rules that are off until someone wants them would fit."""

from collections.abc import Iterator

from ..entity import Signal
from ..roles.role import Role
from ..rules.rule import Rule, RuleKind
from ..watching.house import House
from ..watching.track import Track

# Care fits someone who has been at home, alone, on this many of the days watched.
_FEWEST_DAYS, _MOST_DAYS_OUT = 14, 0.3


def offers(house: House) -> Iterator[Rule]:
    """Yield the rules that would fit, and are not in force."""
    for entity_id, track in house.tracks.items():
        is_a_washer = track.load and track.role is Role.WASHER and track.identity.is_sure
        if (
            is_a_washer
            and track.habits.runs
            and track.habits.runs.rhythm.days_used
            and not finished_rules(track, house)
        ):
            yield Rule(kind=RuleKind.FINISHED, subject=entity_id, created=0)
    if _may_want_care(house) and not house.rules.find(RuleKind.CARE):
        yield Rule(kind=RuleKind.CARE, created=0)


def _may_want_care(house: House) -> bool:
    """Tell someone who lives alone and is mostly in, in a home with the sensors to show that they are about."""
    days = house.life.nights
    sensors = sum(t.signal is Signal.MOTION and not t.usual.is_restless for t in house.tracks.values())
    is_mostly_in = house.empty_days.days_seen <= _MOST_DAYS_OUT * days
    return len(house.residents) == 1 and days >= _FEWEST_DAYS and is_mostly_in and sensors >= 2


def finished_rules(track: Track, house: House) -> list[Rule]:
    """Return the rules that ask for the end of its programmes. One on a plug's relay means its load."""
    if not house.rules.has_finished:
        return []
    parts = house.parts_of(track)
    if track.domain == "switch" and any(part.load for part in parts):
        return []
    relays = [part for part in parts if track.load and part.domain == "switch"]
    about = (rule for each in (track, *relays) for rule in house.rules.about(each.entity.entity_id))
    return [rule for rule in about if rule.kind is RuleKind.FINISHED]
