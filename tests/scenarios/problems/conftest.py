"""A couple with a phone each, which PERMEAR finds by itself."""

import pytest
from homeassistant.core import Context

from tests.push_relay import add_phone

FRIDGE, LEAK, SMOKE, TONER = "binary_sensor.fridge", "binary_sensor.sink", "binary_sensor.smoke", "sensor.toner"


class Resident:
    def __init__(self, home, name, user, phone):
        self.home, self.name, self.user, self.phone = home, name, user, phone
        self.person, self.context = f"person.{name.lower()}", Context(user_id=user.id)

    @property
    def sounded(self):
        return [push.text for push in self.phone.sounded]

    async def goes(self, where):
        self.home.hass.states.async_set(self.person, where, {"friendly_name": self.name, "user_id": self.user.id})
        await self.home.settle()

    async def chooses(self, **settings):
        await self.home.configure(people=self.home.entry.options.get("people", {}) | {self.person: settings})

    async def teaches(self, **rule):
        await self.home.call("add_rule", context=self.context, **rule)


@pytest.fixture
async def home(bare_home, relay):
    relay.settle = bare_home.settle
    await bare_home.install()
    for entity_id, device_class in ((FRIDGE, "door"), (LEAK, "moisture"), (SMOKE, "smoke")):
        await bare_home.add(entity_id, "off", device_class)
    await bare_home.add(TONER, 50, unit="%")
    await bare_home.call("add_rule", kind="role", entity_id=FRIDGE, role="cold_store")
    await bare_home.wait(minutes=1)
    return bare_home


async def move_in(home, relay, name, group, os):
    user = await home.hass.auth.async_create_user(name, group_ids=[group])
    resident = Resident(home, name, user, await add_phone(home.hass, relay, f"{name}'s phone", user, os))
    await resident.goes("home")
    return resident


@pytest.fixture
async def ana(home, relay):
    return await move_in(home, relay, "Ana", "system-admin", "iOS")


@pytest.fixture
async def ben(home, relay, ana):
    return await move_in(home, relay, "Ben", "system-users", "Android")


async def problems(home, *fields):
    return [tuple(each[name] for name in fields) for each in (await home.call("problems"))["problems"]]


async def answer(home, action, **data):
    [(problem_id,)] = await problems(home, "id")
    await home.call(action, id=problem_id, **data)
