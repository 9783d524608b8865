from custom_components.permear.core.clock import DAY
from custom_components.permear.core.fact import Category
from custom_components.permear.facts.store import GAIN, HALF_LIFE

YEAR = 365 * DAY
PATTERN_LIFE = 3 * HALF_LIFE[Category.PATTERN] + 1


async def strength(memory, fact):
    return (await memory.facts.get(fact.id, None)).strength


async def test_an_unused_pattern_fades_before_what_is_used_kept_or_slower(memory):
    await memory.tell("We jog at dawn", Category.PATTERN)
    used = await memory.tell("We eat late", Category.PATTERN)
    await memory.tell("We swim on Sundays", Category.PATTERN, kept=True)
    await memory.tell("The cat is called Soot", Category.IDENTITY)
    faded = 0
    for night in range(PATTERN_LIFE):
        if night == 100:
            memory.facts.strengthen([used.id], night * DAY)
        faded += await memory.facts.fade(night * DAY)
    assert faded == 1
    assert await memory.texts() == ["We eat late", "We swim on Sundays", "The cat is called Soot"]
    assert await memory.ask("jog") == []
    await memory.tell("We jog at dawn")  # fading is not forgetting on request
    assert await memory.ask("jog") == ["We jog at dawn"]


async def test_every_category_fades_at_its_own_rate(memory):
    facts = [await memory.tell(f"A {category} fact", category) for category in Category]
    await memory.facts.fade(DAY)
    assert len({await strength(memory, fact) for fact in facts} - {1}) == len(Category)


async def test_a_clock_that_jumps_by_years_costs_one_night(memory):
    fact = await memory.tell("We eat late", Category.PATTERN, now=50 * YEAR)
    await memory.facts.fade(90 * YEAR)
    one_night = await strength(memory, fact)
    await memory.facts.fade(0)
    assert 0.95 < await strength(memory, fact) < one_night


async def test_a_night_counts_once_even_across_a_restart(memory):
    fact = await memory.tell("We eat late")
    await memory.facts.fade(DAY)
    once = await strength(memory, fact)
    await memory.restart()
    await memory.facts.fade(DAY + 600)
    assert await strength(memory, fact) == once


async def test_use_strengthens_once_a_day_and_is_written_behind(memory):
    fact = await memory.tell("We eat late")
    await memory.ask("eat")
    memory.facts.strengthen([fact.id], DAY)
    assert await strength(memory, fact) == 1
    for minute in range(5):
        await memory.facts.flush()
        memory.facts.strengthen([fact.id], DAY + 60 * minute)
    assert await strength(memory, fact) == 1 + GAIN
