"""A clock that a test can put forward, in a real process. Import it before Home Assistant, which binds the functions.

It applies if the variable names a file, which holds its distance from the real time in seconds, and so outlasts a kill.
Keep it behind the real time: the library that checks access tokens does not go by it.
"""

import os
import time
from datetime import UTC, datetime
from pathlib import Path

VARIABLE = "RIG_CLOCK"

_file = Path(os.environ[VARIABLE]) if VARIABLE in os.environ else None
_offset, _skipped = float(_file.read_text()) if _file else 0.0, 0.0


def skip(seconds: float) -> None:
    """Let so much time pass at once."""
    global _skipped  # noqa: PLW0603
    if _file is None:
        raise RuntimeError(f"Set {VARIABLE} to move the clock")
    _skipped += seconds
    _file.write_text(str(_offset + _skipped))


if _file:
    _wall, _monotonic = time.time, time.monotonic
    time.time = lambda: _wall() + _offset + _skipped
    time.monotonic = lambda: _monotonic() + _skipped

    from homeassistant.util import dt

    dt.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)  # type: ignore[assignment]
    dt.now = lambda time_zone=None: datetime.fromtimestamp(time.time(), time_zone or dt.get_default_time_zone())
