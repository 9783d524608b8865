"""Who is speaking, and who can hear the answer."""

from dataclasses import dataclass

from homeassistant.core import Context, HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ..engine.message import Message
from ..facts.model import Speaker


@dataclass(frozen=True, slots=True)
class Asker:
    """`viewer` is the user whose private facts may be shown: nobody's on a satellite or in a group chat."""

    thread: str
    language: str
    speaker: Speaker = Speaker()  # noqa: RUF009
    viewer: str | None = None
    replying_to: Message | None = None


def speaker_of(person: State) -> Speaker:
    """Return a resident as a speaker."""
    return Speaker(person.attributes.get("user_id"), person.name)


async def asker_of(
    hass: HomeAssistant,
    context: Context | None,
    language: str,
    device_id: str | None = None,
    satellite_id: str | None = None,
) -> Asker:
    """Work it out from a request's context."""
    entries = er.async_entries_for_device(er.async_get(hass), device_id) if device_id else ()
    if satellite_id or any(entry.domain == "assist_satellite" for entry in entries):
        return Asker(f"device:{device_id or satellite_id}", language)
    user = await hass.auth.async_get_user(context.user_id) if context and context.user_id else None
    if user is None or user.system_generated:
        return Asker(f"device:{device_id or ''}", language)
    person = next(
        (state for state in hass.states.async_all("person") if state.attributes.get("user_id") == user.id), None
    )
    return Asker(f"user:{user.id}", language, Speaker(user.id, person.name if person else user.name), user.id)
