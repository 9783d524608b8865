"""Who may hear what was said, as far as its words show.

No list can hold every way of asking for secrecy. So the list that decides is the one of harmless words: a word that
it lacks keeps a fact private, or makes PERMEAR ask. The words are in each language's `privacy.toml`.
"""

import re
from collections.abc import Collection
from functools import cache
from itertools import chain, dropwhile

from ...core.text import fold
from ..folders import TAGS, read_toml
from .lexicon import LANGUAGES, MIN_PART_LENGTH, Word, language_of, read, split, stems

_LISTS = [read_toml(tag, "privacy") for tag in TAGS]


def _in_any_language(kind: str) -> str:
    return "|".join(sign for language in _LISTS for sign in language["signs"][kind].split())


_SENTENCE_END = re.compile(r"[.!?;\n]+(?!\d)")
_CLAUSE_END = re.compile(r"[.!?;:,(\n\u2013\u2014](?!\d)|\s-\s")
_WITH_DIGITS = re.compile(r"\S*\d\S*")
_FEW_DIGITS = re.compile(r"\d{3}|\d[ ,-]+\d+[ ,-]+\d")
# Four digits or more, however they are spaced, or a long word with a digit in it.
_OPAQUE = re.compile(r"\d(?:[ -]?\d){3}|\b(?=\w*\d)(?=\w*[^\W\d]{2})\w{6,}")
_QUANTITY = re.compile(
    r"\d{4}-\d\d-\d\d|\b\d\d?[./]\d\d?[./]\d{2,4}\b"
    rf"|\b(?:{_in_any_language('before_a_year')}) (?:19|20)\d\d\b"
    rf"|\d+ ?(?:%|°|(?:{_in_any_language('unit')})\b)"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
# One plain statement is seldom longer. Speech to text leaves no comma to show where a second begins.
_LONGEST_STATEMENT = 14
# "Not a word to Emma" names someone, and little else.
_MOST_IN_AN_ASIDE = 2


@cache
def _signs(kind: str) -> list[re.Pattern[str]]:
    """Return a pattern for each language. A home that never chats never needs one."""

    def pattern(sign: str) -> str:
        return sign.removeprefix("-") if sign.startswith("-") else rf"\b{sign}"

    rows = (language["signs"][kind].split() for language in _LISTS)
    return [re.compile(rf"(?:{'|'.join(map(pattern, row)).replace('_', ' ')})\b") for row in rows]


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


def _shows(kind: str, spaced: str) -> bool:
    return any(sign.search(spaced) for sign in _signs(kind))


def _without(kind: str, spaced: str) -> str:
    for sign in _signs(kind):
        spaced = sign.sub("|", spaced)
    return spaced


class _Vocabulary:
    """One language's harmless words."""

    def __init__(self, position: int) -> None:
        words = _LISTS[position]["words"]
        self.things = frozenset(split(words["things"]))
        self.known = self.things | frozenset(split(words["plain"]))
        self.requests = frozenset(split(words["requests"]))
        self.doubt, self.back, self.reserve = (_signs(kind)[position] for kind in ("doubt", "back", "reserve"))
        self._endings = [ending.partition(">")[::2] for ending in words["endings"].split()]
        self._compounds: bool = words.get("compounds", False)

    def holds(self, word: str, among: Collection[str]) -> bool:
        """Tell whether a word is one of these, in any form, or a compound of harmless words that ends in one."""
        if word in among or any(
            word.endswith(ending) and len(base := word.removesuffix(ending) + instead) > 2 and base in among
            for ending, instead in self._endings
        ):
            return True
        cuts = range(MIN_PART_LENGTH - 1, len(word) - 2) if self._compounds else ()
        return any(
            (word[:cut] in self.known or (word[cut - 1] in "sn" and word[: cut - 1] in self.known))
            and self.holds(word[cut:], among)
            for cut in cuts
        )

    def covers(self, sentences: list[list[str]], names: Collection[str]) -> bool:
        stating = [[word for word in words if word not in self.requests] for words in sentences]
        return any(stating) and all(
            all(word in names or self.holds(word, self.known) for word in words)
            and any(word in names or self.holds(word, self.things) for word in words)
            for words in stating
            if words
        )


_vocabulary = cache(_Vocabulary)


def asks_secrecy(text: str) -> bool:
    """Tell whether a text asks, in one of the common ways, to be kept from others."""
    return any(_shows("secrecy", _without("not_secrecy", _spaced(part))) for part in _SENTENCE_END.split(text))


def is_about_the_home(text: str, names: Collection[str] = (), people: Collection[str] = ()) -> bool:
    """Tell whether a text is plainly and only about a thing, a room or upkeep.

    `names` are those of the rooms and devices that it mentions, and `people` the residents'.
    """
    if asks_secrecy(text) or holds_code(text) or speaks_of_a_person(text, people) or _remarks_on_itself(text):
        return False
    return _has_only_plain_words(text, split(" ".join(names)))


def _has_only_plain_words(text: str, names: Collection[str] = ()) -> bool:
    parts = _SENTENCE_END.split(text)
    sentences = [split(_without("harmless", _spaced(_WITH_DIGITS.sub(" ", part)))) for part in parts]
    return any(_vocabulary(position).covers(sentences, names) for position in range(len(_LISTS)))


def _remarks_on_itself(text: str) -> bool:
    """Tell "..., this must not get out", which is all harmless words, by a later clause that names nothing."""
    vocabulary = _vocabulary_of(text)
    clauses = _clauses(text, vocabulary)
    return bool(_shows("remark", " ".join(chain(*clauses)))) or any(
        not any(vocabulary.holds(word, vocabulary.things) for word in words)
        and vocabulary.reserve.search(" ".join(words))
        for words in clauses[1:]
    )


def speaks_of_a_person(text: str, people: Collection[str]) -> bool:
    """Tell whether a text has an "I" or a "my", or the name of one of these."""
    is_named = not set(split(text)).isdisjoint(split(" ".join(people)))
    return is_named or _shows("person", _without("harmless", _spaced(text)))


def may_be_a_confidence(text: str) -> bool:
    """Tell whether something that is not about the home is more than one plain statement, or is someone's own code."""
    vocabulary, spaced = _vocabulary_of(text), _spaced(text)
    clauses = _clauses(text, vocabulary)
    return (
        asks_secrecy(text)
        or len(clauses) > 1
        or any(len(words) > _LONGEST_STATEMENT or vocabulary.doubt.search(" ".join(words)) for words in clauses)
        or (holds_code(text) and _shows("person", spaced))
    )


def _vocabulary_of(text: str) -> _Vocabulary:
    return _vocabulary(LANGUAGES.index(language_of(split(text))))


def _clauses(text: str, vocabulary: _Vocabulary) -> list[list[str]]:
    """Return each clause's words, less the "please remember that" at its start."""
    clauses = (_spaced(part).split() for part in _CLAUSE_END.split(text))
    return [stated for words in clauses if (stated := list(dropwhile(vocabulary.requests.__contains__, words)))]


def is_an_aside(text: str) -> bool:
    """Tell whether a text says nothing of its own, but something about what was said before it."""
    vocabulary, spaced = _vocabulary_of(text), _spaced(text)
    own = [word for word in read(vocabulary.doubt.sub("", _without("secrecy", spaced))) if not word.is_weak]
    if any(word.text in vocabulary.things for word in own):
        return False
    return len(own) <= _MOST_IN_AN_ASIDE or bool(vocabulary.back.match(spaced))


def has_a_reservation(text: str) -> bool:
    """Tell whether a remark on what was said before might ask for secrecy, in words that no list has."""
    vocabulary, spaced = _vocabulary_of(text), _spaced(text)
    is_bare = all(word.is_weak for word in read(vocabulary.doubt.sub("", spaced)))
    return bool(vocabulary.reserve.search(spaced)) and (is_bare or points_back(text))


def names_only(wish: str, fact: str, people: Collection[str]) -> bool:
    """Tell whether a wish for secrecy speaks of what a fact is about, and leaves the rest of it out."""
    named = stems(_vocabulary_of(wish).doubt.sub("", _without("secrecy", _spaced(wish)))) - stems(" ".join(people))
    return bool(named) and named < stems(fact)


def points_back(text: str) -> bool:
    """Tell whether a text has an "it" or a "that"."""
    return bool(_vocabulary_of(text).back.search(_spaced(text)))


def holds_code(text: str) -> bool:
    """Tell whether a text may hold a password, a PIN or the like."""
    return _plainly_holds_code(text) or _might_hold_code(text)


def _figures(text: str) -> str:
    """Return a text without its dates and quantities."""
    figures = _QUANTITY.sub("", fold(text))
    return _YEAR.sub("", figures) if _shows("month", _spaced(text)) else figures


def _plainly_holds_code(text: str) -> bool:
    spaced = _without("not_code", _spaced(text))
    has_digits = bool(_OPAQUE.search(figures := _figures(text)) or _FEW_DIGITS.search(figures))
    return (
        _shows("code", spaced)
        or (has_digits and _shows("guarded", spaced))
        or (has_digits and _shows("locked", spaced) and not _shows("part", spaced))
    )


def _might_hold_code(text: str) -> bool:
    spaced = _without("not_code", _spaced(text))
    return (
        "| | |" in _without("digit", _spaced(text))
        or (_shows("guarded", spaced) and not _has_only_plain_words(text))
        or (bool(_OPAQUE.search(_figures(text))) and not _shows("part", spaced))
    )


def may_show(fact: str, said: str) -> bool:
    """Tell whether a fact may go to a model with a turn. A code goes only if the turn asks for that very code."""
    if not holds_code(fact):
        return True
    asked, stated = _spaced(said), _spaced(fact)
    subject, spoken_of = _subject(stated), _subject(asked)
    names_a_code = _shows("code", _without("not_code", asked))
    if not spoken_of or not subject:  # "What is my PIN?"
        return names_a_code and not _found("code", asked).isdisjoint(_found("code", stated))
    shared = [word for word in spoken_of if any(_is_same(word, other) for other in subject)]
    one, other = _found("which_one", asked), _found("which_one", stated)
    if not shared or (one and other and one.isdisjoint(other)):
        return False
    if names_a_code or (_shows("how", asked) and _shows("access", asked)):
        return True
    is_all_of_it = len(shared) == len(spoken_of)
    if _plainly_holds_code(fact):
        return is_all_of_it and _shows("what", asked) and not _shows("code", stated)
    # It may be an address or a phone number.
    return is_all_of_it or len(shared) > 1 or _shows("call", asked) or _shows("access", asked)


def _found(kind: str, spaced: str) -> set[str]:
    return {found[0] for sign in _signs(kind) for found in sign.finditer(spaced)}


def _subject(spaced: str) -> list[Word]:
    """Return the words that say which code it is. "Garagencode" is the garage's."""
    return [word for word in read(_without("code", spaced)) if not word.is_weak and word.text.isalpha()]


def _is_same(word: Word, other: Word) -> bool:
    shorter, longer = sorted((word.stem, other.stem), key=len)
    is_a_part = len(shorter) > MIN_PART_LENGTH and shorter in longer
    return (
        is_a_part or not word.forms.isdisjoint(other.forms) or bool(word.concepts and word.concepts == other.concepts)
    )
