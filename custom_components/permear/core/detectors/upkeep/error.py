"""A new kind of error in Home Assistant's log."""

import re
from zlib import crc32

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


def error_finding(source: str, message: str, at: float) -> Finding:
    """Describe a logged error. Those that differ only in numbers, ids and quoted parts get the same key."""
    line = _SECRETS.sub("…", message[:_LONGEST_READ].strip().partition("\n")[0])
    shape = crc32(_PARTICULARS.sub("", line).encode(errors="replace"))
    quote = Quote(line if len(line) <= _LONGEST_TOLD else line[:_LONGEST_TOLD] + "…")
    subject, cause = f"{source} {shape:08x}", f"error:{source}"
    return Finding(
        Kind.ERROR, subject, source, "logged", at, Lane.BRIEFING, quote, anomaly=0.0, momentary=True, cause=cause
    )
