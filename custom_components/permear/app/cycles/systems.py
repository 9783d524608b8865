"""Systems: the week's suggestions, and what residents' answers say of their priorities."""

from dataclasses import replace

from ...core.sequences.habit_pairs import pairs
from ...ha.automations import automation_for, is_automated
from ...language.writing.summary import title_of
from ..parts import Parts


async def systems(parts: Parts) -> None:
    """Look the week over. What is found waits on disk for the next 08:00."""
    hass, review = parts.hass, parts.engine.systems
    async with parts.cycling:
        found = await hass.async_add_executor_job(pairs, parts.engine.state.tallies)
        parts.driver.catch_up()
        review.age()
        for suggestion in review.open:
            if is_automated(hass, suggestion.pair):  # taken up
                parts.engine.state.suggestions.drop(suggestion.pair.id)
        for suggestion in review.candidates(found):
            if not is_automated(hass, suggestion.pair) and (
                yaml := await automation_for(hass, suggestion.pair, title_of(parts.words, suggestion))
            ):
                review.suggest(replace(suggestion, yaml=yaml))
        review.learn_from_engagement()
        await parts.driver.commit()
