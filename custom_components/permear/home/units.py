"""Home Assistant's conversions between units."""

from homeassistant.components.sensor.const import UNIT_CONVERTERS

from ..engine.units import Convert


def converter(old: str, new: str, digits: int = 6) -> Convert | None:
    """Return the conversion, if the two units measure the same thing."""
    for known in UNIT_CONVERTERS.values():
        if {old, new} <= known.VALID_UNITS:
            convert = known.converter_factory(old, new)
            return lambda value: float(f"{convert(value):.{digits}g}")  # a limit is read out to residents
    return None
