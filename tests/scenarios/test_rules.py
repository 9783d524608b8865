"""Every kind of rule, from the sentence to the alerts, with no model."""

import pytest

from tests.core.detectors.verbs import pulse, told
from tests.home import Holding, opens, reads
from tests.scripted_agent import Use, add_agent

FRIDGE, PATIO, HEATING = "binary_sensor.fridge_door", "binary_sensor.patio_door", "switch.heating"
NO_RULES = "There are no rules in force."
CANNOT = "I cannot make a rule of that."


def alerts(home):
    return [message.text for message in home.chat.messages if message.buttons]


async def with_a_known_door(home, entity_id=FRIDGE):
    await home.add(entity_id, "off", "door")
    await home.live(days=5, routine=opens(entity_id, times_a_day=4))
    await home.wait_until("10:00")
    home.chat.messages.clear()


@pytest.mark.parametrize(("sentences", "is_told"), [(1, False), (2, True)], ids=["holds", "undone"])
async def test_less_silences_what_was_already_waiting(home, sentences, is_told):
    await home.add("cover.awning", "closed", "awning")
    await home.wait_until("09:10")
    await home.set("cover.awning", "open")
    await home.wait(minutes=5)
    for sentence in ("Stop telling me about the awning", "Undo")[:sentences]:
        await home.say(sentence)
    await home.wait(hours=2)
    assert len(home.messages) - sentences == is_told


async def test_two_things_ignored_are_two_rules_and_a_namesake_is_left_alone(home):
    await home.add("media_player.tv", "off", name="TV")
    await home.add("switch.dryer", "off", device="dryer")
    await home.add("sensor.dryer_power", 0, "power", unit="W", device="dryer")
    await home.add("switch.hair_dryer", "off", device="other")
    await home.say("Ignore the TV")
    assert (await home.say("ignore the dryer")).startswith("I will keep quiet about Dryer and Dryer power, unless")
    listed = await home.say("List my rules")
    assert [name for name in ("TV,", "Dryer,", "Dryer power,", "Hair") if name not in listed] == ["Hair"]
    assert await home.say("Tell me about the TV again") == "I will tell you about TV as before."


async def test_a_condition_holds_an_alert_back_until_it_is_met(home):
    await home.chat_as_admin()
    await home.add(HEATING, "off")
    await with_a_known_door(home, PATIO)
    answer = await home.say("The patio door only matters when the heating is on")
    assert answer == "I will tell you about Patio door only while Heating is on."
    await home.set(PATIO, "on")
    await home.wait(hours=2)
    assert alerts(home) == []
    await home.set(HEATING, "on")
    await home.wait(minutes=2)
    assert alerts(home) == [Holding("Patio door has been open")]


async def test_a_condition_that_cannot_be_known_tells(home):
    await home.add(HEATING, "off")
    await with_a_known_door(home, PATIO)
    await home.say("The patio door only matters when the heating is on")
    await home.set(HEATING, "unavailable")
    await home.set(PATIO, "on")
    await home.wait(hours=1)
    assert Holding("Patio door has been open") in alerts(home)


async def test_only_after_five_minutes_is_a_condition_not_a_mute(home):
    await home.add("media_player.tv", "off", name="TV")
    answer = await home.say("The TV only counts after five minutes")
    assert answer == "I will tell you about TV only once it has been that way for 5 min."


@pytest.mark.parametrize(("sentence", "count"), [("is important", 1), ("is not important", 0)])
async def test_a_priority_decides_whether_a_door_left_open_is_told_at_once(home, sentence, count):
    await with_a_known_door(home)
    assert (await home.say(f"The fridge door {sentence}")).startswith("I will treat Fridge door as")
    await home.set(FRIDGE, "on")
    await home.wait(minutes=40)
    assert len(alerts(home)) == count


async def test_a_mode_ends_when_it_was_said_to(home):
    assert await home.say("We have guests until Sunday") == Holding("Guest mode is on until the end of Sunday")
    await home.live(days=6)
    assert home.hass.states.get("switch.permear_guest_mode").state == "on"
    await home.live(days=1)
    assert await home.say("List my rules") == NO_RULES
    assert home.hass.states.get("switch.permear_guest_mode").state == "off"


