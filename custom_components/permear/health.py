"""How PERMEAR itself is doing, and the Repairs that say how to mend it."""

from enum import StrEnum, auto

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN


class Health(StrEnum):
    """Gravest first."""

    REDUCED_PERCEPTION = auto()
    DELIVERY_FAILING = auto()
    OK = auto()


class Repair(StrEnum):
    """Each is a translation key too."""

    NO_TELEGRAM = auto()
    LOG_EVENTS_OFF = auto()
    NOT_A_HAZARD = auto()
    STORAGE_FAILING = auto()


@callback
def set_repair(hass: HomeAssistant, repair: Repair, applies: bool, **placeholders: str) -> None:
    """Raise a Repair, or clear it."""
    if applies:
        ir.async_create_issue(
            hass,
            DOMAIN,
            repair,
            is_fixable=False,
            severity=ir.IssueSeverity.WARNING,
            translation_key=repair,
            translation_placeholders=placeholders,
        )
    else:
        ir.async_delete_issue(hass, DOMAIN, repair)
