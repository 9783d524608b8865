"""Each list finds a row by any word that it shows."""

import pytest
from homeassistant.auth.const import GROUP_ID_USER

from tests.home import Holding, opens

FRIDGE, FREEZER, SMOKE = "binary_sensor.fridge", "sensor.freezer", "binary_sensor.attic"


def thing(row, say):
    yield from (row["name"], row["area"])
    for part in row["parts"]:
        yield from (part["name"], part["role_name"], *part["being_timed"])
        yield from (promise["text"] for promise in part["promises"])
        yield part["basis"] and say("things", "basis", part["basis"])


SHOWN = {
    "things": thing,
    "decisions": lambda row, say: (
        row["text"],
        row["reason"],
        say("verdict", row["verdict"]),
        say("kind", row["kind"]),
    ),
    "entities": lambda row, say: (row["name"], row["area"], row["priority"] and say("priority", str(row["priority"]))),
    "memories": lambda row, say: (row["name"], row["text"], say("tier", row["tier"])),
    "rules": lambda row, say: (row["text"], row["tells"], row["author"], say("rule", row["kind"])),
    "quietened": lambda row, say: (row["text"], row["label"], row["by"]),
    "facts": lambda row, say: (
        *(row["text"], row["speaker"], say("category", row["category"]), say("memory", "kept")),
        *(say("memory", "private" if row["private"] else "shared"), *(each["name"] for each in row["entities"])),
    ),
}


@pytest.fixture
async def panel(home, connect):
    await home.add(FRIDGE, "off", "opening", name="Kühlraum", area="Kitchen")
    await home.add(FREEZER, "-19", "temperature", unit="°C")
    await home.add(SMOKE, "off", "smoke")
    await home.live(days=2, routine=opens(FRIDGE, at=["08:10"]))
    await home.set(SMOKE, "on")
    panel = await connect("Ana")
    await panel("rules/add", kind="watch", entity_id=FREEZER, above=-12.5)
    await panel("rules/add", kind="priority", entity_id=FREEZER, priority=2)
    await panel("rules/add", kind="mute", entity_id=FRIDGE, finding="odd_hour")
    await panel("facts/add", text="The engineer services the freezer", private=False)
    await panel("facts/add", text="Our neighbours have the keys", private=True)
    return panel


@pytest.mark.parametrize("language", ["en", "de", "pt-BR"])
async def test_every_word_of_every_row_finds_it(panel, language):
    labels = (await panel("words", language=language))["words"]

    def say(*path, entry=labels):
        return say(*path[1:], entry=entry[path[0]]) if path else entry

    for subject, shown in SHOWN.items():
        rows = (await panel(f"{subject}/list", language=language))["items"]
        assert rows, subject
        for row in rows:
            for word in {*" ".join(filter(None, shown(row, say))).split()}:
                assert row in (await panel(f"{subject}/list", language=language, search=word))["items"], (subject, word)
        assert (await panel(f"{subject}/list", language=language, search="zebra"))["total"] == 0


async def test_a_search_leaves_the_other_rows_out(panel):
    assert await panel.listed("decisions", search="Rauch", language="de") == [Holding("Rauch!")]
    assert await panel.listed("decisions", search="Rauch") == []
    assert await panel.listed("decisions", search="smoke Wednesday 4 February 00:10") == [Holding("Smoke!")]
    for typed in ("-12", "\u221212,5", "12.5"):
        assert await panel.listed("rules", "kind", search=typed) == ["watch"]
    assert await panel.listed("facts", search="engineers") == [Holding("engineer")]
    assert await panel.listed("facts", search="neighbour key 4 Feb") == [Holding("neighbours")]
    assert await panel.listed("entities", "name", search="kuhlraume", language="de") == ["Kühlraum"]


async def test_names_are_inflected_as_the_homes_language_has_it(home, connect):
    await home.hass.config.async_update(language="pt-BR")
    await home.add("binary_sensor.gate", "off", "door", name="Portão")
    assert await (await connect()).listed("entities", "name", search="portoes", language="en") == ["Portão"]


async def test_a_search_gives_away_nothing_that_its_user_is_not_shown(home, panel, connect):
    fact = {"text": "We eat at seven", "words": "We eat at seven, because of the therapy"}
    await home.call("import", data={"format": "permear", "version": 5, "facts": [fact]})
    bens = await connect("Ben", GROUP_ID_USER)
    assert await panel.listed("facts", search="therapy") == ["We eat at seven"]
    for typed in ("therapy", "neighbours", "private"):
        assert (await bens("facts/list", search=typed))["total"] == 0


async def test_what_is_found_in_a_long_list_comes_a_page_at_a_time(home, connect):
    texts = [f"{'Crate' if number % 2 else 'Barrel'} {number}" for number in range(600)]
    await home.call("import", data={"format": "permear", "version": 5, "facts": [{"text": text} for text in texts]})
    for number, text in enumerate(texts):
        await home.call("submit", message=text, key=str(number), priority=0)
    panel = await connect()
    for subject in ("facts", "decisions", "decisions"):
        found = await panel(f"{subject}/list", search="crates", offset=275)
        assert (found["total"], [row["text"] for row in found["items"]]) == (
            300,
            [f"Crate {number}" for number in range(49, 0, -2)],
        )


async def test_a_search_that_is_made_again_follows_the_log(home, panel):
    await home.set(SMOKE, "off")
    assert await panel.listed("decisions", search="smoke") == [Holding("Attic")]
    await panel("entities/erase", entity_id=SMOKE)
    await home.add("binary_sensor.cellar", "on", "smoke")
    assert await panel.listed("decisions", search="smoke") == [Holding("Cellar")]
