import pytest
from homeassistant.core import Context

from custom_components.permear.ha.actors import caller_of
from tests.push_relay import add_phone
from tests.scripted_agent import add_resident

DOOR, ALARM, VACUUM, HALL = "binary_sensor.shed", "alarm_control_panel.alarm", "vacuum.robot", "climate.hall"
ASKED = " You asked to hear of that."


@pytest.fixture
async def family(bare_home, relay):
    """Ana, an admin, and Ben have a phone each."""
    home, relay.settle = bare_home, bare_home.settle
    for name in ("Ana", "Ben"):
        resident = await add_resident(home, name, admin=name == "Ana")
        resident.phone = await add_phone(home.hass, relay, name, resident.user_id)
        setattr(home, name.lower(), resident)
    await home.install()
    await home.wait(minutes=2)
    return home


async def actor_of(home, resident=None):
    return await caller_of(home.hass, resident.context if resident else Context())


async def watch(home, entity_id, **fields):
    """Add a watch, and return its sentence."""
    [rule] = (await home.call("add_rule", kind="watch", entity_id=entity_id, **fields))["rules"]
    return rule["text"]


async def show(home, entity_id, state, **attributes):
    """Set a state with attributes."""
    name = {"friendly_name": entity_id.partition(".")[2].capitalize()}
    home._attributes[entity_id] = name | home._attributes.get(entity_id, {}) | attributes
    await home.set(entity_id, state)


def heard(home):
    """Return the first line of each message, but for briefings."""
    return [text.split("\n")[0] for text in home.told if "\n• " not in text]


async def rules(home):
    return (await home.call("export"))["rules"]
