"""Which entities are "any window", "anything in the kitchen" or "anything with this label"."""

from collections.abc import Iterator
from dataclasses import replace

from homeassistant.const import ATTR_DEVICE_CLASS
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import label_registry as lr

from ...core.rules.rule import Among
from .selection import area_of, device_of, text_attribute


def states_among(hass: HomeAssistant, among: Among) -> list[State]:
    """Return those that fit, in the order of their ids."""
    return sorted(unsorted_among(hass, among), key=lambda state: state.entity_id)


def unsorted_among(hass: HomeAssistant, among: Among) -> Iterator[State]:
    """Yield those that fit. An entity has the labels of its device and its area too."""
    registry = er.async_get(hass)

    def fits(state: State) -> bool:
        entry = registry.async_get(state.entity_id)
        if among.device_classes:
            registered = entry and (entry.device_class or entry.original_device_class)
            if (text_attribute(state, ATTR_DEVICE_CLASS) or registered) not in among.device_classes:
                return False
        area = area_of(hass, entry) if among.areas or among.labels else None
        if among.areas and not (area and area.id in among.areas):
            return False
        holders = (entry, device_of(hass, entry), area) if among.labels else ()
        return not among.labels or any(holder and not holder.labels.isdisjoint(among.labels) for holder in holders)

    return filter(fits, hass.states.async_all(among.domains or None))


def named(hass: HomeAssistant, among: Among) -> Among:
    """Return it with the names of its areas and labels in place of their ids."""
    areas, labels = ar.async_get(hass), lr.async_get(hass)
    return replace(
        among,
        areas=tuple(area.name if (area := areas.async_get_area(each)) else each for each in among.areas),
        labels=tuple(label.name if (label := labels.async_get_label(each)) else each for each in among.labels),
    )
