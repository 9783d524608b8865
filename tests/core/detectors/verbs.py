"""What the detectors' scenarios have in common."""

import re

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity

NEW = "New to me, or not seen for a while:"


def told(home):
    """The chat, without a new install's curiosity or the reflex's question."""
    return [re.sub(r"\n.*\?$", "", text) for text in home.messages if not text.startswith(NEW)]


def briefing(*lines):
    return "\n• ".join(("Morning briefing", *lines))


def expose(home, entity_id):
    """Have an entity watched that Assist would leave out."""
    async_expose_entity(home.hass, "conversation", entity_id, True)


async def pulse(home, entity_id, *, seconds=10, states=("on", "off"), automated=False):
    await home.set(entity_id, states[0], automated=automated)
    await home.wait(seconds=seconds)
    await home.set(entity_id, states[1], automated=automated)


async def mode(home, name, *, on):
    action, switch = "turn_on" if on else "turn_off", f"switch.permear_{name}_mode"
    await home.hass.services.async_call("switch", action, {"entity_id": switch}, blocking=True)
    await home.settle()
