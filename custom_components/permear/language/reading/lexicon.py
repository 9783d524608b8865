"""Reading a text: its language, its words, their stems and the concepts that they stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import Stemmer  # type: ignore[import-not-found]

from ...core.text import fold, interner
from ..folders import TAGS, read_toml, tag_for

# Thai, kana, Han and Hangul. Their words have no spaces between them, or carry particles, so they are read in pairs
# of characters.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
UNSPACED = re.compile(f"[{_UNSPACED}]")
_TOKEN = re.compile(rf"([{_UNSPACED}]+)|\d+(?:[:.]\d+)*|[^\W\d_{_UNSPACED}]+")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_CLOCK = re.compile(r"(\d\d?)(?:[:.](\d\d))?")

# Shorter words mean different things in different languages too often: "Bad", "hell", "tank".
MIN_FOREIGN_LENGTH = 5
# Shorter parts turn up inside unrelated words: "Tür" in "Temperatur".
MIN_PART_LENGTH = 4
# The longest phrase in the language files, and the longest word worth taking apart.
MAX_PHRASE_WORDS = 3
MAX_WORD_LENGTH = 40

_NONE = frozenset[str]()


def split(text: str) -> list[str]:
    """Return the folded words and numbers of a text. None holds a quote or a space."""
    tokens: list[str] = []
    for match in _TOKEN.finditer(_DECIMAL_COMMA.sub(".", fold(text))):
        if run := match[1]:
            tokens += (run[at : at + 2] for at in range(max(len(run) - 1, 1)))
        else:
            tokens.append(match[0][:MAX_WORD_LENGTH])
    return tokens


def capitalised(text: str) -> set[str]:
    """Return the folded words that are written with a capital."""
    return {token for word in text.split() if word.lstrip("(\"'")[:1].isupper() for token in split(word)[:1]}


@lru_cache(maxsize=20_000)
def _stem(stemmer: str, word: str) -> str:
    # A stemmer holds the word that it works on, so threads cannot share one.
    return str(Stemmer.Stemmer(stemmer, 0).stemWord(word)) or word


def _shared(concepts: dict[str, set[str]]) -> dict[str, frozenset[str]]:
    """Let the phrases that mean the same share one set."""
    sets: dict[frozenset[str], frozenset[str]] = {}
    return {phrase: sets.setdefault(frozen := frozenset(each), frozen) for phrase, each in concepts.items()}


class Language:
    """One language's `lexicon.toml`."""

    def __init__(self, tag: str) -> None:
        data = read_toml(tag, "lexicon")
        self.name: str = data["name"]
        self._stemmer: str = data["stemmer"]
        self._plurals: dict[str, str] = data.get("plurals", {})
        self.compounds: bool = data.get("compounds", False)
        self.capitalises_nouns: bool = data.get("capitalises_nouns", False)
        self.function_words = frozenset(split(data["function_words"]))
        self.weak_words = frozenset(map(self.stem, split(data["weak_words"])))
        self.negations = frozenset(split(data["negations"]))
        self.copulas = frozenset(split(data["copulas"]))
        self.first_person = frozenset(split(data["first_person"]))
        exact, stemmed, one_copy = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set), interner()
        for concept, phrases in data["concepts"].items():
            for words in map(split, phrases.split()):
                exact[one_copy(" ".join(words))].add(concept)
                stemmed[one_copy(" ".join(map(self.stem, words)))].add(concept)
        self.phrases, self._stems = _shared(exact), _shared(stemmed)
        _stem.cache_clear()  # it is for the words that this home uses

    def stem(self, word: str) -> str:
        return _stem(self._stemmer, word)

    def stem_of_any_form(self, word: str) -> str:
        """Stem a word, and know the plurals that the stemmer does not."""
        plural = next((ending for ending in self._plurals if word.endswith(ending)), None)
        return self.stem(word.removesuffix(plural) + self._plurals[plural] if plural else word)

    def stems(self, words: Sequence[str]) -> list[str]:
        """Stem the words of a word list, which need no place in the cache."""
        return list(Stemmer.Stemmer(self._stemmer, 0).stemWords(words))

    def concepts(self, words: Sequence[str]) -> frozenset[str]:
        """Return what a word or phrase stands for. Its exact form comes first, since stems collide."""
        return self.phrases.get(" ".join(words)) or self._stems.get(" ".join(map(self.stem, words)), _NONE)

    def concepts_of_parts(self, word: str) -> frozenset[str]:
        """Return what the longest known start and end of a compound stand for."""
        if not self.compounds:
            return _NONE
        lengths = range(len(word) - 3, MIN_PART_LENGTH - 1, -1)
        starts = (self.phrases.get(word[:length]) for length in lengths)
        ends = (self.concepts([word[-length:]]) for length in lengths)
        return next(filter(None, starts), _NONE) | next(filter(None, ends), _NONE)


