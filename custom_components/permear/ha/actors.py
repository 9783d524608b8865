"""Who is speaking or acting, what they may do, and who can hear the answer."""

from dataclasses import dataclass, replace
from enum import IntEnum

from homeassistant.auth.const import GROUP_ID_READ_ONLY
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..core.engine.message import Message
from ..core.fact import Speaker
from ..core.refusal import NotAllowedError
from .watching.selection import area_of


class Rights(IntEnum):
    """They follow Home Assistant's. `app/rights.py` has what each allows."""

    READ_ONLY = 0
    RESIDENT = 1
    ADMIN = 2


@dataclass(frozen=True, slots=True)
class Actor:
    """`viewer` is the user whose private facts may be shown: nobody's on a satellite or in a group chat."""

    thread: str
    language: str
    rights: Rights
    speaker: Speaker = Speaker()  # noqa: RUF009
    viewer: str | None = None
    replying_to: Message | None = None
    room: str | None = None
    """The name of the area that a satellite stands in."""

    def require(self, rights: Rights) -> None:
        """Refuse whoever has less."""
        if self.rights < rights:
            raise NotAllowedError("read_only" if self.rights is Rights.READ_ONLY else "admin_only")

    @property
    def is_an_automation(self) -> bool:
        return self.rights is Rights.ADMIN and self.speaker.id is None


async def rights_of(hass: HomeAssistant, user_id: str | None) -> Rights:
    """Return a user's rights. Whoever has no user, as at a satellite, is a resident."""
    if user_id is None:
        return Rights.RESIDENT
    user = await hass.auth.async_get_user(user_id)
    if user is None or not user.is_active:
        return Rights.READ_ONLY
    is_read_only = all(group.id == GROUP_ID_READ_ONLY for group in user.groups)
    return Rights.ADMIN if user.is_admin else Rights.READ_ONLY if is_read_only else Rights.RESIDENT


async def actor_of(
    hass: HomeAssistant,
    context: Context | None,
    language: str,
    device_id: str | None = None,
    satellite_id: str | None = None,
) -> Actor:
    """Work it out from a request's context."""
    user_id = context.user_id if context else None
    rights = await rights_of(hass, user_id)
    entries = er.async_entries_for_device(er.async_get(hass), device_id) if device_id else ()
    is_a_satellite = satellite_id or any(entry.domain == "assist_satellite" for entry in entries)
    user = await hass.auth.async_get_user(user_id) if user_id else None
    if is_a_satellite or user is None or user.system_generated:
        thread, room = f"device:{device_id or satellite_id or ''}", _room_of(hass, device_id, satellite_id)
        return Actor(thread, language, min(rights, Rights.RESIDENT), room=room)
    person = next(
        (state for state in hass.states.async_all("person") if state.attributes.get("user_id") == user.id), None
    )
    return Actor(f"user:{user.id}", language, rights, Speaker(user.id, person.name if person else user.name), user.id)


def _room_of(hass: HomeAssistant, device_id: str | None, satellite_id: str | None) -> str | None:
    satellite, device = er.async_get(hass).async_get(satellite_id or ""), dr.async_get(hass).async_get(device_id or "")
    area = area_of(hass, satellite) or ar.async_get(hass).async_get_area((device and device.area_id) or "")
    return area.name if area else None


async def caller_of(hass: HomeAssistant, context: Context | None) -> Actor:
    """Work out who called an action. With no user it is an automation, which only an admin can write."""
    user_id = context.user_id if context else None
    rights = await rights_of(hass, user_id) if user_id else Rights.ADMIN
    return replace(await actor_of(hass, context, hass.config.language), rights=rights)
