"""The days, figures and places that a sentence gives."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from ....language.reading.lexicon import read
from ..parts import Part
from ..timing import DAY_PARTS
from .sentence import VERBS, Sentence

LENGTH, CLOCK = "length", "o'clock"


class Sort(Enum):
    """What kind of thing a value says."""

    DAY = auto()
    FIGURE = auto()
    """A number, a time of day, a length or a code."""
    PLACE = auto()


@dataclass(frozen=True, slots=True)
class Value:
    """The words from `start` up to `end`. Those from `lead` on introduce it, as "on" does "Tuesday"."""

    sort: Sort
    lead: int
    start: int
    end: int
    meaning: tuple[object, ...]
    unit: str | None = None
    says_which: bool = False
    """It is part of a name: "the 9V battery" is another thing than "the 12V battery"."""

    def is_like(self, other: "Value") -> bool:
        return self.sort is other.sort and (self.unit == other.unit or None in (self.unit, other.unit))

    def is_the_same(self, other: "Value") -> bool:
        return self.sort is other.sort and self.meaning == other.meaning

    @property
    def span(self) -> range:
        return range(self.start, self.end)


def values_in(said: Sentence) -> list[Value]:
    """Return them in order. Only the first place counts."""
    found, at = list[Value](), 0
    while at < len(said):
        found += [_day_or_figure(said, at, found[-1].end if found else 0)] if said.gives_a_value(at) else []
        at = max(at + 1, found[-1].end if found else 0)
    found = [replace(value, says_which=_says_which(said, value)) for value in found]
    place = _place(said, {at for value in found if not value.says_which for at in range(value.lead, value.end)})
    return sorted([*found, *filter(None, [place])], key=lambda value: value.start)


def _day_or_figure(said: Sentence, start: int, earliest: int) -> Value:
    is_a_day, end = said.is_a_day(start), _end(said, start)
    while start > earliest and _is_glued(said, start):  # the "AB" of "AB-7734"
        start -= 1
    lead = start
    while lead > earliest and not said.pauses_after(lead - 1) and _leads_to_a_value(said, lead - 1):
        lead -= 1
    parts = list(dict.fromkeys(said.parts[start:end]))
    meaning = tuple(_meaning(said, part) for part in parts)
    if is_a_day:
        return Value(Sort.DAY, lead, start, end, meaning)
    return Value(Sort.FIGURE, lead, start, end, meaning, _unit_of(parts[-1]))


def _end(said: Sentence, start: int) -> int:
    """Take in "and Friday", "to 120" and a year, but not the second day of "not Sunday Monday"."""
    is_a_day, end = said.is_a_day(start), start + 1
    is_alike = said.is_a_day if is_a_day else said.is_a_figure
    while end < len(said):
        last, part, is_paused = said.parts[end - 1], said.parts[end], said.pauses_after(end - 1)
        if part is not last and part.means("weekday") and last.means("weekday") and not is_paused:
            break
        step = end + part.means("and", "or", "through", "until")
        is_a_year = is_a_day and len(said.keys[end]) == 4 and said.keys[end].isdecimal()
        if is_a_year or (_is_glued(said, end) and not is_paused):
            end += 1
        elif step < len(said) and is_alike(step) and (is_a_day or not is_paused):
            end = step + 1
        else:
            break
    return end


def _is_glued(said: Sentence, at: int) -> bool:
    return not any(map(str.isspace, said.phrase.tokens[at].before))


def _leads_to_a_value(said: Sentence, at: int) -> bool:
    is_of_time = said.parts[at].means("every", "next") and not said.is_at(at, *VERBS)
    return is_of_time or said.is_at(at, "preposition", "determiner")


def _says_which(said: Sentence, value: Value) -> bool:
    """Tell "bedroom 2 is", "the 2024 receipts" and "the CO2 sensor" from "is 2", "in 2024" and "takes a CR2032"."""
    start, end, verb = value.start, value.end, said.verb
    is_a_code = said.keys[start].isalpha() and end > start + 1 and _is_glued(said, start + 1)
    if is_a_code and any(word.concepts for word in read(said.words_in(value.span))):
        return True
    if _leads_a_noun(said, value):
        return True
    if verb is None or end > verb or not value.lead or not _is_a_noun(said, value.lead - 1):
        return is_a_code and verb is not None and end <= verb
    # It follows the subject's noun. Where the verb comes last, it may be all that is said of that.
    is_attached = said.is_at(value.lead, "belongs_to") if value.lead < start else value.unit is None
    counts_something = verb == len(said) - 1 and _is_a_noun(said, end)  # "die Miete 950 Euro beträgt"
    says_more = any(at != verb and not said.is_at(at, "copula") for at in range(end, len(said)))
    return is_attached and says_more and not counts_something


def _leads_a_noun(said: Sentence, value: Value) -> bool:
    """After "a", it says what kind of thing that is, and not which."""
    if said.pauses_after(value.end - 1) or not _is_a_noun(said, value.end):
        return False
    before = said.past(value.start, "determiner") - 1
    if said.is_at(before, "determiner"):
        return not said.is_at(before, "indefinite")
    opens_it = value.start == 0 and said.verb is not None and said.verb > value.end
    return opens_it and value.unit is None


def _is_a_noun(said: Sentence, at: int) -> bool:
    return at < len(said) and at != said.verb and said.may_be_a_noun(at) and not said.is_at(at, *VERBS)


def _meaning(said: Sentence, part: Part) -> object:
    weekday = said.splitter.vocabulary.values["weekdays"].get(part.phrase.key)
    known = (weekday, part.dates or None, part.amount, part.seconds, part.times or None)
    return next((each for each in known if each is not None), part.phrase.key)


def _unit_of(part: Part) -> str | None:
    """Return enough of it to tell degrees from hours."""
    if part.amount is not None:
        return part.amount.unit and part.amount.unit[0].casefold()
    return CLOCK if part.times else LENGTH if part.seconds else None


def _place(said: Sentence, taken: set[int]) -> Value | None:
    verb, has_moved = said.verb, said.has("news") and said.has("light")
    first = 0 if verb is None or (verb > 1 and said.pauses_after(verb)) else verb + 1  # German may end in its verb
    towards = [range(at, at + 1) for at in said.whole if has_moved and said.keys[at] in said.grammar.settled]
    for lead in sorted([*said.find("place"), *towards], key=lambda span: span.start):
        is_of_a_name = said.is_at(lead.start - 1, "determiner") and not said.is_a_pronoun(lead.start - 1)
        if lead.start < first or not taken.isdisjoint(lead) or is_of_a_name:  # "the upstairs toilet"
            continue
        end = lead.stop
        while end < len(said) and not (end in taken or end == verb or said.is_at(end, "news", "also", "joint")):
            end += 1
            if said.pauses_after(end - 1):
                break
        span = range(lead.start, end)
        if said.is_at(lead.start, "with") and not _is_someone(said, range(lead.stop, end)):
            continue  # a key can be "with Maria", while "with a loose wire" is no place
        if any(map(said.may_be_a_noun, span)) and not any(said.parts[at].means(*DAY_PARTS) for at in span):
            meaning = tuple(sorted(said.stems(at for at in span if not said.is_at(at, "determiner"))))
            return Value(Sort.PLACE, lead.start, lead.stop, end, meaning)
    return None


def _is_someone(said: Sentence, span: range) -> bool:
    return bool(span) and (said.is_a_being(span) or any(map(said.is_capitalised, span)))
