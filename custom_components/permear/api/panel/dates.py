"""The dates of a list's rows, for searching. The page writes them itself, in the ways of its user's country."""

from datetime import date, datetime
from functools import cache

from .command import Request


class Dates:
    """Writes a day in words and in figures. It serves one request."""

    def __init__(self, request: Request) -> None:
        self._words = request.words
        self._zone = request.app.view.settings.zone
        self._written = cache(self._write)

    def day(self, at: float) -> str:
        return self._written(datetime.fromtimestamp(at, self._zone).date())

    def moment(self, at: float) -> str:
        local = datetime.fromtimestamp(at, self._zone)
        return f"{self._written(local.date())} {self._words.time(local.time())}"

    def weekday(self, at: float) -> str:
        return self._words.say("weekdays").split()[datetime.fromtimestamp(at, self._zone).weekday()]

    def _write(self, day: date) -> str:
        return f"{self._words.date(day)} {day:%d.%m.%Y}"
