"""Putting the panel in the sidebar and the card in the card picker."""

from pathlib import Path

from homeassistant.components import frontend, panel_custom
from homeassistant.components.http import StaticPathConfig  # type: ignore[attr-defined]
from homeassistant.core import HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, TITLE
from .page_url import page_url

_PAGE = Path(__file__).parents[1] / "frontend"
_IS_SERVED = HassKey[bool](f"{DOMAIN}_page")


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
    """Take the panel away."""
    if _is_shown(hass):
        frontend.async_remove_panel(hass, DOMAIN)


def _is_shown(hass: HomeAssistant) -> bool:
    return DOMAIN in hass.data.get(frontend.DATA_PANELS, ())
