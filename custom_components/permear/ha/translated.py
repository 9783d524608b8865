"""Home Assistant's own words for a state, in any language."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.translation import async_get_translations

from ..core.entity import Entity


async def translated(hass: HomeAssistant, language: str, entity: Entity, state: str) -> str:
    """Return a state as the frontend shows it or, if there is no word for it, as it is."""
    domain, entry = entity.domain, er.async_get(hass).async_get(entity.entity_id)
    keys = [(domain, "entity_component", name) for name in (entity.device_class, "_") if name]
    if entry and entry.translation_key:
        keys.insert(0, (entry.platform, "entity", f"{domain}.{entry.translation_key}"))
    for integration, category, name in keys:
        words = await async_get_translations(hass, language, category, [integration])
        if word := words.get(f"component.{integration}.{category}.{name}.state.{state}"):
            return word
    return state
