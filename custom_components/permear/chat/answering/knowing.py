"""Finding the fact that answers a question, or that a new statement puts right."""

from collections.abc import Sequence

from ...core.fact import Fact
from ...language.reading.lexicon import MIN_PART_LENGTH, Word, read, split
from ...language.reading.privacy import may_show
from ..understanding.parts import Said
from ..understanding.senses import QUESTION_WORDS, TELLING, Senses

_MOST_ANSWERS = 3
_OF_TIME: Senses = (
    "weekday", "month", "date", "clock", "length", "daily", "monthly", "workdays", "weekend", "morning", "afternoon",
    "evening", "night", "today", "tomorrow", "yesterday", "next_week", "last_week", "last_month", "this_month",
)  # fmt: skip
_OF_PLACE: Senses = ("in_place", "about", "above", "below", "between", "before", "after", "next", "place")

_VERBS: Senses = ("is", "is_a", "was", "gets", "light_verb", "changed", "asks", "now")
_SAY_NOTHING: Senses = (
    *_VERBS, *QUESTION_WORDS, *TELLING, "filler", "knows", "want", "could_you", "would_you", "again", "i", "me", "we",
    "you", "left", "did", "last", "next", "show", "days", "closed", "away", "on", "off", "remove", "usually",
    "how_often", "how_much",
)  # fmt: skip

type Split = tuple[Fact, Said]


def answering(question: Said, facts: Sequence[Split]) -> list[Fact]:
    """Return those that clearly answer it. One shared word is not enough: the spare tyre is not the spare key."""
    asked, scored = _words(question), list[tuple[tuple[int, int], Fact]]()
    for fact, said in facts:
        stated = read(fact.text)
        missing = sum(not _is_among(word, stated) for word in asked)
        subject = _words(said, _subject(said))
        is_about_it = bool(subject) and all(_is_among(word, asked) for word in subject)
        is_enough = not missing or (
            missing == 1 and (len(asked) > 2 or (is_about_it and not question.has("what", "how")))
        )
        is_in_its_words = any(_is_among(word, stated, exactly=True) for word in asked) or (is_about_it and not missing)
        if (
            asked
            and is_enough
            and is_in_its_words
            and _is_of_the_sort(question, said)
            and may_show(fact.text, question.phrase.verbatim)
        ):
            scored.append(((missing, sum(not _is_among(word, stated, exactly=True) for word in asked)), fact))
    best = [fact for missing, fact in scored if missing == min(each for each, _ in scored)]
    return sorted(best, key=lambda fact: -fact.at)[:_MOST_ANSWERS]


def _is_of_the_sort(question: Said, fact: Said) -> bool:
    """Tell whether it could: that the boiler was serviced in March does not say where it is."""
    if question.has("where"):
        return fact.has(*_OF_PLACE) and not fact[-1:].has("weekday", "month", "date")
    return fact.has(*_OF_TIME, "number") or not question.has("what_time")


def corrected(statement: Said, facts: Sequence[Split]) -> tuple[Fact, bool] | None:
    """Return the one fact about the same subject, and whether it surely says the same sort of thing of it."""
    subject, found = _words(statement, _subject(statement)), list[tuple[Fact, bool, bool]]()
    for fact, said in facts:
        other = _words(said, _subject(said))
        within, holds = (all(_is_among(w, b, exactly=True) for w in a) for a, b in ((subject, other), (other, subject)))
        if subject and other and (within or holds):
            found.append((fact, within and holds, _sort_of(statement) == _sort_of(said)))
    best = [each for each in found if each[1:] == max(other[1:] for other in found)]
    return (best[0][0], all(best[0][1:])) if len(best) == 1 else None


def _subject(said: Said) -> Said:
    """Return what stands before its verb or, if that is not known, before the first time, number or second article."""
    start = said.after("opener", "actually", "article")
    verb = next((at for at, part in enumerate(start) if at and part.means(*_VERBS) and not part.means("and")), None)
    verb = verb or next((at for at, part in enumerate(start) if at and part.means(*_VERBS)), None)
    return start[: verb or len(start) - len(start[1:].after("word", "in_place"))].before("filler")


def _sort_of(said: Said) -> str:
    value = said[said.parts.index(subject.parts[-1]) + 1 :] if (subject := _subject(said)) else said
    if value.has("weekday", "month", "date", "daily", "monthly"):
        return "day"
    if any(not part.means("filler") for part in value.all("number", "clock")):
        return "number"
    if value.has(*_OF_PLACE):
        return "place"
    return "name" if any(part.phrase.text[0].isupper() for part in value.all("word")) else "other"


def _words(said: Said, among: Said | None = None) -> list[Word]:
    """Return what it is about. "Safe" and "note" are words for things too, though they have other senses."""
    telling = [part for part in (said if among is None else among) if part.is_word or not part.means(*_SAY_NOTHING)]
    own = {token for part in telling for token in split(part.phrase.text)}
    # It is read whole, since its little words show its language.
    return [word for word in read(said.phrase.text) if word.text in own and not word.is_weak and len(word.text) > 1]


def _is_among(word: Word, others: Sequence[Word], *, exactly: bool = False) -> bool:
    return any(
        word.forms & other.forms
        or _is_a_part(word, other)
        or (not exactly and (word.concepts & other.concepts or _is_a_part(other, word)))
        for other in others
    )


def _is_a_part(word: Word, whole: Word) -> bool:
    """Tell "Schlüssel" in "Ersatzschlüssel"."""
    is_long = len(word.text) >= MIN_PART_LENGTH and len(whole.text) >= len(word.text) + 3
    return is_long and (whole.text.startswith(word.text) or whole.text.endswith(word.text))
