"""Seasons and anchors from real long-term statistics."""

from datetime import timedelta
from unittest.mock import patch

import pytest

from custom_components.permear.ha.recorder import learning
from tests.home import Holding, reads

from .pasts import import_statistics, on_days, record

ROOM, FREEZER, CELLAR = "sensor.living_room", "sensor.freezer", "sensor.cellar"
# Counted back from the install, on the 12th of February.
FEBRUARY, SPRING, LATELY = range(349, 377), range(250, 377), range(11, 100)


async def ten_days_of(home, entity_id, device_class, unit, low, high):
    await home.add(entity_id, low, device_class, unit=unit)
    await record(home, on_days(home, range(10), reads(entity_id, low, high)), home.now + timedelta(days=10))


def levels(home, entity_id):
    return home.coordinator.engine.state.habits[entity_id].levels


async def warm_day(home):
    await home.wait_until("09:00")
    for step in range(8):
        await home.set(ROOM, 26 + step % 2 / 10)
        await home.wait(hours=1)


@pytest.mark.parametrize(("warm_days", "is_told"), [(range(1, 29), False), (range(8, 15), True)])
async def test_what_was_usual_a_year_ago_is_no_news_but_an_incident_excuses_nothing(home, warm_days, is_told):
    await ten_days_of(home, ROOM, "temperature", "°C", 20, 21)
    await import_statistics(home, ROOM, "°C", lambda at: 27 if at.day in warm_days and at.hour > 9 else 20, FEBRUARY)
    await home.install()
    await home.restart()
    await warm_day(home)
    assert bool(home.messages) == is_told


async def test_only_months_that_lie_far_back_count_and_they_are_read_again_each_month(home):
    await ten_days_of(home, ROOM, "temperature", "°C", 20, 21)
    await import_statistics(home, ROOM, "°C", lambda at: at.month + at.hour, [*SPRING, *range(1, 45)])
    await home.install()
    known = {month: season for month in range(1, 13) if (season := levels(home, ROOM).season(month))}
    assert known == {2: (2, 25), 3: (3, 26), 4: (4, 27)}
    with patch.object(learning, "read_long_term", wraps=learning.read_long_term) as read:
        await home.restart()
        await home.live(days=32)
    assert read.call_count == 1
    assert (levels(home, ROOM).season(2), levels(home, ROOM).season(5)) == (None, (5, 28))


@pytest.mark.parametrize(("unit", "days", "season"), [("°F", 28, (10, 10)), ("W", 28, None), ("°C", 12, None)])
async def test_they_are_taken_in_the_present_unit_if_there_are_enough(home, unit, days, season):
    await ten_days_of(home, ROOM, "temperature", "°C", 20, 21)
    await import_statistics(home, ROOM, unit, lambda _: 50, FEBRUARY[:days])
    await home.install()
    assert levels(home, ROOM).season(2) == season


@pytest.mark.parametrize(("before", "is_told"), [(-20, True), (-15.5, False), (-10, False), (-40, False)])
async def test_a_freezer_that_crept_up_before_the_install_is_told(home, before, is_told):
    await ten_days_of(home, FREEZER, "temperature", "°C", -15.5, -15)
    await import_statistics(home, FREEZER, "°C", lambda _: before, LATELY)
    await home.install()
    await home.live(days=1, routine=reads(FREEZER, -15.5, -15))
    assert home.messages == [Holding("Freezer has crept up from about -20 °C")] * is_told
    assert levels(home, FREEZER).anchor < -15


@pytest.mark.parametrize(("a_year_ago", "is_told"), [(None, False), (76, False), (55, True)])
async def test_damp_is_a_drift_only_where_last_year_shows_that_it_is_not_the_season(home, a_year_ago, is_told):
    await ten_days_of(home, CELLAR, "humidity", "%", 76, 78)
    await import_statistics(home, CELLAR, "%", lambda _: 55, LATELY)
    if a_year_ago:
        await import_statistics(home, CELLAR, "%", lambda _: a_year_ago, SPRING)
    await home.install()
    await home.live(days=2, routine=reads(CELLAR, 76, 78))
    assert home.messages == [Holding("Cellar has crept up")] * is_told


async def test_an_entity_that_is_included_later_has_its_seasons_too(home):
    await ten_days_of(home, ROOM, "temperature", "°C", 20, 21)
    await import_statistics(home, ROOM, "°C", lambda _: 18, FEBRUARY)
    await home.install(exclude_entities=[ROOM])
    await home.configure(exclude_entities=[])
    await home.coordinator.feed.learning
    assert levels(home, ROOM).season(2) == (18, 18)


@pytest.mark.allow_errors("Could not read the recorder's long-term statistics")
async def test_the_habits_do_without_statistics_that_cannot_be_read(home):
    await ten_days_of(home, ROOM, "temperature", "°C", 20, 21)
    with patch("custom_components.permear.ha.recorder.statistics.session_scope", side_effect=OSError):
        await home.install()
    await warm_day(home)
    assert (home.messages, home.health) == ([Holding("Living room is at 26")], "ok")
