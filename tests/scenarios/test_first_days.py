from tests.home import opens

FRIDGE = "binary_sensor.fridge"


async def test_fridge_left_open_is_told_once_and_edited_when_shut(home):
    await home.add(FRIDGE, "off", "opening")
    await home.live(days=14, routine=opens(FRIDGE, times_a_day=8, seconds=10))
    await home.wait_until("12:00")
    await home.set(FRIDGE, "on")
    await home.wait(hours=3)
    assert home.messages == ["Fridge has been open for 20 min. It usually shuts within 10 s."]

    await home.set(FRIDGE, "off")
    assert home.messages == ["Fridge was open for 3 h. It was shut at 15:00."]


async def test_a_new_install_is_curious_once(home):
    await home.add("binary_sensor.hatch", "off", "opening")
    await home.live(days=3, routine=opens("binary_sensor.hatch", at=["08:30", "12:00"]))
    assert home.messages == ["New to me, or not seen for a while:\n• Hatch opened at 08:30."]


async def test_the_briefing_addresses_the_primary_resident_and_names_what_it_has_room_for(home):
    await home.add("person.resident", "home", name="Resident 1")
    await home.configure(primary_resident="person.resident")
    for side in ("left", "right"):
        await home.add(f"sensor.{side}_battery", "12", "battery", unit="%", device="headset")
    await home.wait_until("08:01")
    assert home.messages == [
        "Morning briefing for Resident 1\n• Left battery is low, at 12 %.\n• Right battery is low, at 12 %."
    ]
