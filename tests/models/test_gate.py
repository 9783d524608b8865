import asyncio

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from .conftest import HIDDEN


async def test_id_name_and_alias_are_hidden_as_whole_words_in_any_case(hass, gate):
    registry = er.async_get(hass)
    entry = registry.async_get_or_create("lock", "test", "1", suggested_object_id="safe")
    registry.async_update_entity(entry.entity_id, aliases=type(entry.aliases)(["Strongbox"]))
    hass.states.async_set("lock.safe", "locked", {"friendly_name": "Große Tür"})
    assert not gate.sees("lock.safe")
    screened = await gate.screen("GROSSE  TÜR (lock.safe), strongbox; lock.safe_2, strongboxes")
    assert screened == f"{HIDDEN} ({HIDDEN}), {HIDDEN}; lock.safe_2, strongboxes"


async def test_odd_names_are_hidden(gate, add):
    add("lock.a", "door_1 *a* <b> [x {{ 1 }}", exposed=False)
    add("lock.b", "金庫", exposed=False)
    add("lock.c", "Device", exposed=False)
    once = await gate.screen("door_1 *a* <b> [x {{ 1 }} 金庫が開いた")
    assert once == await gate.screen(once) == f"{HIDDEN} {HIDDEN}が開いた"


async def test_exposed_entities_rooms_and_residents_keep_their_names(hass, gate, add):
    ar.async_get(hass).async_create("Garage")
    add("light.porch", "Front door light", exposed=True)
    add("person.resident", "Resident", exposed=False)
    add("zone.home", "Home", exposed=False)
    for n, name in enumerate(("Front door", "Garage", "Resident", "Resident phone", "Front door light power", "Light")):
        add(f"sensor.s{n}", name, exposed=False)
    kept = "Front door light (light.porch) is on in the garage, and Resident is home."
    assert await gate.screen(kept) == kept
    assert await gate.screen("Front door, Resident phone, Front door light power") == ", ".join([HIDDEN] * 3)
    assert not gate.sees("person.resident")


async def test_changes_of_exposure_name_and_rooms_count_at_once(hass, gate, add):
    add("switch.a", "Sauna", exposed=True)
    assert await gate.screen("Sauna") == "Sauna"
    async_expose_entity(hass, "conversation", "switch.a", False)
    assert await gate.screen("Sauna") == HIDDEN
    hass.states.async_set("switch.a", "off", {"friendly_name": "Cabin"})
    hass.states.async_set("lock.new", "locked")
    assert await gate.screen("Cabin lock.new") == f"{HIDDEN} {HIDDEN}"
    ar.async_get(hass).async_create("Cabin")
    assert await gate.screen("Cabin") == "Cabin"
    assert not gate.sees("light.never_existed")


async def test_an_old_message_does_not_give_away_a_renamed_or_removed_entity(hass, gate, add):
    add("lock.safe", "Gun safe", exposed=False)
    await gate.screen("")
    hass.states.async_set("lock.safe", "off", {"friendly_name": "Cabinet"})
    assert await gate.screen("Gun safe") == HIDDEN
    hass.states.async_remove("lock.safe")
    assert await gate.screen("Gun safe, Cabinet, lock.safe") == ", ".join([HIDDEN] * 3)


async def test_tool_results_keep_their_shape(gate, add):
    add("lock.safe", "Safe", exposed=False)
    add("sensor.time", "Time", exposed=False)
    result = {"time": [1.5, None, True, {"name": "Safe"}], "lock.safe": 1, "sensor.time": 2}
    assert await gate.screen_data(result) == {
        "time": [1.5, None, True, {"name": HIDDEN}],
        HIDDEN: 1,
        f"{HIDDEN} (3)": 2,
    }


async def test_a_large_home_is_indexed_between_turns_of_the_loop_and_only_once(hass, gate):
    for n in range(3000):
        hass.states.async_set(f"lock.l{n}", "locked", {"friendly_name": f"Locker {n}"})

    async def turns():
        screening, count = asyncio.create_task(gate.screen("Locker 2999 and Locker 7")), 0
        while not screening.done():
            count += 1
            await asyncio.sleep(0)
        assert screening.result() == f"{HIDDEN} and {HIDDEN}"
        return count

    assert await turns() > 100
    hass.states.async_set("lock.l7", "unlocked", {"friendly_name": "Locker 7"})
    assert await turns() <= 2
