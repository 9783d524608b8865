"""An error in Home Assistant's log that recurs or persists."""

import re
from dataclasses import dataclass, field, replace
from zlib import crc32

from ...clock import DAY, MINUTE, Clock
from ...finding import Finding, Lane, Quote
from ...kinds import Kind

_LONGEST_READ, _LONGEST_TOLD = 500, 120
_SECRETS = re.compile(
    r"""
    (?<=://)[^\s'"]+                                                     # all of a URL but its scheme
    | (?:\b|(?<=_))(?:password|passwd|pwd|pin|code|token|secret|key|apikey|auth\w*)["']?\s*[=:]\s*.*
    | \b(?:bearer|basic|password|token)\s+\S+
    | [\w.+-]+@[\w.-]+                                                   # a mail address
    | (?=[\w:+/=.-]*\d)[\w:+/=.-]{20,}                                   # what looks like a key
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PARTICULARS = re.compile(r"""'[^']*'|"[^"]*"|\S*[\d._]\S*""")
# What a network or a cloud service does now and then in every home, and mends by itself.
_BLIP = re.compile(
    r"time.?out|timed out|connect|unreachable|unavailable|network|socket|\bdns\b|resolv|communicat|temporar|retry"
    r"|rate.?limit|too many requests|bad gateway|server error|error (?:fetching|requesting)",
    re.IGNORECASE,
)
# Errors within about an hour are one spell. It is a little less, so that an hourly poll counts each time.
_SPELL = 55 * MINUTE
# An error persists after this many spells in a day. A blip must go on for half of the day.
_PERSISTS, _BLIP_PERSISTS = 4, 12
# One that is no blip recurs if it comes on three days of a week, as an automation that fails each evening does.
_RECURS_ON_DAYS, _REMEMBERED = 3, 7 * DAY
# The history is written with every save. A home that has more kinds than this loses count of the rarest.
_MOST_COUNTED = 100
# Errors leave room in the briefing for the rest, and a noisy log gets into two briefings a week or so.
_MOST_SOURCES, _REST = 3, 3 * DAY


def error_finding(source: str, message: str, at: float, times: int = 1) -> Finding:
    """Describe a logged error. Those that differ only in numbers, ids and quoted parts get the same key."""
    line = _SECRETS.sub("…", message[:_LONGEST_READ].strip().partition("\n")[0])
    shape = crc32(_PARTICULARS.sub("", line).encode(errors="replace"))
    quote = Quote(line if len(line) <= _LONGEST_TOLD else line[:_LONGEST_TOLD] + "…", times)
    subject, cause = f"{source} {shape:08x}", f"error:{source}"
    return Finding(
        Kind.ERROR, subject, source, "recurs", at, Lane.BRIEFING, quote, anomaly=0.0, momentary=True, cause=cause
    )


def source_in(subject: str) -> str:
    """Return what logged the error that has this subject."""
    return subject.rpartition(" ")[0] or subject


@dataclass(slots=True)
class ErrorHistory:
    """The errors that have not been told, and when some last were."""

    spells: dict[str, list[tuple[float, int]]] = field(default_factory=dict)
    """For each subject, when its last spells began, and how many errors each had."""
    raised: float = 0.0
    """When errors were last put up for a briefing."""

    def take(self, finding: Finding, clock: Clock, waiting: set[str]) -> Finding | None:
        """Count an error, and return it with its whole count if it has earned a place in the next briefing.

        `waiting` names the sources whose errors are already in that briefing.
        """
        if not isinstance(quote := finding.evidence, Quote):
            return None
        spells = self._count(finding.subject, quote.times, clock.now)
        if not _goes_on(quote.text, [at for at, _ in spells], clock):
            return None
        if not waiting:
            if 0 <= clock.now - self.raised < _REST:
                return None
            self.raised = clock.now
        elif len(waiting | {finding.name}) > _MOST_SOURCES:
            return None
        del self.spells[finding.subject]
        return replace(finding, since=spells[0][0], evidence=replace(quote, times=sum(times for _, times in spells)))

    def _count(self, subject: str, times: int, now: float) -> list[tuple[float, int]]:
        spells = [(at, count) for at, count in self.spells.pop(subject, ()) if 0 <= now - at < _REMEMBERED]
        if spells and now - spells[-1][0] < _SPELL:
            spells[-1] = spells[-1][0], spells[-1][1] + times
        else:
            spells = [*spells[1 - _BLIP_PERSISTS :], (now, times)]
        if len(self.spells) >= _MOST_COUNTED:
            self.spells = {key: old for key, old in self.spells.items() if 0 <= now - old[-1][0] < _REMEMBERED}
        if len(self.spells) >= _MOST_COUNTED:
            del self.spells[min(self.spells, key=lambda key: len(self.spells[key]))]
        self.spells[subject] = spells
        return spells


def _goes_on(text: str, spells: list[float], clock: Clock) -> bool:
    in_a_day = sum(clock.now - at < DAY for at in spells)
    if _BLIP.search(text):
        return in_a_day >= _BLIP_PERSISTS
    return in_a_day >= _PERSISTS or len({clock.local(at).date() for at in spells}) >= _RECURS_ON_DAYS
