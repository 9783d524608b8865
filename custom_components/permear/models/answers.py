"""Reading what a model sent back, which neither it nor Home Assistant holds to any shape."""

import json
import re
from typing import Any

from ..core.text import clean

# Several times the longest honest answer. It also bounds the search for one.
MAX_ANSWER_LENGTH = 20_000
MAX_ATTEMPTS = 50

# Some templates open the block themselves, so only its end shows. One that never ends was cut off.
_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE)
_OPENING = re.compile(r'\{\s*"')
_DECODER = json.JSONDecoder(strict=False)


def value_in(answer: object, key: str) -> object:
    """Return what an answer holds under a key, or None. Of several objects the last counts: drafts come first."""
    if isinstance(answer, dict):
        return answer.get(key)
    if not isinstance(answer, str) or len(text := _THINKING.sub("", answer)) > MAX_ANSWER_LENGTH:
        return None
    value, position = None, 0
    for _ in range(MAX_ATTEMPTS):
        if not (opening := _OPENING.search(text, position)):
            return value
        try:
            found, position = _DECODER.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            value, position = None, opening.end()
        else:
            value = found.get(key, value)
    return None


def text_of(value: object) -> str:
    """Return a value as text that can be stored and sent, or nothing if it is not text."""
    return clean(value) if isinstance(value, str) else ""


def number_of(value: object) -> int | None:
    """Return an id, which models write as 3, 3.0 or "3"."""
    match = isinstance(value, int | float | str) and re.fullmatch(r"([0-9]{1,12})(?:\.0)?", str(value).strip())
    return int(match[1]) if match else None


def records_of(value: object, *keys: str) -> list[dict[str, Any]] | None:
    """Return the records of a list that have these keys. A list of nothing but junk is a failure, not an empty one."""
    if not isinstance(value, list):
        return None
    records = [item for item in value if isinstance(item, dict) and all(key in item for key in keys)]
    return records if records or not value else None
