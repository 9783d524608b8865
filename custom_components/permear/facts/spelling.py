"""Finding the known words that a word may stand for: compounds that hold it, and its right spelling."""

from collections.abc import Iterable

from ..language.reading.lexicon import MIN_PART_LENGTH, Word
from .document import introduced

# One slip turns most shorter words into other real words. Long ones can take two.
MIN_TYPO_LENGTH = 5
TWO_TYPOS_LENGTH = 9
# Enough for every compound of one word in a home, and it bounds the query.
MAX_ALTERNATIVES = 20
_LONGEST_ENDING = 3


class Vocabulary:
    """A set of words. One thread may add to it while others read."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._known: set[str] = set()
        self._words: list[str] = []
        # The kinds and names that facts have put together: a dog called Rex.
        self.introduced: tuple[tuple[str, str], ...] = ()
        self.add(words)

    def add(self, words: Iterable[str]) -> None:
        words = list(words)
        if named := set(filter(None, map(introduced, words))):
            self.introduced = tuple(sorted(named.union(self.introduced)))
        new = sorted({word for word in words if word.isalpha()} - self._known)
        self._known.update(new)
        self._words.extend(new)

    def compounds(self, word: Word) -> list[str]:
        """Return the words that start or end with this one, and those that it starts or ends with."""
        text = word.text
        if len(text) < MIN_PART_LENGTH:
            return []
        # The rest of a compound is a word too: "plan" is no part of "plant".
        rest = 3
        wholes = [
            known
            for known in self._words
            if text in known and len(known) >= len(text) + rest and (known.startswith(text) or known.endswith(text))
        ]
        # Any long word may begin or end in a short one by chance.
        lengths = range(MIN_PART_LENGTH + 1, len(text) - rest + 1)
        parts = [part for length in lengths for part in (text[:length], text[-length:]) if part in self._known]
        return [found for found in wholes + parts if found not in word.forms][:MAX_ALTERNATIVES]

    def corrections(self, word: Word) -> list[str]:
        """Return the words that are a slip away. Call this in a thread."""
        return _near(word.text, self._words[:], 1 if len(word.text) < TWO_TYPOS_LENGTH else 2)


def slip_of(typed: str, known: Iterable[str]) -> str | None:
    """Return the word that is one slip away. Another ending is no slip: "ignored" is not "ignore"."""
    near = _near(typed, [word for word in known if " " not in word], 1)
    return next((word for word in near if word[:-1] != typed[:-1] and word != typed[:-1]), None)


def form_of(typed: str, known: Iterable[str]) -> str | None:
    """Return the word that differs least from it, and only in its ending."""
    stem = typed[: max(MIN_TYPO_LENGTH, len(typed) - _LONGEST_ENDING)]
    forms = (word for word in known if word.startswith(stem) and len(word) <= len(stem) + _LONGEST_ENDING)
    is_long = len(typed) > MIN_TYPO_LENGTH
    return min(
        (word for word in forms if is_long and " " not in word), key=lambda word: (len(word), word), default=None
    )


def _near(text: str, words: list[str], slips: int) -> list[str]:
    if len(text) < MIN_TYPO_LENGTH or not text.isalpha():
        return []
    letters = set(text)
    alike = (word for word in words if word[0] == text[0] and abs(len(word) - len(text)) <= slips)
    if not (words := [word for word in alike if len(letters.symmetric_difference(word)) <= 2 * slips]):
        return []
    # Imported here because it takes megabytes, which need not be spent before a word looks misspelt.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(text, words, scorer=OSA.distance, score_cutoff=slips, limit=MAX_ALTERNATIVES)
    return [known for known, _, _ in near if _is_slip(text, known)]


def _is_slip(typed: str, known: str) -> bool:
    """Rule out what is more likely another word: match and watch, or with so few letters, match and march."""
    is_swap_or_gap = len(typed) != len(known) or sorted(typed) == sorted(known)
    return len(typed) > MIN_TYPO_LENGTH or is_swap_or_gap
