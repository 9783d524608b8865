"""Whether a fact rests on what a resident said. A model proposes facts; only the resident's words vouch for them."""

import re

from ...core.fact import MAX_FACT_LENGTH
from .claims import claim_of, is_personal
from .lexicon import Word, language_of, read, split
from .signs import COMMAND, LASTING, PASSING, QUESTION, held, negations, numbers, sentences, shows, telling

# With less of its words in what was said, a fact is about something else.
MIN_SHARED = 0.5

# Model numbers, passwords and addresses, in which every character counts.
_EXACT = re.compile(r"\w+(?:[-_./@#]\w+)*")
_CODE = re.compile(r"^[^\W\d].*\d|\d[A-Z]\w|[_@#]|^[A-Z]+-[A-Z]+$")


def statements(said: str) -> list[str]:
    """Return the sentences that could hold a fact: no question, command or passing state."""
    stating = (each for each in sentences(said) if not shows(QUESTION, each) and not shows(COMMAND, each))
    return [sentence for sentence in stating if shows(LASTING, sentence) or not shows(PASSING, sentence)]


def grounded(text: str, said: str) -> str | None:
    """Return a fact as it may be stored: as proposed, in the resident's own sentence if it strays, or not at all."""
    words, usable = telling(text), statements(said)
    if not words or not usable:
        return None
    figures = set(numbers(text))
    own = max(sentences(said), key=lambda one: (held(words, one) + len(figures & set(numbers(one))), one in usable))
    stated = " ".join(usable)
    shared = held(words, stated)
    if own not in usable or not shared:
        return None
    if shared + len(figures & set(numbers(own))) < len(words) * MIN_SHARED:
        return None
    is_faithful = (
        shared == len(words)
        and set(numbers(own)) <= figures <= set(numbers(stated))
        and _codes(own) <= _codes(text) <= _codes(stated)
        and negations(text) == negations(own)
        and is_personal(text) == is_personal(own)
        and statements(text) == sentences(text)
    )
    fact = text if is_faithful else own
    return fact if len(fact) <= MAX_FACT_LENGTH else None


def shares_subject(new: str, old: str) -> bool:
    """Tell whether two facts are about the same thing, so that one can replace the other."""
    if claim_of(new).contradicts(claim_of(old)):
        return True
    pairs = ((_subject(new), old), (_subject(old), new))
    return all(subject and held(subject, other) == len(subject) for subject, other in pairs)


def _codes(text: str) -> set[str]:
    return set(filter(_CODE.search, _EXACT.findall(text)))


def _subject(text: str) -> list[Word]:
    """Return what comes before "is". Failing that, all but the value: the numbers, or else the last word."""
    tokens = split(text)
    language = language_of(tokens)
    verb = next((at for at, token in enumerate(tokens) if token in language.copulas), 0)
    words = [word for word in telling(text) if word.text not in language.units]
    if any(word.position < verb for word in words):
        return [word for word in read(text) if word.position < verb and (word in words or word.text.isdigit())]
    return words if numbers(text) else words[:-1]
