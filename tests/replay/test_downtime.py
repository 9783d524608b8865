from datetime import UTC

from custom_components.permear.core.clock import DAY, HOUR
from custom_components.permear.core.engine.settings import Settings
from custom_components.permear.core.entity import Entity
from custom_components.permear.language.writing.words import Words
from custom_components.permear.replay.player import Home
from custom_components.permear.replay.run import replay

FRIDGE = "binary_sensor.fridge"
START = 20_000 * DAY
OPENED = START + 10 * DAY + 12 * HOUR


def said(*downtime):
    rows = [(START, FRIDGE, "off")]
    for day in range(10):
        rows += [(START + day * DAY + 12 * HOUR, FRIDGE, "on"), (START + day * DAY + 12 * HOUR + 10, FRIDGE, "off")]
    rows += [(OPENED, FRIDGE, "on"), (OPENED + 2 * HOUR, FRIDGE, "off"), (OPENED + 9 * HOUR, FRIDGE, "off")]
    home = Home({FRIDGE: Entity(FRIDGE, "Fridge", "opening")}, downtime)
    account = replay(rows, home, Settings(), Words.load("en", UTC), 10, lambda _: None)
    return [message.at - OPENED for message in account.said]


def test_time_when_home_assistant_was_down_counts_toward_no_limit():
    assert said() == [1200]
    assert said((OPENED + 600, OPENED + 600 + HOUR)) == [1200 + HOUR]


def test_what_ended_while_it_was_down_is_not_told():
    assert said((OPENED + 600, OPENED + 5 * HOUR)) == []
