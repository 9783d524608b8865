"""The Repairs that PERMEAR raises."""

from enum import StrEnum, auto
from functools import partial

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN
from .notifiers import escape_markdown


class Repair(StrEnum):
    """Each is a translation key too."""

    NO_TELEGRAM = auto()
    NO_PHONE = auto()
    NOT_A_HAZARD = auto()
    STORAGE_FAILING = auto()
    DATABASE_SET_ASIDE = auto()
    DATABASE_MISSING = auto()
    NEWER_DATABASE = auto()
    UNIT_CHANGED = auto()
    PART_FAILING = auto()
    SEMANTIC_NEEDS_RESTART = auto()
    SEMANTIC_UNAVAILABLE = auto()
    TOOLS_NOT_TICKED = auto()


@callback
def set_repair(hass: HomeAssistant, repair: Repair, applies: bool, **placeholders: str) -> None:
    """Raise a Repair, or clear it. What fills its placeholders is shown as plain text."""
    if not applies:
        ir.async_delete_issue(hass, DOMAIN, repair)
        return
    shown = {key: escape_markdown(text) for key, text in placeholders.items()}
    create = partial(ir.async_create_issue, is_fixable=False, severity=ir.IssueSeverity.WARNING)
    create(hass, DOMAIN, repair, translation_key=repair, translation_placeholders=shown)


@callback
def clear_retired_repairs(hass: HomeAssistant) -> None:
    """Delete those that nothing raises any more. Home Assistant keeps a Repair until it is deleted."""
    for domain, name in list(ir.async_get(hass).issues):
        if domain == DOMAIN and name not in Repair:
            ir.async_delete_issue(hass, DOMAIN, name)
