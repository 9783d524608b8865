"""What the cycles' scenarios have in common."""

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity

from tests.home import opens
from tests.scripted_model import add_data_model

DRYER, SHED, PUMP, DOOR = "switch.dryer", "binary_sensor.shed", "switch.pump", "binary_sensor.front_door"
DRYING = opens(DRYER, at=["10:00"], seconds=1800)
COMINGS = opens(DOOR, at=["08:10", "12:10", "18:10"])


async def use_model(home, name="Model", option="data_provider"):
    model = await add_data_model(home.hass, name)
    await home.configure(**{option: model.entity_id})
    return model


def hide(home, entity_id):
    async_expose_entity(home.hass, "conversation", entity_id, False)


def sensor(home, name):
    return home.hass.states.get(f"sensor.permear_{name}")


def calls(model, task):
    return [call for call in model.calls if call.name == f"permear_{task}"]


def verdicts(**by_name):
    """A model's answer, by the first word of each item. An item that is not named gets no verdict."""

    def answer(call):
        named = ((item["id"], item["text"].split()[0]) for item in call.data["items"])
        return {"verdicts": [{"id": at, "tell": by_name[name]} for at, name in named if name in by_name]}

    return answer


async def settle_in(home):
    """Let a dryer and a front door become known, and stop at 09:10 with an empty chat. A shed and a pump stay new."""
    for entity_id, device_class in ((DRYER, None), (PUMP, None), (SHED, "opening"), (DOOR, "door")):
        await home.add(entity_id, "off", device_class)
    # With days off, neither is a routine that could be missed.
    for days, routine in ((2, DRYING + COMINGS), (2, ()), (4, DRYING + COMINGS)):
        await home.live(days=days, routine=routine)
    await home.wait_until("09:10")
    home.chat.messages.clear()


async def use(home, entity_id, minutes=2):
    await home.set(entity_id, "on")
    await home.wait(minutes=minutes)
    await home.set(entity_id, "off")


async def two_close_calls(home):
    """For the Heartbeat at 13:00: a dryer left on, which is an anomaly, and a shed that is merely new."""
    await home.set(DRYER, "on")
    await home.wait_until("12:20")
    await use(home, SHED)


async def enter_at_night(home):
    await home.wait_until("02:30")
    await use(home, DOOR, minutes=0.2)
