"""Reminders at a set time."""

from datetime import datetime

import pytest

from tests.scripted_agent import add_agent

from .conftest import actor_of, heard, rules

BINS = "Put the bins out"


async def remind(home, **fields):
    [rule] = (await home.call("add_rule", **{"kind": "notice", "message": BINS} | fields))["rules"]
    return rule


async def skip_to(home, moment):
    await home.stop()
    await home.tick(datetime.fromisoformat(moment).replace(tzinfo=home.now.tzinfo))
    await home.start()


async def test_a_notice_is_sent_once_is_no_problem_and_removes_itself(home):
    rule = await remind(home, date="2026-02-03", at="07:00")
    assert rule["text"] == f"I will remind you on Tuesday 3 February 2026 at 07:00: “{BINS}”"
    await home.wait_until("08:00")
    await home.restart()
    await home.wait_until("06:59:59")
    assert heard(home) == []
    await home.wait(seconds=1)
    assert (heard(home), (await home.call("problems"))["count"], await rules(home)) == ([BINS], 0, [])
    await home.restart()
    await home.wait(minutes=10)
    assert home.messages == [BINS]


async def test_a_missed_notice_is_sent_late_and_once(home):
    await remind(home, at="07:00")
    await skip_to(home, "2026-02-05 09:00")
    await home.wait(minutes=3)
    await home.restart()
    await home.wait(minutes=3)
    assert heard(home) == [f"{BINS} (This was due at 07:00.)"]


async def test_one_that_is_taught_after_its_time_waits_for_its_next_day(home):
    await remind(home, at="00:05", weekdays=["mon", "tue"])
    await home.wait_until("00:04")
    assert heard(home) == []
    await home.wait(days=1, minutes=5)
    assert heard(home) == [BINS]


async def test_the_31st_is_the_last_day_of_a_short_month(home):
    rule = await remind(home, at="07:00", day_of_month=31)
    assert "on the last day of each month" in rule["text"]
    await skip_to(home, "2026-02-28 06:50")
    await home.wait(minutes=9)
    assert heard(home) == []
    await home.wait(minutes=2)
    assert heard(home) == [BINS]


@pytest.mark.parametrize("night", ["2026-03-29", "2026-10-25"])
async def test_an_hour_that_is_skipped_or_comes_twice_has_one_notice(home, night):
    await skip_to(home, f"{night} 01:00")
    await remind(home, at="02:30")
    await home.wait(hours=5)
    assert heard(home) == [BINS]


async def test_a_clock_that_is_set_back_does_not_send_it_again(home):
    await remind(home, at="00:30")
    await home.wait_until("00:40")
    await skip_to(home, "2026-02-02 00:15")
    await home.wait(hours=1)
    assert heard(home) == [BINS]


async def test_a_personal_notice_sounds_at_night_for_its_owner_and_nobody_else_reads_it(family):
    home, alerts = family, family.listen_for_alerts()
    await remind(home, at="01:00", message="Buy a ring", context=home.ben.context)
    await remind(home, at="01:00", tell="us", context=home.ben.context)
    await home.wait_until("01:01")
    assert (sorted(home.ben.phone.texts), len(home.ben.phone.sounded)) == (["Buy a ring", BINS], 2)
    assert (home.ana.phone.texts, len(home.ana.phone.sounded)) == ([BINS], 1)
    assert sorted(each.attributes["message"] for each in alerts) == ["A personal reminder.", BINS]
    app = home.coordinator.app
    [ring] = [rule for rule in app.rules.newest_first() if rule.tells]
    assert "ring" in app.rules.describe(app.view.words, ring, await actor_of(home, home.ben))
    for_ana = app.rules.describe(app.view.words, ring, await actor_of(home, home.ana))
    assert for_ana == "For Ben: I will give a personal reminder every day at 01:00."


async def test_removing_by_kind_takes_ones_own_and_by_id_just_one(family):
    home = family
    await remind(home, at="07:00", context=home.ana.context)
    first = await remind(home, at="07:00", context=home.ben.context)
    for message in ("Water the fern", "Feed the cat"):
        await remind(home, at="07:00", message=message, context=home.ben.context)
    await home.call("remove_rule", id=first["id"], context=home.ben.context)
    assert len(await rules(home)) == 3
    await home.call("remove_rule", kind="notice", context=home.ben.context)
    assert [rule["users"] for rule in await rules(home)] == [[home.ana.user_id]]


async def test_undoing_not_this_again_does_not_send_it_again(home):
    await remind(home, at="00:30")
    await home.wait_until("00:40")
    await home.press("Not this again")
    assert await rules(home) == []
    await home.press("Undo")
    await home.wait(minutes=5)
    assert (heard(home), len(await rules(home))) == ([BINS], 1)


async def test_no_model_is_shown_a_personal_notice(family):
    home, agent = family, await add_agent(family.hass)
    await home.configure(conversation_provider=agent.entity_id)
    await remind(home, at="01:00", message="Buy a necklace", context=home.ben.context)
    await home.wait_until("01:01")
    for resident in (home.ana, home.ben):
        agent.will("Hello.")
        await resident("Write me a limerick about a teapot")
        assert "necklace" not in agent.last.everything
