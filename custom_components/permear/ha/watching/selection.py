"""Which entities are watched, and what the registries say of them."""

from collections.abc import Callable
from dataclasses import dataclass

from homeassistant.components.homeassistant.exposed_entities import async_listen_entity_updates, async_should_expose
from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_UNIT_OF_MEASUREMENT
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, State
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.loader import IntegrationNotLoaded, async_get_loaded_integration

from ...const import DOMAIN
from ...core.entity import GASES, Entity, Signal, reports_actions, signal_of
from ...core.roles.role import Role
from ...core.rules.states import TEMPERATURE_DOMAINS
from ...core.text import clean
from ...language.hints import appliance_in, hints_for
from .members import has_a_camera, members_of

_ASSIST = "conversation"
_LABELS = {"permear_guarded": True, "permear_unguarded": False}
_LONGEST_NAME = 100

# What a home needs watched, and Assist by default leaves out.
_NEEDED = (Signal.OPENING, Signal.LOCK, Signal.VALVE, Signal.FLOW, Signal.MOTION, Signal.PERSON)
_OF_THE_AIR = {
    "aqi",
    "carbon_dioxide",
    "carbon_monoxide",
    "humidity",
    "pm1",
    "pm10",
    "pm25",
    "pm4",
    "radon",
    "temperature",
}
_FAULTS = ("cold", "problem", "safety", "tamper")
NEEDED_CLASSES = GASES | _OF_THE_AIR | {"button", "doorbell", "power"}


@dataclass(frozen=True, slots=True)
class Choice:
    """Entities that the user named one by one, by area or by label."""

    entities: frozenset[str] = frozenset()
    areas: frozenset[str] = frozenset()
    labels: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Selection:
    """The user's changes to what is watched. A named entity beats a label, a label an area, and excluding a tie.

    A hazard sensor is excluded only by name: whoever excludes the garage does not mean its smoke alarm.
    """

    include: Choice = Choice()
    exclude: Choice = Choice()

    def wish(self, entity_id: str, labels: set[str], area_id: str | None) -> bool | None:
        include, exclude = self.include, self.exclude
        for wanted, unwanted in (
            (entity_id in include.entities, entity_id in exclude.entities),
            (bool(labels & include.labels), bool(labels & exclude.labels)),
            (area_id in include.areas, area_id in exclude.areas),
        ):
            if wanted or unwanted:
                return not unwanted
        return None


def is_exposed(hass: HomeAssistant, entity_id: str) -> bool:
    """Tell whether Assist exposes an entity."""
    # Asked about an id that does not exist, Home Assistant would store a setting for it.
    exists = hass.states.get(entity_id) or entity_id in er.async_get(hass).entities
    try:
        return bool(exists) and async_should_expose(hass, _ASSIST, entity_id)
    except TypeError:  # Home Assistant looks its class up in a set, and a template can make that a list
        return False


def listen_to_exposure(hass: HomeAssistant, listener: Callable[[], None]) -> CALLBACK_TYPE:
    """Follow changes in what Assist exposes."""
    return async_listen_entity_updates(hass, _ASSIST, listener)


def text_attribute(state: State, name: str) -> str | None:
    """Return an attribute that should be text. Nothing checks that it is."""
    return clean(str(value)) if (value := state.attributes.get(name)) else None


