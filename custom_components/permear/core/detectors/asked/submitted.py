"""A notification that one of the user's own automations puts through the filter."""

import re
from dataclasses import dataclass, replace
from zlib import crc32

from ...finding import Finding, Lane, Quote
from ...kinds import Kind


@dataclass(frozen=True, slots=True)
class Submission:
    """`about` is an entity id, or any other name that stays the same."""

    text: str
    about: str | None = None
    priority: int = 1

    @property
    def subject(self) -> str:
        # Without a name, texts that differ only in their numbers are taken as the same notification.
        return self.about or f"{crc32(re.sub(r'[\d.,:]+', '', self.text).encode(errors='replace')):08x}"


def key_in(subject: str) -> str | None:
    """Return the name that a notification with this subject was given, or None if it is known only by its text."""
    return None if re.fullmatch("[0-9a-f]{8}", subject) else subject


def submitted_finding(submission: Submission, novelty: int, at: float) -> Finding:
    """Take it as unusual until it has become a routine, and always, and as urgent, if it has the top priority."""
    anomaly = 1.0 if submission.priority == 2 else 0.5 if novelty else 0.0
    lane = Lane.AT_ONCE if submission.priority == 2 else Lane.HEARTBEAT
    finding = Finding(Kind.SUBMITTED, submission.subject, "", "text", at, lane, Quote(submission.text))
    return replace(finding, anomaly=anomaly, priority=submission.priority, momentary=True)