async def test_away_mode_makes_a_door_an_alert_until_we_are_back(home):
    await with_a_known_door(home, door := "binary_sensor.front_door")
    await home.say("We are away until Friday")
    await home.wait(hours=2)
    await pulse(home, door)
    await home.wait(minutes=20)
    assert alerts(home) == [Holding("Front door")]
    assert await home.say("We are back") == "Away mode is off."


async def test_a_watch_expires(home):
    await home.add("binary_sensor.gate", "off", "opening")
    assert (
        await home.say("Tell me if the gate opens today") == "I will tell you when Gate opens until the end of today."
    )
    await home.wait(hours=24)
    await pulse(home, "binary_sensor.gate")
    assert (alerts(home), await home.say("List my rules")) == ([], NO_RULES)


async def test_undo_restores_the_limit_that_was_replaced_and_goes_back_one_step_only(home):
    await home.add("sensor.freezer", -18, "temperature", unit="°C")
    await home.say("Tell me if the freezer goes above -12")
    low, high = (f"I will tell you when Freezer goes above {limit} °C." for limit in (-12, -5))
    assert await home.say("Tell me if the freezer goes above -5") == f"{high} That replaces “{low}”"
    assert await home.say("Undo") == f"{low} That replaces “{high}”"
    assert await home.say("Undo") == "There is nothing to undo."
    await home.restart()
    assert await home.say("Undo") == "I will no longer tell you when Freezer goes above -12 °C."


@pytest.mark.parametrize("answer", ["the bedroom one", "Bedroom window", "1", "the first"])
async def test_an_unclear_name_gets_a_question(home, answer):
    for room in ("bedroom", "kitchen"):
        await home.add(f"binary_sensor.{room}_window", "off", "window")
    assert await home.say("Tell me when the window opens") == "Do you mean Bedroom window or Kitchen window?"
    assert await home.say(answer) == "I will tell you when Bedroom window opens."


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("Tell me if the oven goes above 2 kW", "Oven power goes above 2000 W."),
        ("Tell me if the oven goes above 1.5 kilowatts", "Oven power goes above 1500 W."),
        ("Tell me if the oven goes above 212 °F", "Oven temperature goes above 100 °C."),
        ("Tell me if the oven goes above 200 degrees", "Oven temperature goes above 200 °C."),
        ("1 to 2 kW is normal for the oven", "1000 to 2000 W as normal for Oven power"),
        ("Tell me if the oven power goes above 2 bar", "Oven power measures in W, and I cannot turn bar into that."),
    ],
)
async def test_a_spoken_unit_picks_the_sensor_and_is_converted(home, sentence, answer):
    await home.add("sensor.oven_power", 0, "power", unit="W")
    await home.add("sensor.oven_temperature", 20, "temperature", unit="°C")
    assert answer in await home.say(sentence)


async def test_what_no_rule_can_express_is_declined_aloud(home):
    await home.add("switch.dryer", "off")
    sentence = "Warn me whenever the dryer sounds funny"
    assert (await home.say(sentence)).startswith(CANNOT)
    assert (await home.say("Stop telling me about the dryer at night")).startswith(CANNOT)
    assert await home.say("Ignore the zeppelin") == Holding("I cannot find anything called “zeppelin”")
    agent = await add_agent(home.hass)
    await home.configure(conversation_provider=agent.entity_id)
    agent.will(Use("add_rule", kind="watch", name="dryer", above=3), "I cannot hear it.")
    assert await home.say(sentence) == "I cannot hear it."
    assert "If no rule can express what is asked, say so." in agent.last.prompt
    assert "error" in agent.last.results[0]
    assert await home.say("List my rules") == NO_RULES


async def test_no_spoken_rule_silences_a_hazard(home):
    await home.add("binary_sensor.smoke_alarm", "off", "smoke", device="alarm")
    await home.add("sensor.smoke_alarm_battery", 90, "battery", unit="%", device="alarm")
    refusal = "Smoke alarm is a hazard sensor, and I always tell you when it goes off."
    for sentence in (
        "Ignore the smoke alarm",
        "The smoke alarm only matters at night",
        "The smoke alarm is unimportant",
    ):
        assert await home.say(sentence) == refusal
    assert await home.say("Remember that the smoke alarm is unimportant") == Holding(
        f"for the whole household. {refusal}"
    )
    await home.say("We have guests")
    await home.set("binary_sensor.smoke_alarm", "on")
    assert len(alerts(home)) == 1
    assert await home.say("Not this again") == refusal


