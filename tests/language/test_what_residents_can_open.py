"""Only admins can open the options, Repairs and most of the panel, and a message may reach anyone."""

import re

import pytest

from custom_components.permear.language.folders import read_catalogue
from tests.home import Holding
from tests.test_packaging import leaves

FILES = ("chat", "importing", "learning", "messages", "rules", "status", "talk", "things", "trial", "upkeep", "welcome")
PLACES = {
    "en": r"panel|options|Settings|Repairs",
    "de": r"Panel|Optionen|(?<!\{n\} )Einstellungen|Reparaturen",
    "pt-BR": r"painel|opções|Configurações|Reparos",
}


@pytest.mark.parametrize("language", PLACES)
def test_a_sentence_that_names_such_a_place_says_that_it_takes_an_admin(language):
    texts = [text for file in FILES for _, text in leaves(read_catalogue(language, file))]
    naming = [text for text in texts if re.search(rf"{PLACES[language]}|\]\(/", text)]
    assert naming
    assert [text for text in naming if "admin" not in text.lower()] == []


async def test_a_resident_is_told_how_to_reach_the_rest_of_a_long_list(home, ben):
    names = ["Dryer", "Kettle", "Lamp", "Heater", "Printer", "Radio", "Router", "Toaster", "Washer", "Fan", "Mixer"]
    for name in names:
        await home.add(entity_id := f"switch.{name.lower()}", "off")
        await home.call("add_rule", kind="less", entity_id=entity_id)
        await home.call("remember", text=f"The {name} came from the market")
        await home.wait(minutes=1)
    for question in ("What rules are there?", "What do you know?"):
        answer = await ben(question)
        assert (answer, "Dryer" in answer) == (Holding("“What do you know about …?”"), False)
    answer = await ben("What do you know about the dryer?")
    assert "keep quiet about Dryer" in answer
    assert "The Dryer came from the market" in answer
