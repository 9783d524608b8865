"""Counting the calls to a model against a cap for the day."""

from dataclasses import dataclass


@dataclass(slots=True)
class DailyCount:
    """It is stored with the engine's state, so that neither a reload nor a restart begins the day anew."""

    day: int = 0
    """The local date, as an ordinal."""
    count: int = 0

    def has_room(self, day: int, cap: int) -> bool:
        return day != self.day or self.count < cap

    def take(self, day: int, cap: int) -> bool:
        """Count one more, unless the day has had that many."""
        if has_room := self.has_room(day, cap):
            self.day, self.count = day, self.count + 1 if day == self.day else 1
        return has_room
