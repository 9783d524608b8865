"""A language's catalogue, and how it writes lengths of time, moments and amounts."""

from datetime import date, datetime, time, tzinfo
from math import ceil, floor, log10
from typing import Any, Self

from ...core.clock import DAY, HOUR, MINUTE
from ...core.refusal import RefusalError
from ..folders import read_catalogue, tag_for


class Words:
    """Values are put into a sentence as they are: braces in a name are never read as a placeholder."""

    def __init__(self, catalogue: dict[str, Any], zone: tzinfo, *, hour12: bool = False) -> None:
        self._catalogue = catalogue
        self._zone = zone
        self._hour12 = hour12

    @classmethod
    def load(cls, language: str, zone: tzinfo) -> Self:
        """Read the catalogue from disk. It is a folder with a file for each subject."""
        return cls(read_catalogue(tag_for(language)), zone)

    def with_clock(self, *, hour12: bool) -> Self:
        """Return the same words for a reader whose clock has 12 hours, or 24."""
        return type(self)(self._catalogue, self._zone, hour12=hour12)

    def say(self, key: str, /, **values: object) -> str:
        entry: Any = self._catalogue
        for part in key.split("."):
            entry = entry[part]
        return str(entry).format(**values)

    def look_up(self, table: str, name: str) -> str | None:
        """Return a table's word for a name that may be anything, such as a state."""
        entry: Any = self._catalogue
        for part in table.split("."):
            entry = entry[part]
        return str(entry[name]) if name in entry else None

    def refusal(self, error: RefusalError) -> str:
        return self.say(f"{error.section}.{error.key}", **error.values)

    def span(self, seconds: float) -> str:
        if seconds < MINUTE:
            return self.say("span.seconds", n=max(1, round(seconds)))
        if seconds < 2 * HOUR:
            return self.say("span.minutes", n=round(seconds / MINUTE))
        if seconds < 2 * DAY:
            return self.say("span.hours", n=round(seconds / HOUR))
        return self.say("span.days", n=round(seconds / DAY))

    def limit(self, seconds: float) -> str:
        """Write a wait that someone may time: 150 minutes are not "2 h"."""
        is_whole = abs(seconds - HOUR * round(seconds / HOUR)) < MINUTE
        return (
            self.say("span.minutes", n=round(seconds / MINUTE))
            if HOUR < seconds < 4 * HOUR and not is_whole
            else self.span(seconds)
        )

    def rough_span(self, seconds: float) -> str:
        """Round up to a figure that a person would say."""
        if 55 * MINUTE < seconds <= 2 * HOUR:
            return self.say("span.hours", n=ceil(seconds / HOUR - 0.05))
        unit = next((unit for unit in (DAY, HOUR, MINUTE) if seconds > (2 * unit if unit > MINUTE else 55)), 1.0)
        count = ceil(seconds / unit - 0.05)
        return self.span(unit * (count if count <= 5 or unit >= HOUR else ceil(count / 5) * 5))

    def oclock(self, at: time) -> str:
        """Write a time with the word that some languages put after it, as in "20:00 Uhr". None follows AM or PM."""
        return self.time(at) if self._hour12 else self.say("clock.oclock", time=self.time(at))

    def time(self, at: time) -> str:
        """Write "20:00" or "8:00 PM"."""
        return self.time_of_day(at.hour * HOUR + at.minute * MINUTE)

    def time_of_day(self, seconds: float) -> str:
        """Write the time that is so long after midnight. A day ends at "24:00", which is "12:00 AM"."""
        hour, minute = int(seconds // HOUR), int(seconds % HOUR // MINUTE)
        if not self._hour12:
            return f"{hour:02}:{minute:02}"
        return self.say("clock.am" if hour % 24 < 12 else "clock.pm", time=f"{hour % 12 or 12}:{minute:02}")

    def is_morning(self, at: float) -> bool:
        return datetime.fromtimestamp(at, self._zone).hour < 12

    def moment(self, at: float, now: float, form: str = "at") -> str:
        """Write "at 20:00" or, in the form `since`, "since 20:00", naming the day where the time alone would not do."""
        local, today = datetime.fromtimestamp(at, self._zone), datetime.fromtimestamp(now, self._zone)
        days = today.toordinal() - local.toordinal()
        if days == 0 or (form == "since" and 0 < now - at < 12 * HOUR):
            when = "today"
        else:
            when = "yesterday" if days == 1 else "weekday" if abs(days) < 7 else "date"
        weekday, month = self.say("weekdays").split()[local.weekday()], self.say("months").split()[local.month - 1]
        return self.say(f"{form}.{when}", time=self.time(local.time()), weekday=weekday, day=local.day, month=month)

    def date(self, day: date) -> str:
        return self.say("date", day=day.day, month=self.say("months").split()[day.month - 1], year=day.year)

    def day_of(self, at: float) -> str:
        return self.date(datetime.fromtimestamp(at, self._zone).date())

    def lasting(self, since: float, now: float) -> str:
        """Write "for 25 min" or, once that is less use than the time, "since 20:00"."""
        if now - since < 2 * HOUR:
            return self.say("span.for", span=self.span(now - since))
        return self.moment(since, now, "since")

    def number(self, value: float) -> str:
        """Keep about three digits: a habit is not known any better."""
        decimals = min(max(2 - floor(log10(abs(value))), 0), 3) if value else 0
        text = f"{value:.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if decimals else text
        return "0" if text == "-0" else text.replace(".", self.say("decimal_mark"))

    def amount(self, value: float, unit: str | None) -> str:
        return f"{self.number(value)} {unit}" if unit else self.number(value)

    def listing(self, items: list[str]) -> str:
        return self.say("and", first=", ".join(items[:-1]), last=items[-1]) if len(items) > 1 else "".join(items)
