"""A clause that says what a thing does or is: "the back door opens", "any battery is below 10 %"."""

from dataclasses import dataclass, replace

from ...core.rules.rule import Check
from .amounts import Quantity
from .commands import ME, Group
from .parts import Part, Said
from .senses import DOINGS, KINDS, Doing, Sense

_LONGEST_NAME = 8
_COMPARING: tuple[Sense, ...] = ("above", "below", "reaches", "outside", "or_more", "or_less")
_OF_AN_EVENT: tuple[Sense, ...] = (
    *DOINGS, *_COMPARING, "word", "number", "pronoun", "any", "every", "is", "was", "gets", "did", "left", "not", "again",
    "anymore", "now", "someone", "nobody", "i", "we", "and", "or", "warmth", "damp", "between", "through", "at", "from",
    "that", "is_a", "all", "light_verb",
)  # fmt: skip
_OPPOSITES: dict[Doing, Doing] = {
    "open": "closed", "locked": "unlocked", "armed": "disarmed", "on": "off", "home": "away", "offline": "online"
}  # fmt: skip
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_DASHES = ("-", "\u2212", "\u2013")


@dataclass(frozen=True, slots=True)
class Event:
    """It has `doings` or a `check`, unless it names a direction with no number: "gets too warm"."""

    names: tuple[str, ...]
    """Empty is "it"."""
    group: Group | None = None
    doings: tuple[Doing, ...] = ()
    check: Check | None = None
    state: str = ""
    """A state in the resident's own word, or the place that a person comes to or leaves."""
    is_negated: bool = False
    is_state: bool = False
    """It was worded as how things stand ("is open"), and not as something that happens ("opens")."""
    is_left: bool = False
    is_vague: bool = False
    """It "reaches" a number, from whichever side it is on."""


def opposite(doings: tuple[Doing, ...]) -> tuple[Doing, ...]:
    """Return what a thing is when it is none of these, as far as there is a word for that."""
    return tuple(_OPPOSITES[doing] for doing in doings if doing in _OPPOSITES)


def doing_in(said: Said) -> Part | None:
    """Find the word for what it does. "On" and "lock" have other uses, so they count only if there is no other."""
    found = said.all(*DOINGS)
    plain = [part for part in found if not part.means("filler", "word")]
    if any(part.senses.isdisjoint(set(DOINGS) & plain[0].senses) for part in plain):
        # "Has left the door open" and "comes home" each say one thing.
        plain = [part for part in plain if not part.means("left")]
        plain = [part for part in plain if not part.means("home")] if said.has("away") else plain
        if any(part.senses.isdisjoint(set(DOINGS) & plain[0].senses) for part in plain):
            return None
    if plain and plain[0].means("left") and (other := [part for part in found if part.means("on", "off", "open")]):
        return other[-1]
    return plain[0] if plain else found[-1] if found else None


def doings_of(part: Part | None) -> tuple[Doing, ...]:
    """Return all that a word can mean."""
    return tuple(doing for doing in DOINGS if part and part.means(doing))


def group_in(said: Said, *, is_asked: bool = False) -> Group | None:
    """Tell "any window", "a door" and "the windows" from one thing."""
    words = said.all("word")
    kinds = [part for part in words if part.means(*KINDS)]
    if is_asked and len(kinds) > 1 and all(part.means("doors", "windows") for part in words):
        return Group()
    kind = next(reversed(kinds), None)
    is_loose = kind is not None and (kind.means("several") or is_asked or (said.has("some") and len(words) == 1))
    if not (is_loose or said.has("any", "every", "all")):
        return None
    return Group(
        next((each for each in KINDS if kind and kind.means(each)), None), said.without(*filter(None, [kind])).name
    )


def numbered_names(said: Said, *values: Part) -> Said:
    """Take a whole number that follows a word, and is none of these values, for part of a name: "bedroom 2"."""
    parts = list(said)
    for at, part in enumerate(parts):
        is_bare = part.amount is not None and part.amount.unit is None and part.phrase.text.isdecimal()
        if at and is_bare and part not in values and parts[at - 1].is_word:
            parts[at] = Part(frozenset({"word"}), part.phrase)
    return Said(tuple(parts))


def interval(values: list[Part]) -> tuple[Quantity, Quantity] | None:
    """Return two numbers in order, with the unit that either has. A lone one is both ends."""
    amounts = [part.amount for part in values if part.amount is not None]
    unit = next((each.unit for each in amounts if each.unit), None)
    ends = sorted(Quantity(each, each.unit or unit) for each in amounts)
    return (ends[0], ends[-1]) if 0 < len(ends) <= 2 else None


def values_in(said: Said) -> list[Part]:
    """Return the numbers, but for articles that are spelt like one and, if there are others, those of names."""
    numbers = [part for part in said.all("number") if not part.means("filler", "any")]
    unnamed = [part for part in numbers if part in numbered_names(said).parts]
    between = said[said.parts.index(numbers[0]) + 1 : said.parts.index(numbers[-1])] if numbers else said
    is_a_range = len(numbers) == 2 and all(part.means("and", "through", "until") for part in between)
    return numbers if is_a_range or not unnamed else unnamed