def describe(
    hass: HomeAssistant, state: State, selection: Selection, before: Entity | None = None, *, has_rule: bool = False
) -> Entity | None:
    """Describe an entity if it is to be watched. A state that lacks its class or unit keeps those of `before`."""
    entry = er.async_get(hass).async_get(state.entity_id)
    if entry and entry.platform == DOMAIN:
        return None
    device, area = device_of(hass, entry), area_of(hass, entry)
    labels = {label for holder in (entry, device, area) if holder for label in holder.labels}

    def attribute(name: str, fallback: str | None) -> str | None:
        return text_attribute(state, name) or fallback

    known = before or Entity(state.entity_id, state.object_id.replace("_", " "))
    name = (attribute("friendly_name", known.name) or state.object_id)[:_LONGEST_NAME]
    is_a_thermostat = state.domain in TEMPERATURE_DOMAINS
    entity = Entity(
        entity_id=state.entity_id,
        name=name,
        device_class=attribute(ATTR_DEVICE_CLASS, known.device_class),
        unit=hass.config.units.temperature_unit.value
        if is_a_thermostat
        else attribute(ATTR_UNIT_OF_MEASUREMENT, known.unit),
        state_class=attribute("state_class", known.state_class),
        area=area.name[:_LONGEST_NAME] if area else None,
        device=device.id if device else None,
        integration=integration_name(hass, entry.platform) if entry else None,
        uid=entry.id if entry else None,
        guarded=next((guarded for label, guarded in _LABELS.items() if label in labels), None),
        exposed=is_exposed(hass, state.entity_id),
        platform=entry.platform if entry else None,
        translation_key=entry.translation_key if entry else None,
        is_diagnostic=entry is not None and entry.entity_category is not None,
        is_on_a_camera=state.domain == "binary_sensor" and has_a_camera(hass, entry),
        members=members_of(hass, state, entry) or known.members,
        appliance=appliance_in(name, attribute(ATTR_DEVICE_CLASS, known.device_class)),
        hints=hints_for(name, *aliases_of(entry), place=area.name if area else None),
    )
    if signal_of(entity) is Signal.HAZARD or (entity.device_class == "carbon_monoxide" and not entity.registered_role):
        return None if state.entity_id in selection.exclude.entities else entity
    wish = selection.wish(state.entity_id, labels, area.id if area else None)
    if wish is None:
        wish = has_rule or entity.exposed or bool(entity.guarded) or _is_needed(entity)
    return entity if wish else None


def _is_needed(entity: Entity) -> bool:
    signal = signal_of(entity)
    roles = {entity.registered_role, *entity.hints}
    if signal is Signal.BATTERY or (entity.domain == "binary_sensor" and entity.device_class in _FAULTS):
        return True
    if (Role.DISK in roles and entity.unit == "%") or (
        Role.CALL_BUTTON in roles and (entity.domain in ("binary_sensor", "event") or reports_actions(entity))
    ):
        return True
    if entity.is_diagnostic:  # a chip's own temperature is not the home's
        return False
    if signal is Signal.TOTAL:
        return entity.device_class == "water" or bool(roles & {Role.SOLAR, Role.COLD_STORE})
    if entity.domain in ("lawn_mower", "vacuum") or (entity.device_class == "pressure" and Role.HEATING in roles):
        return True
    return signal in _NEEDED or (
        signal in (Signal.MEASUREMENT, Signal.BUTTON) and entity.device_class in NEEDED_CLASSES
    )


def integration_name(hass: HomeAssistant, domain: str) -> str:
    """Return the name that users know an integration by."""
    try:
        return async_get_loaded_integration(hass, domain).name
    except IntegrationNotLoaded:
        return domain


def device_of(hass: HomeAssistant, entry: er.RegistryEntry | None) -> "dr.AnyDeviceEntry | None":
    """Return an entity's device."""
    return dr.async_get(hass).async_get(entry.device_id) if entry and entry.device_id else None


def area_of(hass: HomeAssistant, entry: er.RegistryEntry | None) -> ar.AreaEntry | None:
    """Return an entity's own area, or else its device's, or else that of the device that this is a part of."""
    device = device_of(hass, entry)
    # Older versions of Home Assistant have no child devices, and so no `async_get_effective_area_id`.
    parent = dr.async_get(hass).async_get(getattr(device, "parent_device_id", None) or "")
    area_id = next((holder.area_id for holder in (entry, device, parent) if holder and holder.area_id), "")
    return ar.async_get(hass).async_get_area(area_id)


def aliases_of(entry: er.RegistryEntry | None) -> tuple[str, ...]:
    """Return an entity's aliases. Newer versions keep a stand-in for its own name among them."""
    return tuple(sorted(alias for alias in (entry.aliases if entry else ()) if isinstance(alias, str)))
