"""Numbers that mean "no reading"."""

from ..entity import Entity
from ..units import celsius

# What a register holds when it is empty, in the usual scalings, and what drivers put in its place.
_CODES = frozenset(
    sign * code / divisor for code in (32767, 32768, 65535) for divisor in (1, 10, 100) for sign in (1, -1)
) | {2.0**31 - 1, -(2.0**31), 2.0**32 - 1, -999.0, -9999.0}
# In °C: a 1-Wire probe at power-on, one with a loose wire, and a sensor that has just lost or found its connection.
_TEMPERATURES = {85.0: 25, -127.0: 25, 0.0: 8}
"""Each with how far it must lie from the last true reading. A probe that climbs to 85 °C is believed."""
_NEVER_ZERO = ("atmospheric_pressure", "carbon_dioxide", "humidity")
SUSPECT = _CODES | {0.0, 32.0, 85.0, 185.0, -127.0, -196.6, 255.0}
"""No other number needs a closer look."""


def is_no_reading(value: float, held: float | None, entity: Entity) -> bool:
    """Tell a code from a reading, given the last true one."""
    if entity.device_class in ("power", "illuminance") and abs(value) < 30_000:
        return False  # these leap to any level
    if value in _CODES:
        return held is None or abs(value - held) > abs(value) / 2
    if entity.device_class == "temperature":
        degrees = round(celsius(value, entity), 1)
        leap = _TEMPERATURES.get(degrees)
        return leap is not None and (degrees < 0 if held is None else abs(degrees - celsius(held, entity)) > leap)
    if value == 0:
        return entity.device_class in _NEVER_ZERO
    return value == 255 and entity.unit == "%"
