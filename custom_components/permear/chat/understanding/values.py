"""The numbers in a clause: which are limits, which are a range, and which are only part of a name."""

from ...core.rules.rule import Check
from ...language.reading.lexicon import stems
from .amounts import Quantity
from .parts import Part, Said
from .senses import Senses

COMPARING: Senses = ("above", "below", "reaches", "outside", "or_more", "or_less", "between")
_JOINING: Senses = ("and", "through", "until")
_DASHES = ("-", "\u2212", "\u2013")


def numbers_in(said: Said) -> Said:
    """Return the numbers, but for articles that are spelt like one."""
    return said.all("number").but("filler", "any")


def with_numbered_names(said: Said, values: Said = Said()) -> Said:  # noqa: B008
    """Take a whole number that follows a word, and is none of these values, for part of a name: "bedroom 2"."""
    parts = list(said)
    for at, part in enumerate(parts):
        is_whole = part.amount is not None and part.phrase.text.isdecimal()
        if at and is_whole and part not in values.parts and parts[at - 1].is_word:
            parts[at] = Part(frozenset({"word"}), part.phrase)
    return Said(tuple(parts))


def values_in(said: Said) -> Said:
    """Return a range, or else the numbers that are no part of a name."""
    numbers = numbers_in(said)
    if len(numbers) == 2 and not said.past(numbers.parts[0]).up_to(numbers.parts[1]).but(*_JOINING):
        return numbers
    return numbers_in(with_numbered_names(said)) or numbers


def interval(values: Said) -> tuple[Quantity, Quantity] | None:
    """Return two numbers in order, with the unit that either has. A lone one is both ends."""
    amounts = [part.amount for part in values if part.amount is not None]
    ends = sorted(Quantity(each, each.unit or _unit_of(values)) for each in amounts)
    return (ends[0], ends[-1]) if 0 < len(ends) <= 2 else None


def implied_unit(said: Said) -> str | None:
    """Return what "warmer" or "damper" measures in."""
    return "°" if said.has("warmth") else "%" if said.has("damp") else None


def _unit_of(values: Said) -> str | None:
    return next((part.amount.unit for part in values if part.amount is not None and part.amount.unit), None)


def limits_in(said: Said) -> Said:
    """Return the numbers that something is compared with."""
    found, numbers = Said(), numbers_in(said)
    for part in said.all("number"):
        before, after = said.up_to(part), said.past(part).after("filler")
        nearest = before.before("filler", "warmth", "damp", "from")[-1:] + before[-1:]
        is_led = nearest.has(*COMPARING) or (bool(found) and nearest.has(*_JOINING, "number"))
        is_plain = bool(_unit_of(Said((part,)))) or nearest.has("is", "gets", "at")
        is_followed = after.starts(*COMPARING) and not (before.ends("word") and len(numbers) > 1)
        if is_led or (part in numbers.parts and (is_plain or is_followed)):
            found += Said((part,))
    return found


def check_of(said: Said, limits: Said) -> Check | None:
    """Put each limit on its side. One that is only reached counts as above, until the reading is known."""
    unit = _unit_of(limits) or implied_unit(said)
    values = [Quantity(part.amount or 0.0, unit) for part in limits]
    if limits.phrase.tokens[0].before.strip() in _DASHES:  # a dash that stands apart can only be a sign: "above - 12"
        values[0] = Quantity(-abs(values[0]), unit)
    # "Drops by 3" and "drops 10 percent" are changes, and "drops to 3" a limit.
    has_only_a_verb = said.has("above", "below") and not said.all(*COMPARING).but("gets")
    if has_only_a_verb and not said.up_to(limits.parts[0])[-2:].has("towards"):
        return None
    if len(values) == 2 and said.has("outside", "between"):
        return Check(below=min(values), above=max(values)) if said.has("outside", "not") else None
    sides = {_is_below(said, part, limits): value for part, value in zip(limits, values, strict=True)}
    if len(sides) < len(values) or said.has("between"):
        return None
    is_negated = said.has("not")
    return Check(above=sides.get(is_negated), below=sides.get(not is_negated))


def _is_below(said: Said, limit: Part, limits: Said) -> bool:
    """Go by the nearest word: "drops" yields to an "above" after it, and German puts "übersteigt" last."""
    earlier, after = limits.up_to(limit), said.past(limit)
    before = (said.past(earlier.parts[-1]) if earlier else said).up_to(limit)
    near = after[:1].all("or_more", "or_less") or before.all("above", "below")[-1:] or after.all("above", "below")
    return near.starts("below", "or_less")


def unnaming(said: Said) -> Said:
    """Return the words that name no one thing, if there are no others: "the sensor", "in this house"."""
    words = said.all("word")
    is_vague = all(
        part.means("status") or not (stems(part.phrase.text) or part.phrase.key.isdecimal()) for part in words
    )
    return words if is_vague else words.all("status")[-1:] if len(words) > 1 and said.ends("status") else Said()
