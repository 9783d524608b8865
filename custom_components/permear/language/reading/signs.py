"""What code can tell of a text, by which a model's words are checked against their source."""

import re
from collections.abc import Iterable

from ...core.text import fold
from ..folders import TAGS, read_toml
from .lexicon import Word, language_of, read, split

_SIGNS = [read_toml(tag, "signs") for tag in TAGS]
_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:[.,:]\d+)*")
_LEADING_ZERO = re.compile(r"^0(?=\d:)")
# A stop after a number or a short title ends no sentence: "am 3. Mai", "Dr. Lee".
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[DMS]r\.)(?<!\b[MS]r[as]\.)(?<!\b(?:am|en|er) \d\.)\s+(?!\d+\W*$)|\n+")
# Chat apps make a link of a bare domain too. This also finds an entity id.
_LINK = re.compile(r"\w://|\w\.[^\W\d_]{2,}|(?<!\S)[@/]\w")
# Seven digits or more, which are no date.
_PHONE_NUMBER = re.compile(
    r"(?<![\w.-])(?:(?!\d{4}-\d\d-\d\d|\d\d?[/-]\d\d?[/-]\d{4})\d(?:[ ()/-]{0,2}\d){6,14}"
    # With dots, only the groupings that no date, amount or network address has.
    r"|(?:1\.)?\d{3}\.\d{3}\.\d{4}|0\d(?:\.\d\d){4})(?!\w)"
)


def _any_of(kind: str) -> str:
    signs = (sign.replace("_", " ") for language in _SIGNS for sign in language[kind].split())
    return rf"\b(?:{'|'.join(signs)})\b"


_OPENERS = rf"^\W*(?:{_any_of('opener')}\W+)*"
QUESTION = re.compile(rf"{_OPENERS}{_any_of('question')}|[?\uff1f]\W*$")
COMMAND = re.compile(_OPENERS + _any_of("command"))
PASSING, LASTING, DISMISSAL, OFFER, _DAY = (
    re.compile(_any_of(kind)) for kind in ("passing", "lasting", "dismissal", "offer", "day")
)


def plain(text: str) -> str:
    """Return a text as the signs are written: no case, accents, odd spacing or full stop."""
    return " ".join(fold(text).replace("\u2019", "'").split()).rstrip(".! ")


def shows(sign: re.Pattern[str], text: str) -> bool:
    """Tell whether a text shows a sign."""
    return bool(sign.search(plain(text)))


def adds(sign: re.Pattern[str], text: str, source: str) -> bool:
    """Tell whether a text shows a sign in words that its source does not."""
    return not set(sign.findall(plain(text))) <= set(sign.findall(plain(source)))


def adds_link(text: str, source: str) -> bool:
    """Tell whether a text holds an address that its source does not."""
    return any(_LINK.search(word) and word.strip(".,;:?()") not in source for word in text.split())


def sentences(text: str) -> list[str]:
    """Return the sentences of a text, as written."""
    return list(filter(None, map(str.strip, _SENTENCE_END.split(text))))


def numbers(text: str) -> list[str]:
    """Return the distinct numbers and times of a text, with their signs, in order."""
    found = _NUMBER.findall(text.replace("\u2212", "-"))
    return list(dict.fromkeys(_LEADING_ZERO.sub("", number.replace(",", ".")) for number in found))


def holds_phone_number(text: str) -> bool:
    """Tell whether a text has what looks like one."""
    return bool(_PHONE_NUMBER.search(text))


def days(text: str) -> list[str]:
    """Return the days that a text names, such as "yesterday", in order."""
    return [match[0] for match in _DAY.finditer(plain(text))]


def negations(text: str) -> int:
    """Count the times that a text says "not"."""
    tokens = split(plain(text).replace("n't", " not").replace("cannot", "can not"))
    denials = language_of(tokens).negations
    return sum(token in denials for token in tokens)


def telling(text: str) -> list[Word]:
    """Return the words that say what a text is about."""
    return [word for word in read(text) if not word.is_weak and word.text[0].isalpha()]


def held(words: Iterable[Word], text: str) -> int:
    """Count the words that a text holds in some form."""
    forms = {*split(text), *(word.stem for word in read(text))}
    return sum(not forms.isdisjoint(word.forms) for word in words)
