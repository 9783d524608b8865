"""The front door's lock."""

from typing import Any

from homeassistant.components.lock import LockEntity

from .entity import HomeEntity, platform


class SampleLock(LockEntity, HomeEntity):
    """A lock that needs no code."""

    @property
    def is_locked(self) -> bool:
        return self.value == "locked"

    async def async_lock(self, **kwargs: Any) -> None:
        self.set("locked")

    async def async_unlock(self, **kwargs: Any) -> None:
        self.set("unlocked")


async_setup_entry = platform("lock", SampleLock)
