"""The garage door."""

from typing import Any

from homeassistant.components.cover import CoverEntity

from .entity import HomeEntity, platform


class SampleCover(CoverEntity, HomeEntity):
    """A cover that is either open or closed."""

    @property
    def is_closed(self) -> bool:
        return self.value == "closed"

    async def async_open_cover(self, **kwargs: Any) -> None:
        self.set("open")

    async def async_close_cover(self, **kwargs: Any) -> None:
        self.set("closed")


async_setup_entry = platform("cover", SampleCover)
