"""Answers to a question of PERMEAR's own."""

from dataclasses import dataclass
from datetime import time

from ..parts import Said
from ..timing import Timing, within
from .reader import Reader


@dataclass(frozen=True, slots=True)
class Pick:
    """An answer may be several of these: "2" is the second choice, and two o'clock."""

    is_yes: bool = False
    is_no: bool = False
    is_all: bool = False
    is_negative: bool = False
    """It is "minus", or a number below zero."""
    place: int | None = None
    timing: Timing | None = None

    def fits(self, hour: time) -> bool:
        """Tell whether it names this time, or its half of the day."""
        if self.timing is None:
            return False
        if said := next(iter(self.timing.clocks), None):
            return hour in self.timing.readings(said)
        both = (hour.replace(hour=hour.hour % 12), hour.replace(hour=hour.hour % 12 + 12))
        return within(both, self.timing.day_part) == (hour,)


def read_pick(reader: Reader, said: Said) -> Pick | None:
    """Read one."""
    if said.has("no", "never_mind") and said.is_only("no", "never_mind", "not", "pronoun"):
        return Pick(is_no=True)
    if said.has("all") and said.is_only("all", "yes", "pronoun", "any"):
        return Pick(is_all=True)
    is_negative = said.has("minus") or any((part.amount or 0) < 0 for part in said)
    if is_negative and said.is_only("minus", "number", "yes"):
        return Pick(is_negative=True)
    if said.has("yes") and said.is_only("yes", "pronoun", "nod", "fine", "forget"):
        return Pick(is_yes=True)
    words = reader.words
    bare = said.after("article", "opener").before("please", "thanks").phrase
    bare = bare.after(words.words["number_mark"]) or bare
    key = bare[:1].key if not bare[1:].after(words.words["number_mark"]) else ""
    place = int(key) if key.isdecimal() else words.ordinals.get(key) or words.cardinals.get(key)
    rest, timing = reader.timed(said)
    timing.marks |= {"morning"} if rest.has("am") else {"afternoon"} if rest.has("pm") else set()
    if bare_hour := rest.first("clock"):
        timing.clocks["at"] = bare_hour.times
    is_a_time = rest.is_only("clock", "am", "pm") and bool(timing.clocks or timing.day_part)
    return Pick(place=place, timing=timing if is_a_time else None) if place or is_a_time else None
