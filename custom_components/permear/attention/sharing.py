"""Keeping one copy of equal texts."""

from collections.abc import Callable
from functools import cache


def interner() -> Callable[[str], str]:
    """Return a `sys.intern` with a table of its own. Python's takes megabytes, and is rebuilt as texts come and go."""
    return cache(str)
