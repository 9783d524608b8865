"""Making another integration's error fit to be shown. It may quote a token, a webhook's address or a password."""

import re
from collections.abc import Iterator, Mapping

from homeassistant.core import HomeAssistant

from .notifiers import notifier_settings

_GAP = "…"
_LONGEST_READ, _MOST_WORDS = 2000, 40
# Anything shorter would be found inside ordinary words.
_SHORTEST_SECRET = 4
_NAMES = (
    r"pass(?:word|wd|phrase|code)?|pwd|token|secret|key|pin|credentials?|webhook(?:_id|_url)?|auth(?:orization)?"
    r"|bearer|basic|cookie"
)
_NAMES_A_SECRET = re.compile(rf"(?:\w*_|api)?(?:{_NAMES})", re.IGNORECASE)
_ASSIGNED = re.compile(rf"""(?:\b|(?<=_)|(?<=api))({_NAMES})["']?\s*[=:].*""", re.IGNORECASE | re.DOTALL)
_ENCLOSING, _MARKS = "()[]{}\"'", ".,:;!?"
_PLAIN = re.compile(r"[^\W\d_]{1,20}(?:['-][^\W\d_]{1,12})?|\d{1,3}")
# What errors say of a secret, where others give the secret itself.
_REMARKS = re.compile(
    r"is|was|has|been|not|and|or|for|the|in|to|invalid|incorrect|wrong|expired|revoked|missing|required|provided"
    r"|accepted|rejected|failed|error|found",
    re.IGNORECASE,
)


def quotable(hass: HomeAssistant, text: str) -> str:
    """Return the plain words and short numbers of a text, which may be none. All else becomes a gap."""
    for secret in sorted(_known_secrets(hass), key=len, reverse=True):
        text = text.replace(secret, _GAP)
    shown = list[str]()
    for word in _plain_words(_ASSIGNED.sub(rf"\1 {_GAP}", text[:_LONGEST_READ])):
        if word != _GAP or (shown and shown[-1] != _GAP):
            shown.append(word)
    return " ".join(shown if len(shown) <= _MOST_WORDS else [*shown[:_MOST_WORDS], _GAP])


def _plain_words(text: str) -> Iterator[str]:
    awaits_secret = False
    for written in text.split():
        bare = written.removeprefix("message=").strip(_ENCLOSING)  # as aiohttp writes an HTTP error
        word = bare.rstrip(_MARKS + _ENCLOSING)
        mark = bare[-1] if bare.endswith(tuple(_MARKS)) else ""
        names_one, is_a_remark = bool(_NAMES_A_SECRET.fullmatch(word)), bool(_REMARKS.fullmatch(word))
        is_plain = _PLAIN.fullmatch(word) and (word[1:].islower() or word.isupper() or word.isdigit() or len(word) == 1)
        yield word + mark if is_plain and (names_one or is_a_remark or not awaits_secret) else _GAP
        awaits_secret = (names_one or (awaits_secret and is_a_remark)) and mark not in (".", ",")


def _known_secrets(hass: HomeAssistant) -> set[str]:
    """Return those that integrations are set up with, since a password can look like any other word."""
    entries = hass.config_entries.async_entries()
    settings: list[Mapping[str, object]] = [each for entry in entries for each in (entry.data, entry.options)]
    return {
        value
        for each in (*settings, *notifier_settings(hass))
        for name, value in each.items()
        if isinstance(value, str) and len(value) >= _SHORTEST_SECRET and _NAMES_A_SECRET.fullmatch(str(name))
    }
