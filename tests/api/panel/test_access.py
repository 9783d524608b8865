"""Who may use the panel, and where there is one."""

import pytest
from homeassistant.auth.const import GROUP_ID_READ_ONLY, GROUP_ID_USER
from homeassistant.components.frontend import DATA_EXTRA_MODULE_URL, DATA_PANELS
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.setup import async_setup_component

from .conftest import RefusedError

ENTITY = {"entity_id": "binary_sensor.door"}
# Home Assistant checks a message's fields first, so each needs valid ones to reach the check of the user.
REQUIRED = {
    "entities/get": ENTITY,
    "entities/confirm_hazard": ENTITY,
    "entities/erase": ENTITY,
    "entities/set_priority": ENTITY | {"priority": 1},
    "entities/set_watched": ENTITY | {"watched": False},
    "memories/erase": {"key": "change:binary_sensor.door"},
    "preview/use_sensitivity": {"sensitivity": "quiet"},
    "quietened/include": {"option": "exclude_areas", "excluded": "garage"},
    "quietened/restore_priority": ENTITY,
    "quietened/tell_again": {"problem_id": "any"},
    "rules/edit": {"rule_id": "away"},
    "rules/remove": {"rule_id": "away"},
    "rules/say": {"text": "We are away"},
    "suggestions/refuse": {"suggestion_id": "any"},
    "suggestions/restore": {"suggestion_id": "any"},
}
OF_THE_CARD = {"problems/subscribe", "problems/press"}
OF_THE_FACTS = {"words", "changes", *(f"facts/{verb}" for verb in ("list", "history", "add", "edit", "undo", "forget"))}
FOR_EVERYONE = OF_THE_CARD | OF_THE_FACTS


@pytest.mark.allow_errors("Error handling message")
@pytest.mark.parametrize(("group", "rights"), [(GROUP_ID_USER, "resident"), (GROUP_ID_READ_ONLY, "read_only")])
async def test_one_who_is_no_admin_has_only_the_commands_of_the_card_and_the_facts(home, connect, group, rights):
    panel = await connect("Guest", group)
    assert (await panel("words"))["rights"] == rights
    await panel("changes")
    assert await panel.pushed() == [{}]
    commands = {name.removeprefix("permear/") for name in home.hass.data["websocket_api"] if name.startswith("permear")}
    assert commands > REQUIRED.keys() | FOR_EVERYONE
    for command in commands - FOR_EVERYONE:
        answer = await panel.send(command, **REQUIRED.get(command, {}))
        assert answer.get("error", {}).get("code") == "unauthorized", command


async def test_while_permear_is_not_running_the_page_has_its_words_and_is_told_so(home, connect):
    await home.stop()
    panel = await connect()
    assert (await panel("words"))["words"]["today"]["title"] == "Today"
    assert (await panel.send("today"))["error"]["code"] == "not_loaded"


@pytest.mark.parametrize(
    ("command", "data"),
    [
        ("facts/list", {"offset": -1}),
        ("facts/list", {"offset": 2**63}),
        ("facts/list", {"category": "gossip"}),
        ("decisions/list", {"search": "x" * 201}),
        ("entities/set_priority", ENTITY | {"priority": 3}),
        ("preview", {"days": 0}),
        ("preview/use_sensitivity", {"sensitivity": "deaf"}),
        ("problems/press", {"problem_id": "any", "button": "explode"}),
        ("quietened/include", {"option": "people", "excluded": "person.ana"}),
    ],
)
@pytest.mark.allow_errors("Error handling message")
async def test_bad_fields_are_refused(home, connect, command, data):
    assert (await (await connect()).send(command, **data))["error"]["code"] == "invalid_format"


async def test_a_refusal_is_in_the_users_language_and_not_the_homes(home, connect):
    panel = await connect()
    with pytest.raises(RefusedError, match="There is no text"):
        await panel("facts/add", text=" ")
    with pytest.raises(RefusedError, match="Text"):
        await panel("facts/add", text=" ", language="de")


async def test_without_a_frontend_there_is_no_panel(home):
    assert home.health == "ok"
    assert "permear" not in home.hass.data.get(DATA_PANELS, ())


async def test_the_panel_outlasts_a_reload_and_goes_when_permear_is_disabled_or_removed(bare_home):
    hass = bare_home.hass
    assert await async_setup_component(hass, "frontend", {})
    await bare_home.install()
    panel, entry_id = hass.data[DATA_PANELS]["permear"], bare_home.entry.entry_id
    assert not panel.require_admin
    await bare_home.configure(sensitivity="quiet")
    assert hass.data[DATA_PANELS]["permear"] is panel
    assert [url.rpartition("/")[2] for url in hass.data[DATA_EXTRA_MODULE_URL].urls] == ["card-loader.js"]

    await hass.config_entries.async_set_disabled_by(entry_id, ConfigEntryDisabler.USER)
    assert "permear" not in hass.data[DATA_PANELS]
    await hass.config_entries.async_set_disabled_by(entry_id, None)
    await bare_home.settle()
    assert "permear" in hass.data[DATA_PANELS]
    await hass.config_entries.async_remove(entry_id)
    assert "permear" not in hass.data[DATA_PANELS]
