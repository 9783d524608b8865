"""What other entities say about one: a group's members, a copy's original, and a camera beside it."""

from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ...core.entity import COPIERS

# Past this many it is taken for an entity of its own, which at worst tells a thing twice.
_MOST_MEMBERS = 200


def members_of(hass: HomeAssistant, state: State, entry: er.RegistryEntry | None) -> tuple[str, ...]:
    """Return a group's members, or the battery that another integration's copy repeats."""
    if entry and entry.platform in COPIERS and entry.device_id:
        others = er.async_entries_for_device(er.async_get(hass), entry.device_id)
        batteries = (e for e in others if e.platform not in COPIERS and e.original_device_class == "battery")
        return tuple(battery.entity_id for battery in batteries)[:1]
    listed = state.attributes.get(ATTR_ENTITY_ID) or state.attributes.get("group_entities")
    is_a_group = isinstance(listed, list | tuple | set) and len(listed) <= _MOST_MEMBERS
    return tuple(sorted(map(str, listed))) if listed and is_a_group else ()


def has_a_camera(hass: HomeAssistant, entry: er.RegistryEntry | None) -> bool:
    """Tell whether an entity's device is a camera."""
    others = er.async_entries_for_device(er.async_get(hass), entry.device_id, True) if entry and entry.device_id else ()
    return any(other.domain == "camera" for other in others)
