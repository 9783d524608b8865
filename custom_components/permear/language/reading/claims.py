"""What a sentence claims, as far as can be told with no model: whether two are the same, or contradict.

Each test errs towards "different". Two facts where one would do cost a line of prompt; a lost one is not noticed.
"""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.fact import Fact
from ...core.text import fold
from .lexicon import LANGUAGES, Language, Word, language_of, read, split

# A number with its sign, or a time, date or code, is one token: -12, 22:30, 2.5, AB-7734.
_TOKEN = re.compile(r"(?:[-\u2212](?=\d))?\w+(?:(?:-|[:.,/](?=\d))\w+)*|[%°<>]")
_CONTRACTED_NOT = re.compile(r"n['\u2019]t\b")
_UNITS = frozenset("%°").union(*(language.units for language in LANGUAGES))
_WEEKDAYS = frozenset(("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"))
_VALUE = "#"


def digest(text: str) -> str:
    """Return a short hash of a text."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def is_personal(text: str) -> bool:
    """Tell whether a text says "I" or "my", and so means something else from each speaker."""
    tokens = split(text)
    return not language_of(tokens).first_person.isdisjoint(tokens)


def wording(text: str) -> str:
    """Return a text less what never changes its meaning: case, spacing and a full stop."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).rstrip(".! ")


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence taken apart: "Bedtime is 23:00" has the frame "bedtime is #" and one value."""

    frame: str
    values: tuple[str, ...]
    is_negated: bool

    def contradicts(self, other: "Claim") -> bool:
        """Tell whether exactly one thing differs: the only value, or a "not".

        With several values, one may be the condition of another, as in "20 degrees at 7:00".
        """
        if self.frame != other.frame:
            return False
        if self.values == other.values:
            return self.is_negated != other.is_negated
        # "300 is not normal" and "400 is not normal" are both true.
        return len(self.values) == 1 and not self.is_negated and not other.is_negated


def claim_of(text: str) -> Claim:
    """Take a sentence apart."""
    language = language_of(split(text))
    tokens = _TOKEN.findall(_CONTRACTED_NOT.sub(" not", fold(text)))
    tokens = [token for token in tokens if token not in language.fillers]
    frame: list[str] = []
    values: list[str] = []
    for position, token in enumerate(tokens):
        if token in language.negations:
            continue
        if frame[-1:] == [_VALUE] and token in ("am", "pm"):
            values[-1] += token
        elif not _is_value(tokens, position, language):
            frame.append(token if token in language.function_words else language.stem(token))
        elif frame[-2:-1] == [_VALUE] and frame[-1] in language.ranges:
            values[-1] += frame.pop() + token
        else:
            frame.append(_VALUE)
            values.append(token)
    return Claim(" ".join(frame), tuple(values), not language.negations.isdisjoint(tokens))


def _is_value(tokens: list[str], position: int, language: Language) -> bool:
    """Tell a value ("is 20") from a number that is part of a name ("bedroom 2", "CO2")."""
    token, before, after = tokens[position], tokens[:position], tokens[position + 1 :]
    if not any(map(str.isdigit, token)):
        # There is one bin day, but one can swim on several.
        follows_copula = bool(before) and before[-1] in language.copulas
        return follows_copula and not after and not _WEEKDAYS.isdisjoint(language.concepts([token]))
    if token[0].isalpha():
        return not after and not language.copulas.isdisjoint(before) and not language.concepts(split(token))
    if after and after[0] in _UNITS:
        return True
    if after and after[0] not in language.function_words:
        return False
    return not before or before[-1] in language.function_words | language.copulas or ":" in token


def fingerprints(text: str) -> set[str]:
    """Return hashes by which a text is known again, also with other grammar or word order."""
    prints = {digest(wording(text))}
    if stems := sorted({word.stem for word in read(text)}):
        prints.add(digest(f"{claim_of(text).is_negated} {stems}"))
    return prints


def single_out(near: Sequence[Fact], description: str, speaker_id: str | None) -> tuple[Fact | None, Sequence[Fact]]:
    """Return the fact that a description surely means, or else the ones that it may."""
    words = read(description)
    quoted = [fact for fact in near if wording(fact.text) == wording(description)]
    holding = quoted or [fact for fact in near if words and _holds(fact, words)]
    sure = holding
    if is_personal(description):
        sure = [fact for fact in holding if is_personal(fact.text) and fact.speaker.id == speaker_id]
    if len(sure) == 1 and (quoted or _is_about(sure[0], words)):
        return sure[0], ()
    return None, holding or near


def _holds(fact: Fact, words: Sequence[Word]) -> bool:
    forms = {form for word in read(fact.text) for form in word.forms}
    return all(not forms.isdisjoint(word.forms) for word in words)


def _is_about(fact: Fact, words: Sequence[Word]) -> bool:
    """One word will do only if the fact begins with it. Further on, it may be a passing mention."""
    telling = [word for word in words if not word.is_weak]
    opening = [word for word in read(fact.text) if not word.is_weak][:1]
    return len(telling) > 1 or any(word.forms & first.forms for word in telling for first in opening)
