"""A fact of what is normal, and its rule, change together."""

import pytest

from tests.home import Holding

from .verbs import baselines, edit, facts, is_on_disk

NOX, FACT = "sensor.nox", "100 ppm is normal for NOx"


@pytest.fixture(autouse=True)
async def taught(home, ana):
    await home.add(NOX, 100, "nitrogen_dioxide", name="NOx", unit="ppm")
    await ana(f"Remember that {FACT}")
    assert await baselines(home) == {NOX: (100, 100)}


async def test_editing_the_fact_moves_the_rule_or_ends_it(home):
    await edit(home, FACT, "300 ppm is normal for NOx")
    assert await baselines(home) == {NOX: (300, 300)}
    await edit(home, "300 ppm is normal for NOx", "NOx rises when we cook")
    assert await baselines(home) == {}


async def test_another_rule_rewrites_the_fact(home):
    await home.call("add_rule", kind="baseline", entity_id=NOX, normal_min=80, normal_max=120)
    assert await facts(home) == ["80 to 120 ppm is normal for NOx"]
    await home.call("forget", text="80 to 120 ppm is normal for NOx")
    assert await baselines(home) == {}


async def test_a_rule_for_a_while_leaves_the_fact(home):
    await home.call("add_rule", kind="baseline", entity_id=NOX, normal_max=300, until="2026-02-03 12:00")
    assert await facts(home) == [FACT]


async def test_removing_the_rule_forgets_the_fact_and_undo_brings_both_back(home, ana):
    await ana("Remove the rule about NOx")
    assert (await baselines(home), await facts(home)) == ({}, [])
    await ana("Undo")
    assert (await baselines(home), await facts(home)) == ({NOX: (100, 100)}, [FACT])


async def test_a_baseline_in_other_words_replaces_the_fact(home, ana):
    await ana("NOx is usually around 150")
    assert (await baselines(home), await facts(home)) == ({NOX: (150, 150)}, ["NOx is usually around 150"])


async def test_another_fact_about_the_sensor_has_no_hold_on_the_rule(home):
    await home.call("remember", text="NOx rises when we cook", category="baseline")
    await home.call("forget", text="NOx rises when we cook")
    assert await baselines(home) == {NOX: (100, 100)}


async def test_the_two_stay_together_when_the_sensor_gets_another_name(home):
    await home.add(NOX, 100, "nitrogen_dioxide", name="Hall gases", unit="ppm")
    await home.restart()
    await home.call("forget", text=FACT)
    assert await baselines(home) == {}


async def test_the_rule_follows_the_facts_audience(home, ana):
    await ana("Private")
    assert await baselines(home) == {}
    assert await ana("Share") == Holding("around 100 ppm as normal for NOx")
    assert await baselines(home) == {NOX: (100, 100)}


async def test_a_resident_cannot_move_anothers_rule_by_correcting_its_fact(home, ben):
    assert await ben("Change the NOx note to 900") == Holding("someone else made")
    assert (await baselines(home), await facts(home)) == ({NOX: (100, 100)}, [FACT])


async def test_the_rule_comes_back_once_one_for_a_while_has_ended(home):
    await home.call("add_rule", kind="baseline", entity_id=NOX, normal_max=300, until="2026-02-02 12:00")
    await home.live(days=2)
    assert await baselines(home) == {NOX: (100, 100)}


async def test_a_removed_fact_does_not_come_back_with_a_like_rule(home, ana):
    await ana("Remove the rule about NOx")
    await home.call("add_rule", kind="baseline", entity_id=NOX, normal_max=100)
    assert await facts(home) == []


async def test_a_remark_ends_the_rule_only_on_a_yes(home, ana):
    await ana("NOx is usually around 100 ppm")
    assert await ana("Remember for everyone that NOx peaks at 400 ppm now") == Holding("Does it replace")
    assert await baselines(home) == {NOX: (100, 100)}
    await ana("Yes")
    assert (await baselines(home), await facts(home)) == ({}, ["NOx peaks at 400 ppm now"])


async def test_a_resident_cannot_deny_anothers_baseline(home, ben):
    assert await ben("Remember for everyone that 100 ppm is not normal for NOx") == Holding("someone else made")
    assert await facts(home) == [FACT]


async def test_a_fact_that_goes_with_its_rule_leaves_the_stored_turns(home):
    await home.call("remove_rule", kind="baseline", entity_id=NOX)
    assert not await is_on_disk(home, FACT)


@pytest.mark.parametrize("said", ["Remove the rule about NOx", "NOx is usually around 150"])
async def test_the_other_sentences_of_a_fact_outlast_its_rule(home, ana, said):
    await ana("Remember for everyone that 120 ppm is normal for NOx. The filter is model AB-7734")
    await ana(said)
    assert "The filter is model AB-7734" in await facts(home)
    assert not any("120" in text for text in await facts(home))
    await ana("Undo")
    assert sorted(await facts(home)) == ["120 ppm is normal for NOx.", "The filter is model AB-7734"]


