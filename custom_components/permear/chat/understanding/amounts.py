"""Numbers and their units: in digits or in words, and in the unit that a sensor measures in."""

import re
from contextlib import suppress
from typing import Self

from ...core.entity import Entity
from ...core.refusal import RefusalError
from ...core.rules.conversion import Conversion
from ...core.rules.rule import Check
from ...ha.watching.units import SYMBOLS, converter
from .phrase import Phrase
from .senses import Sense
from .vocabulary import Vocabulary, run_together

_DIGITS = re.compile(r"([-\u2212\u2013]?)([\d.,]{1,15})")
_LONGEST_NUMBER = 6  # "nine hundred and ninety nine"
_SYMBOLS: dict[Sense, str] = {
    "degrees": "°",
    "celsius": "°C",
    "fahrenheit": "°F",
    "percent": "%",
    "watts": "W",
    "kilowatts": "kW",
}
_DEGREES = "°"
# Typing and speech recognition lose case. Of "mW" and "MW", a home means the smaller.
_BY_FOLDED = {symbol.casefold(): symbol for symbol in sorted(SYMBOLS)}


class Quantity(float):
    """A number in a spoken rule, which keeps its unit until the rule's entity is known."""

    unit: str | None

    def __new__(cls, value: float, unit: str | None) -> Self:
        quantity = super().__new__(cls, value)
        quantity.unit = unit
        return quantity


def number(words: Vocabulary, phrase: Phrase) -> tuple[float, Phrase] | None:
    """Read the number that a phrase starts with, and return what follows it too."""
    unsigned = phrase.after(words.words["minus"])
    if not (found := _plain(words, unsigned)):
        return None
    value, rest = found
    if rest.starts(words.words["point"]) and (decimals := _plain(words, rest[1:])):
        digits = ""
        while decimals and decimals[0].is_integer() and decimals[0] >= 0:
            digits, rest = f"{digits}{decimals[0]:.0f}", decimals[1]
            decimals = _plain(words, rest)
        value = float(f"{value:.0f}.{digits}")
    return -abs(value) if len(unsigned) < len(phrase) else value, rest


def amount(words: Vocabulary, phrase: Phrase) -> tuple[Quantity, Phrase] | None:
    """Do the same, with its unit."""
    if not (found := number(words, phrase)):
        return None
    value, rest = found
    sense, left = words.take(rest, "unit", *_SYMBOLS)
    unit = _SYMBOLS.get(sense, rest[: len(rest) - len(left)].text) if sense else None
    # A symbol may be several tokens, as "µg/m³" is.
    size = next((at for at, token in enumerate(rest.tokens) if at and " " in token.before), len(rest))
    is_a_word = rest[:size].key in words.senses
    if size > len(rest) - len(left) and not is_a_word and rest[:size].text.casefold() in _BY_FOLDED:
        unit, left = rest[:size].text, rest[size:]
    is_below_zero, left = words.take(left, "below_zero")
    return Quantity(-abs(value) if is_below_zero else value, unit), left


def _plain(words: Vocabulary, phrase: Phrase) -> tuple[float, Phrase] | None:
    if phrase and (digits := _DIGITS.fullmatch(phrase.tokens[0].text)):
        sign, figure = digits.groups()
        thousands = "," if words.decimal_mark == "." else "."
        if re.fullmatch(rf"[1-9]\d{{0,2}}([{thousands}]\d{{3}})+([{words.decimal_mark}]\d+)?", figure):
            figure = figure.replace(thousands, "")
        try:
            return float(("-" if sign else "") + figure.replace(",", ".")), phrase[1:]
        except ValueError:
            return None
    joiners = words.words["and"]
    for size in range(min(len(phrase), _LONGEST_NUMBER), 0, -1):
        spelled = phrase[:size]
        value = words.cardinals.get(run_together(spelled, joiners))
        if value is not None and spelled.tokens[-1].key not in joiners and not spelled.starts(joiners):
            return float(value), phrase[size:]
    return None


def unit_of(value: float | None) -> str | None:
    """Return the unit that a number was said with."""
    return value.unit if isinstance(value, Quantity) else None


def unit_in(check: Check) -> str | None:
    """Return the unit that a check's limits were said with."""
    return unit_of(check.above) or unit_of(check.below)


def fits(unit: str | None, entity: Entity) -> bool:
    """Tell whether something said in this unit can be a reading of this entity."""
    return _conversion(unit, entity) is not None


def measures_in(unit: str, entity: Entity) -> bool:
    """Do the same, where a word that is no known unit must be the entity's very own."""
    is_known = unit == _DEGREES or unit.casefold() in _BY_FOLDED
    return entity.unit is not None and (fits(unit, entity) if is_known else unit.casefold() == entity.unit.casefold())


def convert(value: float, entity: Entity) -> float:
    """Return a number in an entity's own unit."""
    with suppress(ZeroDivisionError):
        if conversion := _conversion(unit_of(value), entity):
            return conversion.convert(float(value))
    raise RefusalError("wrong_unit", name=entity.name, unit=entity.unit, said=unit_of(value))


def convert_check(check: Check, entity: Entity) -> Check:
    """Return a check in an entity's own unit."""
    conversion = _conversion(unit_in(check), entity)
    return check.restated(lambda limit: convert(limit, entity), is_inverse=bool(conversion and conversion.is_inverse))


def _conversion(said: str | None, entity: Entity) -> Conversion | None:
    """Leave the number as it is if the word is no known unit, or the sensor has none."""
    unit, as_it_is = entity.unit, Conversion(float)
    if said is None or unit is None or said.casefold() == unit.casefold():
        return as_it_is
    if said == _DEGREES:
        return as_it_is if unit.startswith(_DEGREES) or unit == "K" else None
    if (symbol := said if said in SYMBOLS else _BY_FOLDED.get(said.casefold())) is None or symbol == unit:
        return as_it_is
    return converter(entity.device_class, symbol, unit, digits=5)
