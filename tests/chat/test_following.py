"""Three conversations that lean on what came before, through Assist's pipeline and across a restart."""

from dataclasses import dataclass

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity

from tests.home import Holding, reads
from tests.scripted_agent import Talker, add_agent, add_satellite

from .verbs import facts

NOX, ROOM, CELLAR = "sensor.nox", "sensor.living_room", "sensor.cellar"
ROUTINE = reads(NOX, 18, 24) + reads(ROOM, 20, 22) + reads(CELLAR, 11, 12)


@dataclass
class Script:
    language: str
    room: str
    reading: str
    is_it_high: str
    it_is_normal: str
    fact: str
    air: str
    is_it_unusual: str


SCRIPTS = [
    Script(
        "en",
        "Living room temperature",
        "What's the NOx reading?",
        "Is that high?",
        "Actually, 100 is completely normal for my home. Please remember that.",
        "100 ppm is normal for NOx",
        "How's the air quality?",
        "The sensor shows 25 °C, is that unusual?",
    ),
    Script(
        "de",
        "Wohnzimmer Temperatur",
        "Wie ist der NOx-Wert?",
        "Ist das hoch?",
        "Eigentlich ist 100 bei uns zu Hause völlig normal. Bitte merk dir das.",
        "100 ppm ist normal für NOx",
        "Wie ist die Luftqualität?",
        "Der Sensor zeigt 25 °C, ist das ungewöhnlich?",
    ),
    Script(
        "pt-BR",
        "Temperatura da sala",
        "Qual é a leitura de NOx?",
        "Isso é alto?",
        "Na verdade, 100 é totalmente normal na minha casa. Por favor, lembre disso.",
        "100 ppm é normal para NOx",
        "Como está a qualidade do ar?",
        "O sensor mostra 25 °C, isso é incomum?",
    ),
]
in_each_language = pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.language)
with_and_without = pytest.mark.parametrize("has_a_model", [False, True], ids=["alone", "model"])


async def settle_in(home, script, has_a_model=False):
    """Learn what is usual, and return the provider, if there is one."""
    home.hass.config.language = script.language
    await home.add(NOX, 20, "nitrogen_dioxide", name="NOx", unit="ppm")
    await home.add(ROOM, 21, "temperature", name=script.room, unit="°C")
    await home.add(CELLAR, 11, "temperature", unit="°C")
    async_expose_entity(home.hass, "conversation", NOX, True)
    await home.live(days=9, routine=ROUTINE)
    await home.wait_until("12:05")
    if not has_a_model:
        return None
    agent = await add_agent(home.hass)
    await home.configure(conversation_provider=agent.entity_id)
    return agent


async def next_morning_at_99(home):
    """Return what is told of NOx."""
    await home.set(NOX, 20)
    await home.wait_until("07:00")
    before = len(home.messages)
    for reading in (99, 98, 99, 99):
        await home.set(NOX, reading)
        await home.wait(minutes=45)
    await home.wait_until("08:05")
    return [text for text in home.messages[before:] if "NOx" in text]


async def test_with_nothing_said_that_reading_is_reported(home):
    await settle_in(home, SCRIPTS[0])
    assert await next_morning_at_99(home)


@in_each_language
@with_and_without
async def test_a_bare_number_becomes_a_baseline_that_a_later_question_recalls(home, ana, ben, script, has_a_model):
    agent = await settle_in(home, script, has_a_model)
    await home.set(NOX, 100)
    reading, verdict = await ana(script.reading), await ana(script.is_it_high)
    assert "100 ppm" in (agent.last.prompt if agent else reading)
    assert "18" in (agent.last.prompt if agent else verdict)

    await home.restart()
    assert await ana(script.it_is_normal) == Holding("100 ppm")
    [fact] = (await home.call("export"))["facts"]
    assert (fact["text"], fact["entities"], fact["category"]) == (script.fact, [NOX], "baseline")

    await home.restart()
    answer = await ben(script.air)
    assert script.fact in (agent.last.prompt if agent else answer)
    assert not await next_morning_at_99(home)


@in_each_language
@with_and_without
async def test_a_reading_with_no_name_is_held_against_its_rooms_usual_range(home, ana, script, has_a_model):
    agent = await settle_in(home, script, has_a_model)
    await home.set(ROOM, 25)
    await home.restart()
    answer = await ana(script.is_it_unusual)
    lines = (agent.last.prompt if agent else answer).splitlines()
    assert any(script.room in line and "20" in line and "22 °C" in line for line in lines)


async def test_a_number_with_nothing_in_focus_gets_a_question(home, ana):
    await home.add(NOX, 100, "nitrogen_dioxide", name="NOx", unit="ppm")
    assert await ana("Remember that 100 is normal for my home") == "For which sensor is that normal?"
    assert await facts(home, ana) == []
    assert await ana("The NOx sensor") == Holding("I will take around 100 ppm as normal for NOx")
    assert await facts(home) == ["100 ppm is normal for NOx"]


async def test_a_number_far_from_the_reading_in_focus_is_only_offered(home, ana):
    await home.add(NOX, 100, "nitrogen_dioxide", name="NOx", unit="ppm")
    await ana("What's the NOx reading?")
    assert await ana("37 is normal") == Holding("I have made no rule yet")


