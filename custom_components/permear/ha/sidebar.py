"""Putting the panel in the sidebar and the card in the card picker, and pointing a new user to the panel."""

from pathlib import Path

from homeassistant.components import frontend, panel_custom, persistent_notification
from homeassistant.components.http import StaticPathConfig  # type: ignore[attr-defined]
from homeassistant.core import HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, TITLE
from ..language.writing.words import Words
from .page_url import page_url

_PAGE = Path(__file__).parents[1] / "frontend"
_IS_SERVED = HassKey[bool](f"{DOMAIN}_page")
_OFFER = f"{DOMAIN}_preview"


async def show_panel(hass: HomeAssistant) -> None:
    """Add the panel and the card, where there is a frontend. They stay through a reload of PERMEAR."""
    if frontend.DOMAIN not in hass.config.components or _is_shown(hass):
        return
    url = await page_url(hass, _PAGE)
    if _IS_SERVED not in hass.data:  # a static path cannot be taken back
        hass.data[_IS_SERVED] = True
        await hass.http.async_register_static_paths([StaticPathConfig(url, str(_PAGE), False)])
        # Every page loads this, whatever kind of dashboard it has. It stays, so that a card can say PERMEAR is gone.
        frontend.add_extra_js_url(hass, f"{url}/card-loader.js")
    await panel_custom.async_register_panel(
        hass,
        frontend_url_path=DOMAIN,
        webcomponent_name=f"{DOMAIN}-panel",
        sidebar_title=TITLE,
        sidebar_icon="mdi:home-circle-outline",
        module_url=f"{url}/panel.js",
    )


@callback
def remove_panel(hass: HomeAssistant) -> None:
    """Take the panel away, with the offer that links to it."""
    if _is_shown(hass):
        frontend.async_remove_panel(hass, DOMAIN)
        withdraw_offer(hass)


@callback
def offer_preview(hass: HomeAssistant, words: Words) -> None:
    """Link to the preview."""
    if _is_shown(hass):
        text = words.say("panel.preview.offer", url=f"/{DOMAIN}/preview")
        persistent_notification.async_create(hass, text, TITLE, _OFFER)


@callback
def withdraw_offer(hass: HomeAssistant) -> None:
    """Dismiss the offer of a preview."""
    persistent_notification.async_dismiss(hass, _OFFER)


def _is_shown(hass: HomeAssistant) -> bool:
    return DOMAIN in hass.data.get(frontend.DATA_PANELS, ())