LANGUAGES = tuple(map(Language, TAGS))


def language_of(tokens: Sequence[str]) -> Language:
    """Guess by the words that each language knows. Grammar counts double, since nouns get borrowed."""
    return max(
        LANGUAGES,
        key=lambda language: sum(
            2 * (token in language.function_words) + (token in language.phrases) for token in tokens
        ),
    )


@dataclass(frozen=True, slots=True)
class Word:
    """A word that carries meaning."""

    text: str
    position: int
    stem: str
    concepts: frozenset[str]
    is_weak: bool

    @property
    def forms(self) -> frozenset[str]:
        """Two words are the same if they share a form, even when they were taken for different languages."""
        return frozenset((self.text, self.stem))


def read(text: str, language: Language | None = None) -> list[Word]:
    """Return the words of a text that carry meaning. Its language is guessed unless it is given."""
    tokens = split(text)
    language = language or language_of(tokens)
    words = []
    for position, (token, concepts) in enumerate(zip(tokens, _concepts(tokens, language), strict=True)):
        if token in language.function_words and not concepts:
            continue
        stem = _time_of_day(tokens[position : position + 2]) or language.stem(token)
        is_weak = stem in language.weak_words or token in language.function_words or (stem.isdigit() and len(stem) < 3)
        words.append(Word(token, position, stem, concepts or _NONE, is_weak))
    return words


def stems(text: str) -> set[str]:
    """Return the words that carry a text's meaning."""
    return {word.stem for word in read(text) if not word.is_weak}


def _concepts(tokens: Sequence[str], language: Language) -> Iterator[frozenset[str]]:
    """Yield each token's concepts. The longest phrase wins, so that "air conditioning" is not about air."""
    position = 0
    while position < len(tokens):
        for length in range(min(MAX_PHRASE_WORDS, len(tokens) - position), 0, -1):
            phrase = tokens[position : position + length]
            if concepts := language.concepts(phrase) or _borrowed(" ".join(phrase)):
                break
        else:
            concepts = language.concepts_of_parts(tokens[position])
        yield from [concepts] * length
        position += length


def _borrowed(phrase: str) -> frozenset[str]:
    if len(phrase) < MIN_FOREIGN_LENGTH:
        return _NONE
    return frozenset(concept for language in LANGUAGES for concept in language.phrases.get(phrase, ()))


def _time_of_day(tokens: Sequence[str]) -> str | None:
    """Write "10:30 pm" as "22:30", so that either finds the other."""
    if not (clock := _CLOCK.fullmatch(tokens[0])):
        return None
    hour, minute = int(clock[1]), clock[2] or "00"
    if tokens[-1] in ("am", "pm") and hour <= 12:
        return f"{hour % 12 + 12 * (tokens[-1] == 'pm')}:{minute}"
    return f"{hour}:{minute}" if ":" in tokens[0] else None


def name_of(language: str) -> str:
    """Return a language's English name, or else its tag."""
    tag = tag_for(language)
    return LANGUAGES[TAGS.index(tag)].name if tag.partition("-")[0] == language.partition("-")[0] else language