async def test_that_is_normal_means_the_reading_just_given(home, ana):
    await home.add(NOX, 100, "nitrogen_dioxide", name="NOx", unit="ppm")
    await ana("What's the NOx reading?")
    assert await ana("That's normal for our house") == Holding("around 100 ppm as normal for NOx")
    assert await ana("No, 120") == Holding("around 120 ppm as normal for NOx")
    assert await facts(home) == ["120 ppm is normal for NOx"]
    assert await ana("Undo") == Holding("around 100 ppm as normal for NOx")
    assert await facts(home) == ["100 ppm is normal for NOx"]


async def test_the_name_of_an_unexposed_sensor_stays_out_of_the_fact(home, agent, ana):
    await home.add(NOX, 100, "nitrogen_dioxide", name="Studio NOx", unit="ppm")
    await ana("What's the NOx reading?")
    await ana("100 is normal for us")
    await Talker(home, ana.user_id)("How's the air quality?")
    assert "100 ppm is normal for NOx" in agent.last.prompt
    assert "Studio" not in agent.last.everything


async def test_of_two_sensors_that_show_it_the_resident_picks_one(home):
    for entity_id in (ROOM, CELLAR):
        await home.add(entity_id, 25, "temperature", unit="°C")
    satellite = add_satellite(home)
    assert await satellite("Is 25 degrees unusual?") == "Do you mean Living room or Cellar?"
    assert await satellite("The cellar") == Holding("Cellar")


@pytest.mark.parametrize(
    ("language", "first", "second", "fact"),
    [
        ("en", "Remember our dog is called Rex", "Remember he is allergic to chicken", "our dog Rex is allergic to"),
        ("de", "Merk dir, wir haben einen Hund", "Merk dir, er verträgt kein Huhn", "der Hund verträgt kein Huhn"),
        ("pt-BR", "Anota que a gata se chama Mia", "Anota que ela não come frango", "a gata Mia não come frango"),
    ],
)
async def test_a_pronoun_is_resolved_before_it_is_stored(home, ana, language, first, second, fact):
    home.hass.config.language = language
    await ana(first)
    await home.restart()
    assert await ana(second) == Holding(fact)
    assert (await facts(home, ana))[1:] == [Holding(fact)]


async def test_a_pronoun_that_stands_for_nothing_gets_a_question(home, ana, ben):
    await ben("Remember for everyone that our dog is called Rex")
    assert await ana("Remember that he is allergic to chicken") == Holding("Who or what do you mean?")
    assert len(await facts(home, ana)) == 1
    assert await ana("I mean the dog") == Holding("“the dog is allergic to chicken”")


async def test_what_leans_on_a_private_fact_is_private(home, ana):
    await ana("Remember privately that the new bicycle is in the garage")
    assert await ana("Remember that it is behind the boiler on Sundays") == Holding("for you alone")
    assert await facts(home) == []


async def test_tomorrow_becomes_a_date_and_the_plan_ends_when_it_is_over(home, ana):
    answer = await ana("Remember that the plumber comes tomorrow")
    assert answer == Holding("“the plumber comes on 3 February 2026”")
    assert answer == Holding("through 3 February 2026")
    await ana("Remember that Tom's birthday is tomorrow")
    await home.live(days=1)
    await home.restart()
    assert await ana("When does the plumber come?") == Holding(
        "on 2 February 2026, in private: “the plumber comes on 3"
    )
    await home.live(days=1)
    assert await ana("When does the plumber come?") == Holding("I do not know")
    assert await ana("When is Tom's birthday?") == Holding("3 February 2026")
    assert len(await facts(home, ana)) == 2


async def test_a_plans_end_survives_an_export(home):
    await home.call("remember", text="The plumber comes tomorrow")
    exported = await home.call("export")
    await home.call("forget", text="The plumber comes on 3 February 2026")
    await home.call("import", data=exported)
    assert (await home.call("export"))["facts"] == exported["facts"]
    assert exported["facts"][0]["until"] == "2026-02-03T23:00:00+00:00"


async def test_a_prompt_gives_each_facts_date_and_audience_with_the_newest_first(home, agent, ana):
    await ana("Remember for everyone that the boiler is a Vaillant")
    await home.live(days=1)
    await ana("Remember privately that the boiler money is in the tin")
    await ana("What about the boiler?")
    assert [line for line in agent.last.prompt.splitlines() if line.startswith("- [")] == [
        "- [2] (2026-02-03, Ana, private) the boiler money is in the tin",
        "- [1] (2026-02-02, Ana) the boiler is a Vaillant",
    ]


async def test_a_sensor_that_is_neither_exposed_nor_watched_gives_no_reading_and_can_be_taught(home, ana):
    await home.add(NOX, 87, None, name="Kitchen NOx", unit="ppm")
    assert "Kitchen" not in await add_satellite(home)("What's the NOx reading?")
    assert await ana("What's the NOx reading?") == Holding("Kitchen NOx is not exposed to Assist")
    assert "87" not in await ana("Is that high?")
    assert await ana("Actually, 100 is normal for my home. Please remember that.") == Holding("as normal for Kitchen")


async def test_a_question_is_no_answer_to_which_sensor(home, ana):
    assert await ana("Remember that 100 is normal for my home") == "For which sensor is that normal?"
    await ana("How's the air quality?")
    assert await facts(home, ana) == []
