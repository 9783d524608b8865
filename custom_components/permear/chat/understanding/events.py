"""A clause that says what a thing does or is: "the back door opens", "any battery is below 10 %"."""

from dataclasses import dataclass, replace

from ...core.rules.rule import Check
from .commands import ME, Group
from .parts import Part, Said
from .senses import DOINGS, KINDS, Doing, Senses
from .values import COMPARING, check_of, limits_in, numbers_in, with_numbered_names

_LONGEST_NAME = 8
_OF_AN_EVENT: Senses = (
    *DOINGS, *COMPARING, "word", "number", "pronoun", "that", "any", "every", "all", "is", "is_a", "was", "gets", "did",
    "left", "light_verb", "not", "again", "anymore", "now", "someone", "nobody", "i", "we", "and", "or", "warmth",
    "damp", "towards", "in",
)  # fmt: skip
_WHO: Senses = ("nobody", "someone", "we", "everyone")
_OUT: Senses = ("away", "trip", "gone")
_OPPOSITES: dict[Doing, Doing] = {
    "open": "closed", "locked": "unlocked", "armed": "disarmed", "on": "off", "home": "away", "offline": "online"
}  # fmt: skip
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


@dataclass(frozen=True, slots=True)
class Event:
    """It has `doings`, a `check` or a `state`, unless it names a direction with no number: "gets too warm"."""

    names: tuple[str, ...] = ()
    """None is "it"."""
    group: Group | None = None
    doings: tuple[Doing, ...] = ()
    check: Check | None = None
    state: str = ""
    """A state in the resident's own word, or the place that a person comes to or leaves."""
    is_negated: bool = False
    is_standing: bool = False
    """It was worded as how things stand ("is open"), and not as something that happens ("opens")."""
    is_left: bool = False
    is_with_me: bool = False
    """It is said of "Ben and I"."""
    is_of_both: bool = False
    """Several things may have to be so together."""
    is_vague: bool = False
    """It "reaches" a number, from whichever side it is on."""

    @property
    def name(self) -> str:
        return next(iter(self.names), "")


def opposite(doings: tuple[Doing, ...]) -> tuple[Doing, ...]:
    """Return what a thing is when it is none of these, as far as there is a word for that."""
    return tuple(_OPPOSITES[doing] for doing in doings if doing in _OPPOSITES)


def doings_of(part: Part | None) -> tuple[Doing, ...]:
    """Return all that a word can mean."""
    return tuple(doing for doing in DOINGS if part and part.means(doing))


def doing_in(said: Said) -> Part | None:
    """Find the one word for what it does. "On", "lock" and "left" have other uses, so they count only alone."""
    # The "on" of "on the left" and the "ein" of "ein Fenster" lead to a name.
    found = Said(
        tuple(p for p in said.all(*DOINGS) if not (p.means("filler") and said.past(p).starts("word", "article")))
    )
    leaves = found.all("left").all("away")
    plain = found.but("filler", "word").without(leaves)
    if found.has("away") and plain.has("home"):  # "has left home"
        return found.first("away")
    if not plain:
        return next(reversed((found.without(leaves) or found).parts), None)
    return None if plain.but(*doings_of(plain.parts[0])) else plain.parts[0]


def group_in(said: Said, *, is_asked: bool = False) -> Group | None:
    """Tell "any window", "a door" and "the windows" from one thing. In a question, any word for a kind is a group."""
    words, kinds = said.all("word"), said.all(*KINDS)
    if is_asked and len(kinds) > 1 and not words.but("doors", "windows"):
        return Group()
    kind = kinds[-1:]
    is_loose = bool(kind) and (is_asked or kind.has("several") or said.up_to(kind.parts[0]).ends("some"))
    if not (is_loose or said.has("any", "every", "all")):
        return None
    return Group(next((each for each in KINDS if kind.has(each)), None), said.without(kind).name)


def presence(said: Said) -> bool | None:
    """Read "nobody is home" or "we are in", as whether anyone is."""
    if not said.is_only(*_WHO, *_OUT, "is", "gets", "not", "home", "left", "all", "any") or not said.has(*_WHO):
        return None
    if said.has("nobody"):
        return False
    return said.has(*_OUT) == said.has("not") if said.has("home", *_OUT) else None


def read_event(said: Said) -> Event | None:
    """Read a clause from which the times have been taken. Every part must have a use."""
    limits = limits_in(said)
    said = with_numbered_names(said, limits)
    if not said.is_only(*_OF_AN_EVENT) or not said.has_one_name or numbers_in(said).without(limits):
        return None
    if limits:
        is_vague = not said.all(*COMPARING).but("reaches")
        check = check_of(said, limits)
        return _about(said, Event(check=check, is_standing=said.has("is"), is_vague=is_vague)) if check else None
    if doing := doing_in(said):
        return _doing(said, doing)
    if said.but("filler").has(*DOINGS):  # "opens or closes"
        return None
    if said.has("above", "below", "warmth", "damp"):
        return _about(said, Event())
    subject, state = said.cut("is", "gets", "is_a")
    if not state.has("word"):  # German has the verb last
        subject, state = subject[:-1], subject[-1:] + state
    is_read = subject.has("word") and state.has("word") and state.has("is", "gets", "is_a")
    return _about(subject, Event(state=state.name, is_negated=said.has("not"))) if is_read else None


def _doing(said: Said, doing: Part) -> Event | None:
    is_left = any(part is not doing or not part.means("away") for part in said.all("left"))
    is_standing = is_left or (said.has("is") and not said.has("gets") and not doing.means("did"))
    event = Event(
        doings=doings_of(doing), is_negated=said.has("not", "nobody"), is_standing=is_standing, is_left=is_left
    )
    subject, rest = said.up_to(doing), said.past(doing)
    if doing.means("home", "away") and subject.has("word") and rest.has("word"):  # "Anna arrives at work"
        is_where_from = doing.means("home") and rest.starts("from")
        return _about(subject, event if is_where_from else replace(event, state=rest.name))
    if doing.means("triggered") and subject.has("word") and rest.strays:  # "the dryer sounds funny"
        return None
    # "Leak" names the sensor too, but "movement" is no part of "the hall sensor".
    is_only_a_verb = doing.is_word and not doing.means(*KINDS) and len(said.all("word")) > 1
    return _about(subject + rest if is_only_a_verb else said, event)


def _about(said: Said, event: Event) -> Event | None:
    """Add the things that it is said of."""
    names = names_in(said)
    if len(said.all("word")) > _LONGEST_NAME or (
        len(names) > 1 and said.has("several", "any") and not said.has("article")
    ):
        return None
    if not names and {"home", "away"} & set(event.doings):
        return (
            replace(event, names=(ME,))
            if said.has("i")
            else replace(event, group=Group("people") if said.has("someone") else None)
        )
    event = replace(
        event, is_with_me=said.has("i") and said.has("and"), is_of_both=len(names) > 1 and not said.has("or")
    )
    return replace(event, names=names, group=group_in(said) if len(names) <= 1 else None)


def names_in(said: Said) -> tuple[str, ...]:
    """Return each name of "the gate or the back door". In "kitchen or bedroom window", both are windows."""
    *others, last = [each for each in said.split("and", "or") if each.name] or [Said()]
    shared = last.all("word")[1:].name if not last.has("article", "in_place", "some") else ""
    names = [f"{each.name} {shared}".strip() if len(each.all("word")) == 1 else each.name for each in others]
    return (*names, last.name) if last else ()
