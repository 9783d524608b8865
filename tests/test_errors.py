"""The check that fails a test on an unexpected error can itself fail."""

import logging

from custom_components.permear.core.detectors.activity.left_on import LeftOn

from .errors import ErrorLog


async def test_a_detector_that_crashes_in_silence_is_an_unexpected_error(home, monkeypatch, allow_errors):
    allow_errors("A part has failed")
    logging.getLogger().addHandler(log := ErrorLog())
    monkeypatch.setattr(LeftOn, "check", None)
    try:
        await home.add("binary_sensor.door", "off", "door")
    finally:
        logging.getLogger().removeHandler(log)
    [line] = log.take_unexpected()
    assert (home.messages, "left_on" in line) == ([], True)