async def test_a_smoke_sensor_of_any_name_is_the_smoke_alarm(home):
    await home.add("binary_sensor.landing", "off", "smoke")
    assert (await home.say("Ignore the smoke alarm")).startswith("Landing is a hazard sensor")


async def test_a_rule_makes_its_entity_watched_unless_the_options_exclude_it(home):
    await home.add("sensor.ink", 50, unit="ml")
    await home.add("sensor.toner", 50, unit="ml")
    await home.configure(exclude_entities=["sensor.toner"])
    assert "I do not watch Ink" in await home.say("What is usual for the ink?")
    await home.say("Tell me if the ink drops below 10")
    assert await home.say("Tell me if the toner drops below 10") == Holding("Toner is excluded")
    await home.restart()
    await home.set("sensor.ink", 8)
    assert alerts(home) == [Holding("Ink")]


async def test_rules_and_facts_follow_a_rename(home):
    await home.add("binary_sensor.gate", "off", "opening", area="Garden")
    await home.say("Tell me when the gate opens")
    await home.say("Remember that the gate sticks in frost")
    await home.wait(minutes=1)
    await home.set("binary_sensor.gate", "on")
    await home.wait(hours=3)
    await home.rename("binary_sensor.gate", "binary_sensor.side_entrance")
    await home.set("binary_sensor.side_entrance", "off")
    await home.wait(minutes=5)
    assert len(alerts(home)) == 1
    await home.set("binary_sensor.side_entrance", "on")
    assert len(alerts(home)) == 2
    [fact] = (await home.call("recall", query="frost"))["facts"]
    assert fact["entities"] == ["binary_sensor.side_entrance"]


async def test_what_is_usual_counts_a_baseline_and_reads_well_for_a_flat_sensor(home):
    await home.add("sensor.nox", 20, "nitrogen_dioxide", name="NOx", unit="ppm")
    await home.live(days=6, routine=reads("sensor.nox", 20, 20, hours_apart=12))
    assert await home.say("Is 98 unusual for the NOx?") == (
        "98 ppm is unusual. I have watched NOx for 6 days. It usually stays at 20 ppm."
    )
    await home.say("100 is normal for the NOx")
    answer = await home.say("Is 98 normal for the NOx?")
    assert answer.startswith("98 ppm is usual.")
    assert answer.endswith("I was told that around 100 ppm is normal.")


async def test_an_old_memory_is_never_told_as_news(home):
    await home.say("Remember that the cellar flooded in March")
    await home.live(days=8)
    assert told(home) == ["I will remember that, for the whole household."]


@pytest.mark.parametrize(
    ("language", "name", "dialogue", "alert"),
    [
        (
            "de",
            "Gefriertruhe",
            {
                "Merk dir, dass der Filter AB-7734 heißt": "Das merke ich mir,",
                "Was weißt du über den Filter?": "Das weiß ich:\n• der Filter AB-7734 heißt",
                "Vergiss das": "Vergessen.",
                "Ignoriere die Gefriertruhe": "Zu Gefriertruhe sage ich nichts mehr",
                "Mach das rückgängig": "Ich berichte über Gefriertruhe wieder wie zuvor.",
                "Sag mir Bescheid, wenn die Gefriertruhe über -12 Grad steigt": "Ich sage dir Bescheid, wenn",
            },
            "-9,5 °C",
        ),
        (
            "pt-BR",
            "Freezer",
            {
                "Lembre que o filtro é AB-7734": "Vou me lembrar disso,",
                "O que você sabe sobre o filtro?": "É isto que eu sei:\n• o filtro é AB-7734",
                "Esqueça isso": "Esquecido.",
                "Ignore o freezer": "Não vou falar de Freezer",
                "Desfazer": "Vou voltar a falar de Freezer como antes.",
                "Me avise se o freezer passar de -12 graus": "Vou avisar quando",
            },
            "-9,5 °C",
        ),
    ],
)
async def test_german_and_portuguese(home, language, name, dialogue, alert):
    await home.hass.config.async_update(language=language)
    await home.add("sensor.freezer", -18, "temperature", name=name, unit="°C")
    for sentence, answer in dialogue.items():
        assert (await home.say(sentence)).startswith(answer)
    await home.set("sensor.freezer", -9.5)
    assert alerts(home) == [Holding(alert)]
