"""What is refused, what is exported, and that each language can say it all."""

import pytest
from homeassistant.exceptions import ServiceValidationError

from .conftest import ALARM, DOOR, HALL, VACUUM, rules, show

CO2, BATTERY = "sensor.air", "sensor.remote"
OPENS = {"kind": "watch", "entity_id": DOOR, "active": True}
NOTICE = {"kind": "notice", "message": "Bins", "at": "07:00:00"}
NONSENSE = [
    ({"entity_id": CO2, "above": 18, "below": 25}, "Every reading is above 18 or below 25"),
    ({"entity_id": CO2, "active": True}, "does not turn on or off"),
    (OPENS | {"other_entity_id": CO2}, "does not turn on or off"),
    ({"entity_id": VACUUM, "state": "stuck"}, "Robot is never “stuck”. It can be: cleaning"),
    ({"entity_id": HALL, "state": "cool"}, "It can be: off, heat."),
    ({"entity_id": HALL, "attribute": "colour", "state": "red"}, "no attribute “colour”"),
    ({"entity_id": HALL, "attribute": "hvac_action", "above": 1}, "is not a number"),
    ({"entity_id": BATTERY, "above": 120}, "from 0 to 100 %"),
    ({"entity_id": VACUUM, "state": "error", "above": 1}, "asks one thing"),
    (OPENS | {"at": "07:00", "by": "08:00"}, "not both"),
    (OPENS | {"after": "07:00", "before": "07:00"}, "at the same time"),
    (OPENS | {"urgency": "critical"}, "Only hazards"),
    (NOTICE | {"date": "2026-02-01"}, "already passed"),
    (NOTICE | {"message": " "}, "needs a message"),
    ({"kind": "notice", "message": "Bins"}, "needs a time"),
    ({"kind": "less", "entity_id": DOOR, "message": "Hm"}, "no use for: message"),
    ({"any_domain": "lock", "active": True}, "Nothing in the home fits"),
]
SOUND = [
    OPENS | {"standing": True, "after": "22:00:00", "weekdays": ["sat", "sun"], "message": "Shut it", "urgency": "low"},
    OPENS | {"by": "09:00:00", "day_of_month": 5, "other_entity_id": ALARM, "other_not_state": ["disarmed"]},
    OPENS | {"any_device_class": ["door"], "at": "21:00:00", "date": "2026-03-01", "urgency": "urgent"},
    {"kind": "watch", "entity_id": HALL, "attribute": "hvac_action", "not_state": ["heating", "idle"]},
    {"kind": "watch", "entity_id": "sensor.plug", "active": True},
    {"kind": "condition", "entity_id": CO2, "weekdays": ["mon", "fri"]},
    {"kind": "up_by", "by": "10:00:00", "after": "05:00:00", "wake": True},
    NOTICE,
    NOTICE | {"weekdays": ["tue"]},
]


@pytest.fixture(autouse=True)
async def things(home):
    await home.add(DOOR, "off", "door")
    await home.add(CO2, 500, "carbon_dioxide", unit="ppm")
    await home.add(BATTERY, 80, "battery", unit="%")
    await home.add("sensor.plug", 0, "power", unit="W")
    await home.add(VACUUM, "docked")
    await home.add(ALARM, "disarmed")
    await show(home, HALL, "heat", hvac_action="idle", hvac_modes=["off", "heat"])


async def test_nonsense_is_refused_in_its_own_words(home):
    for fields, reason in NONSENSE:
        with pytest.raises(ServiceValidationError) as error:
            await home.call("add_rule", **{"kind": "watch"} | fields)
        assert reason in error.value.translation_placeholders["reason"]
    assert await rules(home) == []


async def test_every_field_outlasts_a_restart_and_an_export(home):
    for fields in SOUND:
        await home.call("add_rule", **fields)
        await home.wait(seconds=1)
    await home.restart()
    export = await home.call("export")
    assert export["rules"] == SOUND
    for kind in {fields["kind"] for fields in SOUND}:
        await home.call("remove_rule", kind=kind)
    await home.call("import", data=export)
    assert await rules(home) == SOUND


async def test_an_import_keeps_what_is_no_longer_taught_and_skips_a_notice_that_is_past(home):
    old = {"kind": "watch", "entity_id": CO2, "active": True}
    data = {"format": "permear", "version": 3, "rules": [old, NOTICE | {"date": "2026-01-01"}]}
    assert len((await home.call("import", data=data))["rules"]["skipped"]) == 1
    assert await rules(home) == [old]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        (
            "en",
            "I will tell you on day 5 of each month at 09:00 while Alarm is not disarmed, unless Shed opens by then.",
        ),
        ("de", "Ich erinnere dich dienstags um 07:00 Uhr: „Bins“"),
        ("pt-BR", "Vou lembrar você às terças às 07:00: “Bins”"),
    ],
)
async def test_each_rule_has_a_sentence_of_its_own_in_each_language(home, language, sentence):
    home.hass.config.language = language
    texts = [(await home.call("add_rule", **fields))["rules"][0]["text"] for fields in SOUND]
    assert sentence in texts
    assert len(set(texts)) == len(SOUND)
