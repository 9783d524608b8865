"""Each example in the help text and in docs/reference/questions.md does what it is offered for."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GARAGE, FREEZER, DRYER, WATER = "binary_sensor.garage", "sensor.freezer", "sensor.dryer_power", "sensor.water"
NAMES = {
    "en": ("Garage", "Freezer", "Dryer power"),
    "de": ("Garage", "Gefrierschrank", "Trockner Leistung"),
    "pt-BR": ("Garagem", "Freezer", "Secadora potência"),
}
# What the answer to each example holds, in the order of the text.
HELP = {
    "en": [
        "All is well", "Garage is closed", "Garage was opened once", "Garage was last opened at 09:00",
        "when Freezer goes above -12 °C", "at 19:00: “put the bins out”", "keep quiet about Dryer",
        "not tell you this again", "I will remember that", "Forgotten", "about Dryer power as before",
    ],
    "de": [
        "Alles ist in Ordnung", "Garage ist geschlossen", "einmal geöffnet", "Garage wurde zuletzt um 09:00 geöffnet",
        "wenn Gefrierschrank über -12 °C steigt", "19:00 Uhr: „den Müll“", "Trockner Leistung sage ich nichts",
        "nicht mehr", "Das merke ich mir", "Vergessen", "Trockner Leistung wieder wie zuvor",
    ],
    "pt-BR": [
        "Está tudo bem", "Garagem está fechado", "abriu uma vez", "Garagem abriu pela última vez às 09:00",
        "quando Freezer passar de -12 °C", "às 19:00: “tirar o lixo”", "Não vou falar de Secadora",
        "Não vou avisar disso de novo", "Vou me lembrar disso", "Esquecido", "Secadora potência como antes",
    ],
}  # fmt: skip
MANUAL = {
    "Is everything ok?": "All is well.",
    "What is open?": "Nothing is open or unlocked.",
    "Is anything unlocked?": "Cellar is locked.",
    "Which lights are on?": "Desk has been on for 5 min.",
    "Who is home?": "Ana has been home since",
    "What is offline?": "Nothing is offline.",
    "Which batteries are low?": "No battery is low.",
    "Is away mode on?": "Away mode is off.",
    "Is the garage open?": "Garage is closed.",
    "What happened today?": "Garage was opened once.",
    "What happened while I was out?": "I do not know when you were out",
    "When was the garage last opened?": "Garage was last opened at 09:00.",
    "How cold did the freezer get on Tuesday?": "Freezer was lowest on Tuesday at 08:00, at -21 °C.",
    "How often was the door opened?": "Garage was opened once.",
    "How long was it open?": "Garage was open for",
    "How long did the dryer run?": "Dryer power was running for",
    "How much water did we use last week?": "Water came to 60 L in all.",
    "What are you watching?": "I am watching",
    "Would you tell me if the fridge stopped?": "Fridge power: I take it for a fridge or freezer.",
    "Help": "Ask how things are",
}


async def furnish(home, language):
    """Make a home with a past, and leave it on the Monday after, at 10:30."""
    garage, freezer, dryer = NAMES[language]
    home.hass.config.language = language
    await home.add(GARAGE, "off", "garage_door", name=garage)
    await home.add(FREEZER, -18, "temperature", unit="°C", name=freezer)
    await home.add(DRYER, 0, "power", unit="W", name=dryer)
    await home.add(WATER, 100, "water", unit="L")
    await home.wait(days=1)
    await play(home, ("08:00", FREEZER, -21), ("08:10", FREEZER, -18), ("08:20", WATER, 160))
    await home.wait(days=6)
    await play(home, ("09:00", GARAGE, "on"), ("09:01", GARAGE, "off"), ("09:10", DRYER, 900), ("10:00", DRYER, 0))
    await home.wait_until("10:30")


async def play(home, *steps):
    for clock, entity_id, state in steps:
        await home.wait_until(clock)
        await home.set(entity_id, state)


@pytest.mark.parametrize("language", HELP)
async def test_the_examples_in_the_help_text(recorder_mock, home, ana, language):
    wording = json.loads((ROOT / "custom_components/permear/language" / language / "status.json").read_bytes())
    examples = re.findall("[“„](.+?)[”“]", " ".join(wording["status"]["help"].values()))
    await furnish(home, language)
    *before, less, mute, remember, forget, undo = examples
    answers = {example: await ana(example) for example in (*before, less, undo, remember, forget)}
    await home.set(FREEZER, -11)
    await home.wait(minutes=5)
    assert sum("-11 °C" in text for text in home.messages) == 1
    answers[mute] = await ana(mute)
    expected = dict(zip(examples, HELP[language], strict=True))
    muted = expected.pop(mute)
    for example, answer in expected.items():
        assert answer in answers[example], example
    assert muted in answers[mute]
    await play(home, ("11:00", FREEZER, -18), ("15:00", FREEZER, -11))
    await home.wait(minutes=5)
    assert sum("-11 °C" in text for text in home.messages) == 1


async def test_the_examples_in_the_manual(recorder_mock, home, ana):
    tables = re.findall(
        r"^\| Ask \|.*\n.*\n((?:\|.*\n)+)", (ROOT / "docs/reference/questions.md").read_text("utf-8"), re.MULTILINE
    )
    cells = [row.split("|")[1].strip() for table in tables for row in table.splitlines()]
    examples = [example for cell in cells for example in re.split(r"(?<=\?) ", cell)]
    await furnish(home, "en")
    await home.add("light.desk", "on")
    await home.add("lock.cellar", "locked")
    await home.add("sensor.remote_battery", 80, "battery", unit="%")
    await home.add("sensor.fridge_power", 80, "power", unit="W")
    await home.wait(minutes=5)
    answers = {example: await ana(example) for example in examples}
    assert answers.keys() == MANUAL.keys()
    for example, answer in answers.items():
        assert MANUAL[example] in answer, example
