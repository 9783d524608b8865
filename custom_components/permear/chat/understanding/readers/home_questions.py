"""Questions about how the home, or one thing in it, stands or stood."""

from ..commands import Command, Group, Happened, History, LastTime, Overview, StateOf, Topic, Usual, Which
from ..events import doing_in, doings_of, group_in, opposite
from ..measure import Measure
from ..parts import Said
from ..senses import KINDS, Sense, Senses
from ..spans import span_of, today_so_far
from ..timing import Timing
from ..values import check_of, implied_unit, limits_in, numbers_in, unnaming, values_in, with_numbered_names

_MEASURES: dict[Sense, Measure] = {
    "how_often": Measure.COUNT,
    "how_long": Measure.DURATION,
    "mean": Measure.MEAN,
    "lowest": Measure.LOWEST,
    "highest": Measure.HIGHEST,
    "how_much": Measure.TOTAL,
}
_WELL_OR_NOT: Senses = ("well", "fine", "wrong", "status", "odd", "normal")
_IN_OR_OUT = (("home",), ("away",))


def about_the_home(said: Said, timing: Timing) -> Command | None:
    """Read a question that names no one thing."""
    if said.has("unless") or numbers_in(said):  # no answer here leaves some out, or compares
        return None
    names = said.all("word").but(*KINDS)
    if _asks_what_happened(said, timing):
        is_while_out = said.has("away", "gone", "trip") or (said.has("not") and said.has("home"))
        return Happened(None if is_while_out and not timing else span_of(timing) or today_so_far(timing.now))
    if said.has("batteries") and (not names or (said.has("several", "any") and said.has("low"))):
        return Overview(Topic.BATTERIES)
    doings, is_now = doings_of(doing_in(said.but("well", "status", "wrong"))), _is_about_now(said, timing)
    if not names and doings in _IN_OR_OUT and said.has("who", "someone", "everyone", "nobody"):
        return Which(doings, Group("people")) if is_now else None
    if not said.has("word") and said.has(*_WELL_OR_NOT) and set(doings) <= {"home", "on", "stuck"}:
        is_of_one = said.has("pronoun") and not said.has("any", "all", "status", "home", "wrong")  # "is that ok?"
        return None if is_of_one else Overview(Topic.ALL_WELL)
    is_of_many = said.has("any", "all", "every", "several", "what") or not said.has("word", "pronoun")
    is_of_a_place = said.has("what") and said.cut("word")[0].before("article").ends("in_place")
    if (
        doings
        and is_now
        and (
            (is_of_many and (not names or is_of_a_place or said.has(*KINDS, "any")))
            or (said.has(*KINDS) and not names and not said.all("article").but("some"))
        )
    ):
        # Whoever asks whether all is shut wants to hear of what is not.
        is_of_the_rest = said.has("all", "every") and not said.has("what") and doings[0] in ("closed", "locked", "off")
        is_of_the_rest ^= said.has("not") and bool(opposite(doings[:1]))
        return Which(opposite(doings[:1]) if is_of_the_rest else doings, group_in(said, is_asked=True) or Group())
    return None


def _asks_what_happened(said: Said, timing: Timing) -> bool:
    if said.has("word") or (said.has("open", "unlocked", "left") and not said.has("happened")):
        return False
    is_past = said.has("was", "did") or (bool(timing) and not said.has("is"))
    return said.has("happened") or (is_past and said.has(*_WELL_OR_NOT, "alerts", "any", "how"))


def _is_about_now(said: Said, timing: Timing) -> bool:
    """Count "did I leave it open?" in, though its verb is past."""
    is_past = said.has("was", "did", "how_often", "how_long") and not said.has("is")
    return said.has("left", "forget") or not (is_past or said.has("what_time") or span_of(timing))


def about_a_thing(said: Said, timing: Timing) -> Command | None:
    """Read a question about what is named, or about "it"."""
    values = values_in(said) if said.has("normal", "odd", "usually", "fine", "low") else Said()
    limits = limits_in(said) if said.has("above", "below") else Said()
    said = with_numbered_names(said, values + limits)
    name, unit = said.name, implied_unit(said)
    is_of_it = (
        not said.without(unnaming(said)).name
        and said.has("normal", "odd", "low")
        and bool(values or said.has("pronoun"))
    )
    if (is_of_it or (name and (values or said.has("normal", "usually")))) and not said.has("what_time", "where", "who"):
        amount, name = values.parts[0].amount if values else None, "" if is_of_it else name
        return Usual(name) if amount is None else Usual(name, float(amount), amount.unit)
    if not (name or said.has("pronoun")) or said.has("unless") or (said.has("where") and not said.has("is")):
        return None
    doings, span, measure = doings_of(doing_in(said)), span_of(timing), _measure(said)
    is_past = span is not None or (said.has("was", "did", "last") and not said.has("left"))
    limit = check_of(said, limits) if limits else None
    # "How long has it been open?" asks when that began.
    is_of_its_start = measure is Measure.DURATION and (said.has("what_time") or not said.has("was", "did"))
    asks_when = is_of_its_start or (is_past and not measure)
    if not span and asks_when and said.has("what_time", "last", "how_long"):
        return LastTime(name, doings, limit=limit)
    if is_past or (measure and (measure is Measure.DURATION or not said.has("how"))):
        span = span or today_so_far(timing.now)
        return History(name, doings, unit, limit=limit, measure=measure or Measure.SUMMARY, span=span)
    return None if said.has("what_time", "who", "important") else StateOf(name, doings, unit, said.has("where"))


def _measure(said: Said) -> Measure | None:
    if said.has("how", "what") and said.has("above", "below") and not said.has("number", "lowest", "highest"):
        return Measure.HIGHEST if said.has("above") else Measure.LOWEST  # "how far did it drop?"
    return next((measure for sense, measure in _MEASURES.items() if said.has(sense)), None)
