"""From the unit that a resident says to the one that a sensor measures in."""

from typing import Self

from homeassistant.components.sensor.const import UNIT_CONVERTERS

from ..attention.entity import Entity
from ..home.units import converter
from .refusal import RefusalError

_DEGREES = "°"
_SYMBOLS = {str(unit) for known in UNIT_CONVERTERS.values() for unit in known.VALID_UNITS if unit} | {"%"}
# Typing and speech recognition lose case. Of "mW" and "MW", a home means the smaller.
_BY_FOLDED = {symbol.casefold(): symbol for symbol in sorted(_SYMBOLS)}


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
    return _converted(0, unit, entity.unit) is not None


def convert(value: float, entity: Entity) -> float:
    """Return a number in an entity's own unit."""
    if (converted := _converted(float(value), unit_of(value), entity.unit)) is None:
        raise RefusalError("wrong_unit", name=entity.name, unit=entity.unit, said=unit_of(value))
    return converted


def _converted(value: float, said: str | None, unit: str | None) -> float | None:
    """Leave the number as it is if the word is no known unit, or the sensor has none."""
    if said is None or unit is None or said.casefold() == unit.casefold():
        return value
    if said == _DEGREES:
        return value if unit.startswith(_DEGREES) or unit == "K" else None
    if (symbol := said if said in _SYMBOLS else _BY_FOLDED.get(said.casefold())) is None:
        return value
    conversion = converter(symbol, unit, digits=5)
    return conversion(value) if conversion else None
