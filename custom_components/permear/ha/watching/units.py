"""Home Assistant's conversions between units."""

from homeassistant.components.sensor.const import UNIT_CONVERTERS, SensorDeviceClass

from ...core.rules.conversion import Conversion

SYMBOLS = {str(unit) for known in UNIT_CONVERTERS.values() for unit in known.VALID_UNITS if unit}
SYMBOLS |= {"%", "ppm", "ppb"}  # the oldest supported Home Assistant converts none of these


def converter(device_class: str | None, old: str, new: str, digits: int = 6) -> Conversion | None:
    """Return the conversion, if there is one for such a sensor: a ppb of ozone weighs more than a ppb of CO.

    For a sensor with no class, the classes that know both units must agree. Its degrees are a temperature.
    """
    knowing = {name: each for name, each in UNIT_CONVERTERS.items() if {old, new} <= each.VALID_UNITS}
    if device_class is None and SensorDeviceClass.TEMPERATURE in knowing:
        device_class = SensorDeviceClass.TEMPERATURE
    fitting = [knowing[device_class]] if device_class in knowing else list(knowing.values())
    are_agreed = len({f"{each.convert(1, old, new):.{digits}g}" for each in fitting}) == 1
    if not are_agreed or (device_class not in knowing and _depends_on_the_gas(old, new)):
        return None
    convert = fitting[0].converter_factory(old, new)
    return Conversion(lambda value: float(f"{convert(value):.{digits}g}"))  # a limit is read out to residents


def _depends_on_the_gas(old: str, new: str) -> bool:
    return old.startswith("pp") != new.startswith("pp") and "g/m" in old + new