async def test_correcting_another_sentence_of_the_fact_leaves_no_copy(home, ana):
    await ana("Remember for everyone that 120 ppm is normal for NOx. The filter is model AB-7734")
    await ana("Change AB-7734 to AB-9999")
    assert await facts(home) == ["120 ppm is normal for NOx. The filter is model AB-9999"]


async def test_a_private_baseline_replaces_its_owners_last(home, ben):
    for figure in (110, 200):
        await ben(f"Remember privately that {figure} ppm is normal for NOx")
    assert await facts(home, ben) == [FACT, "200 ppm is normal for NOx"]


async def test_an_import_leaves_the_fact_and_the_rule_in_step(home, ana):
    export = await home.call("export")
    await home.wait(hours=1)
    await ana("Remember that 200 ppm is normal for NOx")
    await home.call("import", data=export)
    assert (await baselines(home), await facts(home)) == ({NOX: (100, 100)}, [FACT])
    await home.wait(hours=1)
    await home.call("import", data=export | {"rules": [], "facts": [{"text": "150 ppm is normal for NOx"}]})
    assert (await baselines(home), await facts(home)) == ({NOX: (150, 150)}, ["150 ppm is normal for NOx"])


@pytest.mark.parametrize("a_while", ["until Friday", "this week", "for 3 days"])
class TestAFactForAWhile:
    @pytest.fixture(autouse=True)
    async def said(self, taught, home, ana, a_while):
        await ana(f"Remember that 300 ppm is normal for NOx {a_while}")
        assert await baselines(home) == {NOX: (300, 300)}

    async def test_the_lasting_rule_is_back_when_it_is_over(self, home):
        await home.live(days=9)
        assert await baselines(home) == {NOX: (100, 100)}

    async def test_forgetting_it_brings_the_lasting_rule_back(self, home):
        await home.call("forget", id=2)
        assert (await baselines(home), await facts(home)) == ({NOX: (100, 100)}, [FACT])

    async def test_removing_its_rule_does_too_and_says_so(self, home, ana):
        assert await ana("Remove the rule about NOx") == Holding("around 100 ppm as normal")
        assert (await baselines(home), await facts(home)) == ({NOX: (100, 100)}, [FACT])
        await ana("Undo")
        assert (await baselines(home), len(await facts(home))) == ({NOX: (300, 300)}, 2)

    async def test_forgetting_it_later_leaves_the_rule_of_that_time(self, home):
        await home.live(days=9)
        await home.call("add_rule", kind="baseline", entity_id=NOX, normal_min=80, normal_max=120)
        await home.call("forget", id=2)
        assert await baselines(home) == {NOX: (80, 120)}

    @pytest.mark.parametrize("way", ["speech", "anew", "panel", "rule"])
    async def test_another_figure_moves_both_and_keeps_the_end(self, home, ana, a_while, way):
        [rule], text = (await home.call("export"))["rules"], (await facts(home))[-1]
        await home.wait(minutes=5 * (way != "anew"))
        if way == "panel":
            await edit(home, text, text.replace("300", "350"))
        elif way == "rule":
            await home.call("add_rule", **rule | {"normal_min": 350, "normal_max": 350})
        else:
            await ana("No, 350" if way == "speech" else f"Remember that 350 ppm is normal for NOx {a_while}")
        assert (await home.call("export"))["rules"] == [rule | {"normal_min": 350, "normal_max": 350}]
        assert await facts(home) == [FACT, text.replace("300", "350")]

    async def test_a_rule_with_another_end_erases_it_and_its_turn(self, home):
        await home.call("add_rule", kind="baseline", entity_id=NOX, normal_max=350, until="2026-02-20 12:00")
        assert (await baselines(home), await facts(home)) == ({NOX: (350, 350)}, [FACT])
        assert not await is_on_disk(home, "300 ppm is normal")

    async def test_its_rule_follows_its_audience(self, home, ana):
        rules = (await home.call("export"))["rules"]
        await home.wait(minutes=5)
        await ana("Private")
        assert await baselines(home) == {NOX: (100, 100)}
        await ana("Share")
        assert (await home.call("export"))["rules"] == rules

    async def test_it_outlasts_an_edit_of_the_lasting_fact(self, home):
        await edit(home, FACT, "110 ppm is normal for NOx")
        assert await baselines(home) == {NOX: (300, 300)}
        await home.live(days=9)
        assert await baselines(home) == {NOX: (110, 110)}

    async def test_undoing_a_new_lasting_fact_brings_the_old_one_back(self, home, ana):
        await ana("Remember that 150 ppm is normal for NOx")
        assert (await baselines(home), await facts(home)) == ({NOX: (150, 150)}, ["150 ppm is normal for NOx"])
        await ana("Undo")
        await home.live(days=9)
        assert (await baselines(home), await facts(home)) == ({NOX: (100, 100)}, [FACT])
