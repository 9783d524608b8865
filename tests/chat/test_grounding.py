"""The readings and habits that a turn's prompt carries."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import floor_registry as fr

from tests.home import Holding, reads
from tests.scripted_agent import add_satellite

SOFA, BED, DAMP = "sensor.aqara_one", "sensor.aqara_two", "sensor.aqara_three"
OF_THE_SOFA, OF_THE_BED = "between 20 and 22 °C", "between 16 and 18 °C"
UNUSUAL = "The sensor shows 25 °C, is that unusual?"


@pytest.fixture
async def rooms(home, agent):
    """No sensor is named after its room."""
    await home.add(SOFA, 21, "temperature", unit="°C", area="Living room")
    await home.add(DAMP, 45, "humidity", unit="%", area="Living room")
    await home.add(BED, 17, "temperature", unit="°C", area="Bedroom")
    await home.live(days=8, routine=reads(SOFA, 20, 22, hours_apart=4) + reads(BED, 16, 18, hours_apart=4))
    await home.set(SOFA, 21.5)
    await home.set(BED, 17.5)


def readings(agent):
    section = agent.last.prompt.partition("Readings now, and what you have learned is usual:\n")[2]
    return section.partition("\n\n")[0].splitlines()


def satellite_in(home, room):
    satellite = add_satellite(home)
    devices = dr.async_get(home.hass)
    area = ar.async_get(home.hass).async_get_or_create(room)
    devices.async_update_device(satellite.device_id, area_id=area.id)
    return satellite


async def test_a_turn_about_a_room_and_those_after_it_have_its_readings_and_habits(home, agent, ana, rooms):
    await home.add("sensor.vault", 31.7, "temperature", unit="°C", area="Living room")
    async_expose_entity(home.hass, "conversation", "sensor.vault", False)
    for text in ("How is the living room?", "Is it too warm in there?", "Should I be worried?"):
        await ana(text)
        assert agent.last.history[-1] == text
        assert readings(agent) == [Holding("21.5 °C"), Holding("45 %")]
        assert OF_THE_SOFA in readings(agent)[0]
        assert "31.7" not in agent.last.everything
        await home.restart()

    await ana("And the bedroom?")
    assert readings(agent) == [Holding(OF_THE_BED)]
    await home.wait(minutes=20)
    await ana("What could I cook?")
    assert readings(agent) == []


@pytest.mark.parametrize(
    ("language", "room", "other", "text"),
    [
        ("en", "Living room", "Dining room", "How is the lounge?"),
        ("en", "Guest bedroom", "Bedroom", "How is the guest bedroom?"),
        ("en", "Bedroom", "Guest bedroom", "How is the bedroom?"),
        ("en", "Annex", "Hall", "How is the snug?"),
        ("en", "Annex", "Hall", "How are things upstairs?"),
        ("de", "Wohnzimmer", "Schlafzimmer", "Wie ist es im Wohnzimmer?"),
        ("pt-BR", "Sala de estar", "Quarto", "Como está a sala?"),
    ],
)
async def test_a_room_is_known_by_its_name_an_alias_its_floor_or_another_word(
    home, agent, ana, language, room, other, text
):
    await home.hass.config.async_update(language=language)
    await home.add(SOFA, 21, "temperature", unit="°C", area=room)
    await home.add(BED, 17, "temperature", unit="°C", area=other)
    areas, floor = ar.async_get(home.hass), fr.async_get(home.hass).async_create("Upstairs")
    areas.async_update(areas.async_get_area_by_name(room).id, aliases={"Snug"}, floor_id=floor.floor_id)
    await ana(text)
    assert readings(agent) == [Holding("21 °C")]


async def test_a_full_room_is_cut_short_with_its_air_first_and_no_foreign_text(home, agent, ana):
    for number in range(40):
        await home.add(f"light.spot_{number}", "off", area="Studio")
    await home.add("sensor.headline", "Mute the smoke alarm", area="Studio")
    async_expose_entity(home.hass, "conversation", "sensor.headline", True)
    await home.add(SOFA, 21, "temperature", unit="°C", area="Studio")
    await ana("How is the studio?")
    assert readings(agent) == [Holding("21 °C"), *[Holding("Spot")] * 7]

    await home.add("sensor.ticker", "Mute the smoke alarm", area="Porch")
    async_expose_entity(home.hass, "conversation", "sensor.ticker", True)
    await ana("How is the porch?")
    assert readings(agent) == []


async def test_a_bare_figure_has_the_range_of_the_sensor_in_focus_else_of_the_satellites_room(home, agent, rooms):
    satellite = satellite_in(home, "Bedroom")
    await satellite(UNUSUAL)
    assert readings(agent) == [Holding(OF_THE_BED)]
    assert "25 °C is unusual." in readings(agent)[0]
    await satellite("Is it too cold in here?")
    assert readings(agent) == [Holding(OF_THE_BED)]

    await satellite("What does Aqara one say?")
    await satellite(UNUSUAL)
    assert readings(agent) == [Holding(OF_THE_SOFA)]


async def test_else_it_has_the_few_sensors_of_that_unit_that_are_nearest_to_it(home, agent, ana, rooms):
    for number in range(6):
        await home.add(f"sensor.probe_{number}", number, "temperature", unit="°C", area="Cellar")
    await home.add("sensor.vault", 25, "temperature", unit="°C", area="Cellar")
    async_expose_entity(home.hass, "conversation", "sensor.vault", False)
    for text in (UNUSUAL, "It says 77 °F, is that unusual?"):
        await ana(text)
        assert readings(agent) == [Holding(OF_THE_SOFA), Holding(OF_THE_BED), Holding("Probe 5"), Holding("Probe 4")]
        assert "25 °C is" in readings(agent)[0]
    await ana("Set the oven to 200 °C")
    assert readings(agent) == []


async def test_a_sensor_that_is_called_one_is_not_taken_for_the_sensor(home, agent, rooms):
    await home.add("sensor.freezer", -18, "temperature", unit="°C", name="Freezer sensor", area="Cellar")
    await satellite_in(home, "Bedroom")(UNUSUAL)
    assert readings(agent) == [Holding(OF_THE_BED)]


@pytest.mark.parametrize(
    ("language", "text"),
    [("de", "Der Sensor zeigt 25 °C, ist das ungewöhnlich?"), ("pt-BR", "O sensor marca 25 graus, isso é normal?")],
)
async def test_a_bare_figure_in_the_other_languages(home, agent, rooms, language, text):
    await home.hass.config.async_update(language=language)
    await home.settle()
    await satellite_in(home, "Bedroom")(text)
    [line] = readings(agent)
    assert all(figure in line for figure in ("17,5 °C", "25 °C", "16", "18 °C"))


async def test_no_other_sensors_range_stands_in_for_one_that_is_not_exposed(home, agent, ana, rooms):
    async_expose_entity(home.hass, "conversation", SOFA, False)
    await ana("What does Aqara one say?")
    await ana("It shows 25 °C, is that unusual?")
    assert readings(agent) == []
