"""Following an entity that is renamed or replaced, even if PERMEAR was stopped at the time.

For that, the entry's data holds the registry id of each entity that the options name.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, valid_entity_id
from homeassistant.helpers import entity_registry as er

from ...core.entity import Entity, Signal, signal_of

_REGISTRY_IDS = "registry_ids"


def current_options(hass: HomeAssistant, entry: ConfigEntry, added: str | None = None) -> Mapping[str, Any]:
    """Return the options with each entity under its present id. `added` has just joined the registry.

    A hazard sensor that took the id of an excluded one is not excluded: nobody has said so of this one.
    """
    registry = er.async_get(hass)
    found = {old: registry.async_get(uid) for old, uid in entry.data.get(_REGISTRY_IDS, {}).items()}
    replaced = {old for old, entity in found.items() if entity is None} | {added}
    options = dict(entry.options)
    if excluded := options.get("exclude_entities"):
        options["exclude_entities"] = [each for each in excluded if not (each in replaced and is_hazard(hass, each))]
    new_ids = {old: entity.entity_id for old, entity in found.items() if entity}
    return {key: _with_new_ids(value, new_ids) for key, value in options.items()}


def store_options(hass: HomeAssistant, entry: ConfigEntry, options: Mapping[str, Any]) -> None:
    """Store options, together with the registry ids of the entities that they name."""
    registry, before = er.async_get(hass), entry.data.get(_REGISTRY_IDS, {})
    # One that has left the registry keeps its record, so that a successor under its id is known to be another.
    ids = {
        entity_id: uid
        for entity_id in _entity_ids(options)
        if (uid := entity.id if (entity := registry.async_get(entity_id)) else before.get(entity_id))
    }
    data = {key: value for key, value in entry.data.items() if key != _REGISTRY_IDS}
    hass.config_entries.async_update_entry(entry, options=options, data=data | ({_REGISTRY_IDS: ids} if ids else {}))


def replaced_hazard_sensors(hass: HomeAssistant, registry_ids: Mapping[str, str]) -> list[str]:
    """Return the entity ids that another hazard sensor has taken since these registry ids were noted."""
    registry = er.async_get(hass)
    gone = [entity_id for entity_id, uid in registry_ids.items() if registry.async_get(uid) is None]
    if len(gone) == len(registry_ids):  # the database has moved to a new installation, with the same sensors
        return []
    return [entity_id for entity_id in gone if is_hazard(hass, entity_id)]


def is_hazard(hass: HomeAssistant, entity_id: str) -> bool:
    """Tell whether the registry describes an entity as a hazard sensor. It may have no state yet."""
    if (entity := er.async_get(hass).async_get(entity_id)) is None:
        return False
    device_class = entity.device_class or entity.original_device_class
    return signal_of(Entity(entity_id, entity_id, device_class=device_class)) is Signal.HAZARD


def _entity_ids(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        for part in (*value, *value.values()) if isinstance(value, Mapping) else value:
            yield from _entity_ids(part)
    elif isinstance(value, str) and valid_entity_id(value):
        yield value


def _with_new_ids(value: Any, new_ids: Mapping[str, str]) -> Any:
    if isinstance(value, Mapping):
        # A person's settings are under their id. Those that move replace any that a deleted person left there.
        keys = sorted(value, key=lambda key: new_ids.get(key, key) != key)
        return {new_ids.get(key, key): _with_new_ids(value[key], new_ids) for key in keys}
    if isinstance(value, list):
        return [_with_new_ids(part, new_ids) for part in value]
    return new_ids.get(value, value) if isinstance(value, str) else value
