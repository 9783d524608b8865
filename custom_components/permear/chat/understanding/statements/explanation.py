"""Reading an answer to "was that expected?"."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from ....core.clock import DAY
from ..readers.reader import is_a_question, opened
from ..senses import QUIETING, TELLING
from ..timing import Timing
from ..timing_reader import take_timing
from .dating import last_day_in
from .statement import Statement

_FEW_WORDS, _A_STORY = 3, 6


@dataclass(frozen=True, slots=True)
class Explanation:
    """What is said of something that was told."""

    vouches: bool
    """It was all right, or somebody known."""
    names_someone: bool
    """It says who that was, and so is about an alert even hours later."""
    recurs: bool
    is_once: bool
    is_bare: bool
    """It is little more than "yes"."""
    until: float | None
    weekdays: tuple[int, ...]


def explanation_in(statement: Statement, now: datetime) -> Explanation | None:
    """Return None for a question, a request, or anything that shows unease."""
    said = statement.said
    is_a_request = opened(said).after("yes").starts("operate", "remember", "forget", *TELLING, *QUIETING, "could_you")
    is_denied = statement.is_at(0, "not") and not statement.is_at(0, "vouches")
    if not said or said.has_question_mark or is_a_request or is_denied or statement.has("alarmed"):
        return None
    if is_a_question(said) and not statement.has("vouches"):
        return None
    _, timing = take_timing(statement.splitter.vocabulary, said, now, bare_hours=False)
    until = _end(statement, timing)
    weekdays = tuple(sorted(timing.weekdays)) if timing.repeats else ()
    is_bare = len(said) <= _FEW_WORDS and not said.has("word", "me", "i", "we", "us")
    is_of_someone = statement.has("he", "she", "speaker") or said.has("usually")
    signs = (bool(until or timing.repeats), statement.has("recurs"), is_of_someone)
    # A story with no sign that it will happen again is of one night.
    is_a_story = len(said) > _A_STORY and not statement.has("recurs")
    is_once = until is None and not timing.repeats and (statement.has("once") or is_a_story)
    vouching = [span for span in statement.find("vouches") if not _is_of_another_matter(statement, span)]
    vouches = bool(vouching) or (is_once and statement.has("once"))
    names_someone = any(_names_someone(statement, span) for span in vouching)
    return Explanation(vouches, names_someone, sum(signs) > 1, is_once, is_bare, until, weekdays)


def _is_of_another_matter(statement: Statement, span: range) -> bool:
    """Tell "the weather is fine" and "it is okay to water the plants" from "that is fine"."""
    start = next((at + 1 for at in range(span.start - 1, -1, -1) if statement.pauses_after(at)), 0)
    has_a_subject = len(span) == 1 and any(statement.parts[at].is_word for at in range(start, span.start))
    goes_on = not statement.pauses_after(span.stop - 1) and statement.parts[span.stop].means("to")
    return has_a_subject or goes_on


def _names_someone(statement: Statement, span: range) -> bool:
    """Tell "that is my son" and "it was me" from "it is my turn". After "it is fine", someone may be spoken of."""
    if statement.is_at(span[-1], "determiner"):
        name = statement.name_at(span[-1])
        return bool(name) and (statement.is_a_being(name) or statement.has("he", "she", "they"))
    return statement.parts[span[-1]].means("me", "us", "i", "we") or statement.has("he", "she", "being")


def _end(statement: Statement, timing: Timing) -> float | None:
    """Return when it is over, if that is said and is not today. "Until 2" is when somebody works."""
    today, parts = timing.now.date(), statement.parts
    is_a_range_of_weekdays = bool(timing.days) and timing.repeats and "date" not in timing.marks  # "Mondays to Fridays"
    last = timing.last_day[0] if timing.last_day and not is_a_range_of_weekdays else last_day_in(statement)
    if last is None and "this_month" in timing.marks:
        last = today.replace(day=monthrange(today.year, today.month)[1])
    for at, part in enumerate(parts):
        lead = next((step for step in range(1, 5) if at >= step and parts[at - step].means("until")), None)
        if part.means("month") and lead:
            month = int(statement.splitter.vocabulary.values["months"][part.phrase.key])
            first = date(today.year + (month < today.month), month, 1)
            is_its_end = lead > 1  # "until the end of March"
            last = first.replace(day=monthrange(first.year, month)[1]) if is_its_end else first - timedelta(days=1)
    if last and last > today:
        return timing.end_of(last)
    span = timing.lengths.get("next") or timing.lengths.get("for") or timing.lengths.get("above")
    return timing.now.timestamp() + span if span and span > DAY else None
