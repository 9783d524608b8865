"""The roles that a name suggests, in any of the languages. A hint settles only what behaviour leaves open."""

import re
from functools import cache

from ..core.roles.role import Role
from ..core.text import fold
from .folders import TAGS, read_toml

_LONGEST = 300


def _patterns() -> dict[str, re.Pattern[str]]:
    """Join the languages' words for each role, in the order that the first lists them."""
    lists = [read_toml(tag, "things") for tag in TAGS]
    words = {role: [word for each in lists for word in each.get(role, "").split()] for role in lists[0]}
    return {role: re.compile(rf"\b(?:{'|'.join(each).replace('_', ' ')})\b") for role, each in words.items()}


_WORDS = _patterns()
_READINGS = _WORDS.pop("reading")
_PATTERNS = [(Role(role), words) for role, words in _WORDS.items()]
# Only these can be told from the room that a thing is in. The fridge's area may well be called "Garage".
_OF_A_PLACE = (Role.OUTDOORS, Role.OUTDOOR_PRESENCE)
_shared = cache(lambda *roles: roles)


def hints_for(*names: str, place: str | None = None) -> tuple[Role, ...]:
    """Return what an entity's name, aliases and area suggest, the likeliest first."""
    text, area = fold(" , ".join(names)[:_LONGEST]), fold(place or "")
    return _shared(
        *(role for role, words in _PATTERNS if words.search(text) or (role in _OF_A_PLACE and words.search(area)))
    )


def appliance_in(name: str, device_class: str | None) -> str | None:
    """Return what a meter measures, if its name is that and a word for the reading: "Washer" of "Washer power"."""
    words = name.split() if device_class in ("current", "energy", "power") else []
    for count in range(1, len(words)):
        if _READINGS.fullmatch(fold(" ".join(words[count:]))):
            return " ".join(words[:count]).rstrip(" -:") or None
    return None
