"""The sentences that the page is sent have their times on its user's clock."""

import re

import pytest

from custom_components.permear.language.folders import TAGS, read_catalogue
from tests.test_packaging import leaves

LEAK, DOOR = "binary_sensor.leak", "binary_sensor.front_door"
WATCH = {"kind": "watch", "entity_id": DOOR, "active": True}


@pytest.mark.parametrize(
    ("at", "twelve"), [("00:05", "12:05 AM"), ("09:30", "9:30 AM"), ("12:00", "12:00 PM"), ("20:00", "8:00 PM")]
)
async def test_two_users_read_one_leak_on_their_own_clocks_and_its_message_is_unchanged(home, connect, at, twelve):
    await home.add(LEAK, "off", "moisture")
    await home.wait_until(at)
    await home.set(LEAK, "on")
    panel = await connect()
    for hour12, written in ((True, twelve), (False, at)):
        [leak] = (await panel.board(hour12=hour12))["problems"]["items"]
        assert f"turned wet at {written}." in leak["text"]
        [decision] = await panel.listed("decisions", hour12=hour12)
        assert f"turned wet at {written}." in decision
    assert f"turned wet at {at}." in home.messages[-1]


@pytest.mark.parametrize(
    ("rule", "twelve", "twenty_four"),
    [
        (WATCH | {"after": "22:00"}, "nach 10:00 PM", "nach 22:00 Uhr"),
        (WATCH | {"before": "06:15"}, "vor 6:15 AM", "vor 06:15 Uhr"),
        (WATCH | {"after": "22:00", "before": "06:00"}, "10:00 PM und 6:00 AM", "22:00 und 06:00 Uhr"),
        (WATCH | {"at": "23:00"}, "um 11:00 PM", "um 23:00 Uhr"),
        (WATCH | {"after": "13:00", "by": "18:00"}, "ab 1:00 PM", "ab 13:00 Uhr"),
        ({"kind": "up_by", "by": "10:00"}, "bis 10:00 AM", "bis 10:00 Uhr"),
        ({"kind": "notice", "at": "19:00", "message": "Müll"}, "um 7:00 PM", "um 19:00 Uhr"),
    ],
)
async def test_a_german_rule_says_uhr_only_on_a_24_hour_clock(home, connect, rule, twelve, twenty_four):
    await home.add(DOOR, "off", "door")
    panel = await connect()
    confirmation = (await panel("rules/add", **rule, anyway=True, language="de", hour12=True))["text"]
    assert twelve in confirmation
    assert "Uhr" not in confirmation
    [listed] = await panel.listed("rules", language="de", hour12=False)
    assert twenty_four in listed


@pytest.mark.parametrize("language", TAGS)
def test_no_sentence_has_its_own_word_for_the_clock_after_a_time(language):
    worded = [key for key, text in leaves(read_catalogue(language)) if re.search(r"\} (Uhr|AM|PM|o'clock)\b", text)]
    assert {key.partition(".")[0] for key in worded} == {"clock"}
