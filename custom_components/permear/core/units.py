"""Readings in the units that PERMEAR's own limits are in. An unknown unit is taken to be that one already."""

from .entity import Entity

# How many of a unit make one °C, or one watt. A current is taken to be drawn at 230 V.
_SCALES = {"°F": 1.8, "kW": 1e-3, "MW": 1e-6, "mW": 1e3, "A": 1 / 230, "mA": 1e3 / 230}
_FREEZING = {"°F": 32.0, "K": 273.15}
_LITRES = {"mL": 1e-3, "m³": 1e3, "gal": 3.785, "ft³": 28.32, "CCF": 2832.0, "MCF": 28320.0}
_MINUTES = {"s": 1 / 60, "h": 60.0, "d": 1440.0}
# In ppm of carbon monoxide at room temperature, and in Bq/m³ of radon.
_CONCENTRATIONS = {"pCi/L": 37.0, "ppb": 1e-3, "mg/m³": 0.87, "μg/m³": 0.87e-3, "µg/m³": 0.87e-3}


def scale_of(entity: Entity) -> float:
    """Return how many of an entity's units make one °C, or one watt."""
    return _SCALES.get(entity.unit or "", 1.0)


def watts(value: float, entity: Entity) -> float:
    """Convert a reading of power or current."""
    return value / scale_of(entity)


def celsius(value: float, entity: Entity) -> float:
    """Convert a reading of temperature."""
    return (value - _FREEZING.get(entity.unit or "", 0)) / scale_of(entity)


def from_celsius(value: float, entity: Entity) -> float:
    """Return a temperature in an entity's unit."""
    return value * scale_of(entity) + _FREEZING.get(entity.unit or "", 0)


def from_concentration(value: float, entity: Entity) -> float:
    """Return a level of carbon monoxide or radon in an entity's unit."""
    return value / _CONCENTRATIONS.get(entity.unit or "", 1.0)


def litres(value: float, entity: Entity) -> float:
    """Convert a volume to litres, or a flow to litres a minute."""
    volume, _, time = (entity.unit or "").partition("/")
    return value * _LITRES.get(volume, 1.0) / _MINUTES.get(time, 1.0)
