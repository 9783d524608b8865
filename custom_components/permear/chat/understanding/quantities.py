"""From the unit that a resident says to the one that a sensor measures in."""

from contextlib import suppress
from typing import Self

from ...core.entity import Entity
from ...core.refusal import RefusalError
from ...core.rules.conversion import Conversion
from ...core.rules.rule import Check
from ...ha.watching.units import SYMBOLS, converter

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


def unit_of(value: float | None) -> str | None:
    """Return the unit that a number was said with."""
    return value.unit if isinstance(value, Quantity) else None


def fits(unit: str | None, entity: Entity) -> bool:
    """Tell whether something said in this unit can be a reading of this entity."""
    return _conversion(unit, entity) is not None


def convert(value: float, entity: Entity) -> float:
    """Return a number in an entity's own unit."""
    with suppress(ZeroDivisionError):
        if conversion := _conversion(unit_of(value), entity):
            return conversion.convert(float(value))
    raise RefusalError("wrong_unit", name=entity.name, unit=entity.unit, said=unit_of(value))


def convert_check(check: Check, entity: Entity) -> Check:
    """Return a check in an entity's own unit."""
    conversion = _conversion(unit_of(check.above) or unit_of(check.below), entity)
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
