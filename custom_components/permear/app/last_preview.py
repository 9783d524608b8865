"""The last preview, which takes minutes to make. It is kept in memory and apart from the entry, to outlast a reload."""

from dataclasses import dataclass
from typing import Self

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..core.judging.aras import Sensitivity
from ..replay.player import Said

# Three a day for the longest preview. Only a rule that fires all day long makes more.
_MOST_LISTED = 100


@dataclass(frozen=True, slots=True)
class Listed:
    """How many messages one sensitivity would have sent, and the latest of them."""

    count: int
    latest: list[Said]

    @classmethod
    def of(cls, said: list[Said]) -> Self:
        return cls(len(said), said[-_MOST_LISTED:])


@dataclass(frozen=True, slots=True)
class PreviewResult:
    """What is shown of a preview."""

    made: float
    days_learned: float
    days_judged: float
    changes: int
    listed: dict[Sensitivity, Listed]


_KEPT = HassKey[tuple[PreviewResult, CALLBACK_TYPE]](f"{DOMAIN}_last_preview")


@callback
def keep_preview(hass: HomeAssistant, result: PreviewResult) -> None:
    """Keep it until the next one, or until PERMEAR is removed."""

    @callback
    def on_entry_change(change: ConfigEntryChange, entry: ConfigEntry) -> None:
        if change is ConfigEntryChange.REMOVED and entry.domain == DOMAIN:
            forget_preview(hass)

    forget_preview(hass)
    hass.data[_KEPT] = result, async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, on_entry_change)


def last_preview(hass: HomeAssistant) -> PreviewResult | None:
    """Return the one that is kept."""
    return hass.data[_KEPT][0] if _KEPT in hass.data else None


@callback
def forget_preview(hass: HomeAssistant) -> None:
    """Drop it, as whatever erases what it was made from must."""
    if _KEPT in hass.data:
        _, stop_listening = hass.data.pop(_KEPT)
        stop_listening()
