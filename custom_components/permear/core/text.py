"""Making texts fit to be stored, and keeping one copy of equal ones."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

# JSON can carry half a surrogate pair and NUL. SQLite refuses the one and stops reading at the other.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Drop case and accents, which neither typing nor speech-to-text gets right."""
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))


def interner() -> Callable[[str], str]:
    """Return a `sys.intern` with a table of its own. Python's takes megabytes, and is rebuilt as texts come and go."""
    return cache(str)


def clean(text: str) -> str:
    """Return a text that SQLite can hold."""
    return _UNSTORABLE.sub(" ", text).strip()


def fitting[T](values: Iterable[T], room: int, size_of: Callable[[T], int]) -> list[T]:
    """Return as many values as fit in so many bytes, in order. One that does not fit is left out whole."""
    kept = []
    for value in values:
        if (size := size_of(value)) <= room:
            room -= size
            kept.append(value)
    return kept
