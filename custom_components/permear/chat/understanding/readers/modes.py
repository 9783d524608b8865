"""Being away, having guests, and the end of either."""

from ....core.rules.rule import RuleKind
from ..commands import AddRule, Command, Doubt, Inexpressible, RemoveRule
from ..events import presence
from ..parts import Said
from ..senses import Sense
from .reader import Reader, end_of, is_a_question

_FRIDAY = 4
_OF_EITHER: tuple[Sense, ...] = (
    "i", "we", "us", "me", "everyone", "all", "is", "is_a", "gets", "did", "now", "mode", "operate", "start", "on", "want",
    "could_you", "would_you", "for_the_record", "actually", "again", "home", "and", "for", "from", "in", "number", "any",
    "pronoun", "that", "left", "at", "yes", "light_verb", "only", "but", "asks",
)  # fmt: skip
_ENDING: tuple[Sense, ...] = ("stop", "remove", "off", "finished", "gone", "not", "anymore", "was", "away", "back")


def read_mode(reader: Reader, said: Said) -> Command | None:
    """Read one. What only may happen, or has not begun, sets no mode."""
    if is_a_question(said) or said.has("hedge", "if", "when"):
        return None
    rest, timing = reader.timed(said)
    if "in" in timing.lengths and said.has("until"):  # "until three days from now"
        timing.lengths = {"for": timing.lengths["in"]}
    is_of_guests = rest.has("guests", "hosting") or (rest.has("someone") and rest.has("left") and rest.has("we"))
    if (
        _has_ended(rest, is_of_guests=is_of_guests)
        and not (timing.begins_later and not rest.has("was", "did", "gone"))
        and not timing.last_day
        and not timing.lengths
    ):
        return RemoveRule(None, (RuleKind.GUESTS if is_of_guests else RuleKind.AWAY,))
    if rest.has("was"):
        return None
    if is_of_guests:
        # "My parents are staying with us": whoever they are, they are guests.
        who: tuple[Sense, ...] = ("word", "someone") if rest.has("hosting") else ("someone",)
        is_meant = (
            rest.is_only(*_OF_EITHER, *who, "guests", "hosting", "away")
            and rest.has_one_name
            and not (rest.has("away") and not rest.has("left"))
        )
        is_meant &= rest.has("guests") or bool(timing) or (rest.has("word") and rest.has("us", "we"))
    else:
        cues: tuple[Sense, ...] = ("away", "trip", "gone", "nobody", "not", "off")
        is_empty = (
            presence(Said(tuple(part for part in rest if not part.means("now", "for_the_record", "i", "did")))) is False
        )
        is_coming_back = rest.has("home", "back") and not rest.has("not", "nobody") and not timing
        is_leaving = (rest.has("trip") and not is_coming_back) or (
            rest.has("away", "gone") and (rest.has("mode") or bool(timing))
        )
        is_out = rest.has("not") and rest.has("home") and rest.has("i", "we") and bool(timing)
        is_back_later = (
            rest.has("back") and (bool(timing.days) or "in" in timing.lengths) and rest.has("trip", "away", "gone")
        )
        where: tuple[Sense, ...] = ("word",) if rest.has("trip") and _names_only_a_place(rest) else ()
        is_meant = rest.is_only(*_OF_EITHER, *cues, *where, "back") and (
            is_empty or is_out or (is_leaving and not rest.has("not"))
        )
        if is_meant and is_back_later:  # "we are away, back on Friday"
            timing.last_day, timing.days = timing.days[-1] if timing.days else None, timing.days[:-1]
            timing.lengths = {"for": timing.lengths["in"]} if "in" in timing.lengths else timing.lengths
    if not is_meant:
        return None
    if timing.begins_later or timing.repeats or timing.is_muddled:
        return Inexpressible(said.phrase.verbatim, "later_mode")
    if not is_of_guests and not timing and not rest.has("we", "everyone", "nobody", "mode", "i"):
        return None
    doubt = Doubt.ALONE if not is_of_guests and rest.has("i") and not rest.has("we", "everyone", "mode") else None
    if not is_of_guests and "weekend" in timing.marks and not timing.last_day and reader.now.weekday() < _FRIDAY:
        doubt = Doubt.READING
    return AddRule(reader.rule(RuleKind.GUESTS if is_of_guests else RuleKind.AWAY, until=end_of(timing)), doubt=doubt)


def _names_only_a_place(said: Said) -> bool:
    """Tell "on holiday in Spain" from "Anna is on holiday"."""
    return not said[: said.find("trip")].has("word") and len(said.all("word")) <= 2


def _has_ended(said: Said, *, is_of_guests: bool) -> bool:
    who: tuple[Sense, ...] = ("guests", "hosting") if is_of_guests else ("trip",)
    if not said.is_only(*_OF_EITHER, *_ENDING, *who):
        return False
    is_over = any(not part.means("trip") for part in said.all("stop", "remove", "off", "finished"))
    if said.has("not"):
        return said.has("anymore") and said.has(*who, "away") and not is_over
    if is_of_guests:
        return is_over or said.has("gone", "away")
    if said.has("back") or (said.has("home") and said.has("again")):
        return said.has("i", "we", "everyone", "trip", "home")
    is_over &= said.has("mode") or not said.has("off")  # "we're off on holiday"
    return (
        (is_over and said.has("mode", "trip"))
        or (said.has("home") and said.has("trip") and said.has("from"))
        or (said.has("home") and said.has("we", "everyone") and not said.has("away", "gone", "trip"))
    )
