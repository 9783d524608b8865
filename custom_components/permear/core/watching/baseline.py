"""What a resident calls normal, laid over what was learned."""

from math import inf

from ..entity import Entity
from .gauge import Gauge, Range

# How far past a stated value is still about that value. Other quantities go by a share of it.
_MARGINS = {"°C": 3.0, "°F": 5.4, "K": 3.0, "%": 10.0}
_SHARE = 0.5


def _margin(normal: tuple[float, float], entity: Entity) -> float:
    return _MARGINS.get(entity.unit or "") or _SHARE * max(map(abs, normal)) or 1.0


def is_about(value: float, normal: tuple[float, float], entity: Entity) -> bool:
    """Tell whether a resident who stated this baseline would call the value the same thing."""
    near = _margin(normal, entity) / 3
    return normal[0] - near <= value <= normal[1] + near


def admit(gauge: Gauge, entity: Entity, normal: tuple[float, float]) -> None:
    """Stretch a gauge's limits around a baseline. With nothing learned yet, the baseline alone sets them."""
    low, high = normal
    margin = _margin(normal, entity)

    def stretched(usual: Range) -> Range:
        floor, ceiling = min(usual.floor, low - margin), max(usual.ceiling, high + margin)
        return Range(min(usual.low, low), max(usual.high, high), floor, ceiling)

    stated = Range(low, high, low - margin if entity.device_class == "temperature" else -inf, high + margin)
    gauge.brief = stretched(gauge.brief) if gauge.brief else stated
    gauge.lasting = stretched(gauge.lasting) if gauge.lasting else gauge.brief
    gauge.floor = max(gauge.brief.floor, gauge.lasting.floor)
    gauge.ceiling = min(gauge.brief.ceiling, gauge.lasting.ceiling)
