"""Lights."""

from homeassistant.components.light import LightEntity
from homeassistant.components.light.const import ColorMode

from .entity import OnOffEntity, platform


class SampleLight(OnOffEntity, LightEntity):
    """A light with no dimmer."""

    _attr_color_mode = ColorMode.ONOFF
    _attr_supported_color_modes = {ColorMode.ONOFF}  # noqa: RUF012


async_setup_entry = platform("light", SampleLight)
