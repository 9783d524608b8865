"""Whether two texts are the same fact, and which fact a description means.

Each test errs towards "different". Two facts where one would do cost a line of prompt; a lost one is not noticed.
"""

import hashlib
import unicodedata
from collections.abc import Sequence

from ...core.fact import Fact
from .lexicon import Word, language_of, read, split
from .signs import negations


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


def fingerprints(text: str) -> set[str]:
    """Return hashes by which a text is known again, also with other grammar or word order."""
    prints = {digest(wording(text))}
    if stems := sorted({word.stem for word in read(text)}):
        prints.add(digest(f"{negations(text) > 0} {stems}"))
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