def read_event(said: Said) -> Event | None:
    """Read a clause from which the times have been taken. Every part must have a use."""
    if not said.is_only(*_OF_AN_EVENT) or not said.has_one_name:
        return None
    limits = _limits(said)
    said = numbered_names(said, *limits)
    if any(part not in limits and not part.means("filler", "any") for part in said.all("number")):
        return None
    event = Event(
        (),
        is_negated=said.has("not", "nobody"),
        is_state=said.has("is", "left") and not said.has("gets"),
        is_left=said.has("left"),
    )
    if limits:
        if not (check := _check(said, limits)):
            return None
        event = replace(
            event,
            check=check,
            is_negated=False,
            is_vague=not said.has("above", "below", "outside", "or_more", "or_less", "between"),
        )
    elif doing := doing_in(said):
        is_left = any(part is not doing or not part.means("away") for part in said.all("left"))
        # Portuguese "ficar aberta" is both "gets" and "left".
        is_state = is_left or (said.has("is") and not said.has("gets") and not doing.means("did"))
        event = replace(event, doings=doings_of(doing), is_left=is_left, is_state=is_state)
        cut = said.parts.index(doing)
        if doing.means("home", "away") and said[:cut].has("word") and said[cut + 1 :].has("word"):
            event, said = replace(event, state=said[cut + 1 :].name), said[:cut]
        elif doing.is_word and not doing.means(*KINDS) and len(said.all("word")) > 1:
            said = said.without(doing)
    elif said.has(*DOINGS):
        return None
    elif not said.has("above", "below", "warmth", "damp"):
        if (cut := _start_of_state(said)) is None:
            return None
        event, said = replace(event, state=said[cut:].name), said[:cut]
    return _with_things(event, said)


def _with_things(event: Event, said: Said) -> Event | None:
    if len(said.all("word")) > _LONGEST_NAME:
        return None
    names = tuple(name for each in said.split("and", "or") if (name := each.name))
    if any(part.means("is") for part in said.all("and")):  # Portuguese "e" and "é" are often typed alike
        names = (
            names
            if said.has("gets") or not event.is_state or len(said.all("is")) > 1
            else tuple(filter(None, [said.name]))
        )
    group = group_in(said) if len(names) <= 1 else None
    if not names and {"home", "away"} & set(event.doings):
        names, group = ((ME,), None) if said.has("i") else ((), Group("people") if said.has("someone") else None)
    return replace(event, names=names, group=group)


def _start_of_state(said: Said) -> int | None:
    """Find the "rinse" of "the washer's status is rinse". German has the verb after it."""
    verb, words = said.find("is", "gets", "is_a"), said.all("word")
    if verb is None or len(words) < 2 or not said[:verb].has("word"):
        return None
    return verb if said[verb:].has("word") else said.parts.index(words[-1])


def _limits(said: Said) -> list[Part]:
    """Return the numbers that something is compared with."""
    found: list[Part] = []
    for at, part in enumerate(said):
        before = said[:at].before("filler", "warmth", "damp", "from")[-1:] + said[:at][-1:]
        is_led = before.has(*_COMPARING, "between") or (bool(found) and before.has("and", "through", "number"))
        is_followed = said[at + 1 :].after("filler").starts("or_more", "or_less", "reaches", "above", "below")
        is_plain = part.amount is not None and (part.amount.unit or before.has("is", "gets", "at"))
        is_of_a_name = said[:at][-1:].has("word") and len(said.all("number")) > 1
        if part.amount is not None and (
            is_led or (not part.means("filler", "any") and (is_plain or (is_followed and not is_of_a_name)))
        ):
            found.append(part)
    return found


def _check(said: Said, limits: list[Part]) -> Check | None:
    implied = "°" if said.has("warmth") else "%" if said.has("damp") else None
    unit = next((part.amount.unit for part in limits if part.amount is not None and part.amount.unit), implied)
    sides: dict[str, Quantity] = {}
    for part in limits:
        at, value = said.parts.index(part), part.amount or 0.0
        # Before a limit, a dash that stands apart can only be its sign: "above - 12".
        is_negative = part.phrase.tokens[0].before.strip() in _DASHES and part is limits[0]
        since = max((said.parts.index(other) for other in limits if said.parts.index(other) < at), default=-1)
        near = said[at + 1 : at + 2].all("or_more", "or_less") or said[since + 1 : at].all("above", "below")[::-1]
        # "Drops to" yields to the "above" that follows it, and German puts "übersteigt" last.
        near = near or said[at:].all("above", "below")
        side = "below" if near and near[0].means("below", "or_less") else "above"
        sides["below" if side in sides else side] = Quantity(-abs(value) if is_negative else value, unit)
    if len(limits) == 2 and said.has("outside", "between"):
        low, high = sorted(Quantity(part.amount or 0.0, unit) for part in limits)
        return Check(below=low, above=high) if said.has("outside", "not") and low < high else None
    if len(sides) < len(limits) or (len(limits) == 2 and not (said.has("above") and said.has("below"))):
        return None
    above, below = sides.get("above"), sides.get("below")
    return Check(above=below, below=above) if said.has("not") else Check(above=above, below=below)


def presence(said: Said) -> bool | None:
    """Read "nobody is home" or "we are in", as whether anyone is."""
    who: tuple[Sense, ...] = ("nobody", "someone", "we", "everyone")
    if not said.is_only(*who, "is", "gets", "not", "home", "away", "trip", "gone", "left", "all", "any"):
        return None
    if said.has("nobody"):
        return False
    if not said.has(*who) or not said.has("home", "away", "trip", "gone"):
        return None
    return said.has("away", "trip", "gone") == said.has("not")
