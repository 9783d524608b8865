"""Finding the fact that answers a question."""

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
    gaps = {fact.id: _gaps(question, fact, said) for fact, said in facts}
    best = min(filter(None, gaps.values()), default=None)
    clear = [fact for fact, _ in facts if best and gaps[fact.id] == best]
    return sorted(clear, key=lambda fact: -fact.at)[:_MOST_ANSWERS]


def _gaps(question: Said, fact: Fact, said: Said) -> tuple[int, int] | None:
    """Count the question's words that a fact lacks, and those that it has only in other words. None if it won't do."""
    asked, stated, subject = _words(question), read(fact.text), _words(said, _subject(said))
    missing = [word for word in asked if not _is_among(word, stated)]
    inexact = sum(not _is_among(word, stated, exactly=True) for word in asked)
    is_about_it = bool(subject) and all(_is_among(word, asked) for word in subject)
    if not asked or (inexact == len(asked) and not is_about_it) or not _is_of_the_sort(question, said):
        return None
    if missing and not (is_about_it and len(missing) == 1 and _may_be_a_verb(question, missing[0])):
        return None
    return (len(missing), inexact) if may_show(fact.text, question.phrase.verbatim) else None


def _may_be_a_verb(question: Said, word: Word) -> bool:
    """Tell the "store" of "where do we store the ladder?" from the "guest" of "the guest password"."""
    part = next((each for each in question if word.text in split(each.phrase.text)), None)
    if part is None or not question.has("where", "what_time", "who"):
        return False
    return not (question.past(part).starts("word") or question.up_to(part).before("article").ends("in_place"))


def _is_of_the_sort(question: Said, fact: Said) -> bool:
    """Tell whether it could: that the boiler was serviced in March does not say where it is."""
    if question.has("where"):
        return fact.has(*_OF_PLACE) and not fact[-1:].has("weekday", "month", "date")
    return fact.has(*_OF_TIME, "number") or not question.has("what_time")


def _subject(said: Said) -> Said:
    """Return what stands before its verb or, if that is not known, before the first time, number or second article."""
    start = said.after("opener", "actually", "article")
    verb = next((at for at, part in enumerate(start) if at and part.means(*_VERBS) and not part.means("and")), None)
    verb = verb or next((at for at, part in enumerate(start) if at and part.means(*_VERBS)), None)
    return start[: verb or len(start) - len(start[1:].after("word", "in_place"))].before("filler")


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
