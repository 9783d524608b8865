"""Being away, having guests, and the end of either."""

from dataclasses import replace

from ....core.rules.rule import RuleKind
from ..commands import AddRule, Command, Doubt, Inexpressible, RemoveRule
from ..events import presence
from ..parts import Said
from ..senses import Senses
from ..timing import Timing
from .reader import Reader, is_a_question, is_hedged, opened

_FRIDAY = 4
_OF_EITHER: Senses = (
    "i", "we", "us", "me", "everyone", "all", "any", "is", "is_a", "gets", "did", "left", "light_verb", "asks", "now",
    "mode", "operate", "start", "want", "could_you", "would_you", "for_the_record", "actually", "again", "home", "and",
    "but", "only", "number", "pronoun", "that", "yes", "in",
)  # fmt: skip
_GUESTS: Senses = ("guests", "hosting")
_OUT: Senses = ("away", "trip", "gone")
_OVER: Senses = ("stop", "remove", "off", "finished")
_LONGEST_PLACE = 2


def read_mode(reader: Reader, said: Said) -> Command | None:
    """Read one. What only may happen, or has not begun, sets no mode."""
    # German leaves "wir" out: "sind eine Woche weg".
    lacks_a_subject = (
        opened(said).starts("asks")
        and not said.has_question_mark
        and not said.has("we", "word", "guests", "mode", "everyone", "you")
    )
    if (is_a_question(said) and not lacks_a_subject) or is_hedged(said) or said.has("if", "when"):
        return None
    rest, timing = reader.timed(said)
    # "We've got people staying"
    is_of_guests = rest.has(*_GUESTS) or (rest.has("we") and rest.has("someone") and rest.has("left"))
    kind = RuleKind.GUESTS if is_of_guests else RuleKind.AWAY
    is_to_come = timing.has_an_end or timing.lengths or (timing.begins_later and not rest.has("was", "did", "gone"))
    if not is_to_come and (_have_gone(rest) if is_of_guests else _are_back(rest)):
        return RemoveRule(None, (kind,))
    if (
        rest.has("was")
        or (is_of_guests and rest.has("away"))
        or not (_have_guests(rest, timing) if is_of_guests else _are_away(rest, timing))
    ):
        return None
    if rest.has("back") or ("in" in timing.lengths and said.has("until")):
        timing = _as_an_end(timing)
    if not timing.is_only_an_end:
        return Inexpressible("later_mode")
    return AddRule(
        reader.rule(kind, until=timing.end_of_a_wish()), doubt=None if is_of_guests else _doubt(rest, timing)
    )


def _as_an_end(timing: Timing) -> Timing:
    """Take the time of "back on Friday" or "back in three days" for the end."""
    if "in" in timing.lengths:
        return replace(timing, lengths={"for": timing.lengths["in"]})
    return (
        replace(timing, last_day=timing.days[-1], days=timing.days[:-1])
        if timing.days and not timing.last_day
        else timing
    )


def _doubt(said: Said, timing: Timing) -> Doubt | None:
    if "weekend" in timing.marks and not timing.last_day and timing.now.weekday() < _FRIDAY:  # it would begin now
        return Doubt.READING
    if said.has("i") and not said.has("we", "everyone", "mode"):
        return Doubt.ALONE
    # "We're leaving" may be for an hour.
    return Doubt.READING if not timing and said.has("left") and not said.has("everyone", "mode", "trip") else None


def _have_guests(said: Said, timing: Timing) -> bool:
    # "My parents are staying with us": whoever they are, they are guests.
    who: Senses = ("word", "someone") if said.has("hosting") else ("someone",)
    is_theirs = said.has("we", "i", "us", "mode", "operate") or (said.has("guests") and said.has("hosting", "home"))
    is_plain = bool(timing) or (is_theirs and said.has("guests", "word"))
    return is_plain and said.is_only(*_OF_EITHER, *_GUESTS, *who) and said.has_one_name and not said.has("gone")


def _have_gone(said: Said) -> bool:
    if not said.is_only(*_OF_EITHER, *_GUESTS, *_OVER, "gone", "away", "not", "anymore", "was", "back"):
        return False
    return said.has("anymore") and not said.has(*_OVER) if said.has("not") else said.has(*_OVER, "gone", "away")


def _are_away(said: Said, timing: Timing) -> bool:
    # "On holiday in Spain" names a place, and "Anna is on holiday" a person.
    names_a_place = said.has("trip") and not said.cut("trip")[0].has("word") and len(said.all("word")) <= _LONGEST_PLACE
    if not (said.but("word") if names_a_place else said).is_only(*_OF_EITHER, *_OUT, "nobody", "not", "off", "back"):
        return False
    if said.has("pronoun") and not said.has("i", "we", "us", "everyone", "nobody", "mode"):  # "he is away this month"
        return False
    if presence(said.but("now", "for_the_record", "i", "did")) is False:
        return True
    if said.has("not"):
        return said.has("home") and said.has("i", "we") and bool(timing)
    if not timing:
        return (
            said.has("trip", "mode")
            and said.has(*_OUT)
            and said.has("we", "everyone", "i", "mode")
            and not said.has("home", "back")
        )
    return said.has(*_OUT)


def _are_back(said: Said) -> bool:
    if not said.is_only(*_OF_EITHER, *_OUT, *_OVER, "not", "anymore", "was", "back"):
        return False
    is_over = said.has(*_OVER) and (said.has("mode") or not said.has("off"))  # not "we're off on holiday"
    if said.has("not"):
        return said.has("anymore") and said.has(*_OUT) and not is_over
    if said.has("back") or (said.has("home") and said.has("again")):
        return said.has("i", "we", "everyone", "trip", "home")
    if said.has("home"):
        return said.has("from") if said.has("trip") else said.has("we", "everyone") and not said.has(*_OUT)
    return is_over and said.has("mode", "trip")
