"""Whether a fact rests on what a resident said. A model proposes facts; only the resident's words vouch for them."""

import re
from collections.abc import Sequence

from ...core.fact import MAX_FACT_LENGTH
from .claims import is_personal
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


def source_of(text: str, said: str) -> str:
    """Return the sentence that a fact is most likely drawn from."""
    words, figures, usable = telling(text), set(numbers(text)), statements(said)
    return max(sentences(said), key=lambda one: (held(words, one) + len(figures & set(numbers(one))), one in usable))


def grounded(text: str, said: str) -> str | None:
    """Return a fact as it may be stored: as proposed, in the resident's own sentence if it strays, or not at all."""
    words, usable = telling(text), statements(said)
    if not words or not usable:
        return None
    figures = set(numbers(text))
    own = source_of(text, said)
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


def completes(text: str, said: str, earlier: Sequence[str]) -> bool:
    """Tell whether a fact is one statement with what that leaves out taken from earlier words: the dog for "he"."""
    if not earlier or len(own := statements(said)) != 1 or statements(text) != sentences(text):
        return False
    before, words = " ".join(earlier), telling(text)
    everything = f"{own[0]} {before}"
    news = [word for word in telling(own[0]) if not held([word], before)]
    return (
        len(words) == held(words, everything) > held(words, own[0])
        and (held(news, text) >= len(news) * MIN_SHARED > 0 or bool(set(numbers(own[0])) - set(numbers(before))))
        and set(numbers(own[0])) <= set(numbers(text)) <= set(numbers(everything))
        and _codes(own[0]) <= _codes(text) <= _codes(everything)
        and negations(text) == negations(own[0])
    )


def _codes(text: str) -> set[str]:
    return set(filter(_CODE.search, _EXACT.findall(text)))
