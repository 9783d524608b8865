from tests.core.detectors.verbs import told


async def mesh(home, count, **place):
    sensors = [f"binary_sensor.node_{number}" for number in range(count)]
    for sensor in sensors:
        await home.add(sensor, "off", "motion", integration="zigbee", **place)
    return sensors


async def test_sixty_entities_of_a_dead_integration_are_one_message(home):
    sensors = await mesh(home, 60)
    await home.live(days=4)
    for sensor in sensors:
        await home.set(sensor, "unavailable")
    await home.live(days=2)
    assert told(home) == ["zigbee has been unreachable since 00:10. I cannot see 60 of its sensors and controls."]
    for sensor in sensors:
        await home.set(sensor, "off")
    await home.wait(hours=1)
    assert told(home) == ["zigbee was unreachable for 2 days. It is back."]


async def test_a_restart_during_an_outage_does_not_tell_of_its_entities_one_by_one(home):
    sensors = await mesh(home, 8)
    await home.live(days=4)
    for sensor in sensors:
        await home.set(sensor, "unavailable")
    await home.live(days=1)
    await home.restart()
    assert home.health == "reduced_perception"
    await home.live(days=1)
    assert len(told(home)) == 1


async def test_one_dead_device_is_one_line_of_the_briefing(home):
    for number in range(8):
        await home.add(f"light.lamp_{number}", "off")
    sensors = await mesh(home, 6, device="multisensor")
    await home.live(days=4)
    for sensor in sensors:
        await home.set(sensor, "unavailable")
    await home.live(days=2)
    [message] = told(home)
    assert message.startswith("Morning briefing\n• Node 0 has been unreachable since 00:10.")
    assert message.count("•") == 1
