"""What the conversation's scenarios have in common."""

from pathlib import Path


async def facts(home, viewer=None):
    """The texts that a resident, or anyone, could be shown, oldest first."""
    page = await home.coordinator.storage.facts.page(viewer and viewer.user_id)
    return [fact.text for fact in reversed(page.facts)]


async def is_on_disk(home, word):
    def search():
        files = Path(home.hass.config.config_dir).glob("permear.db*")
        return any(word.lower().encode() in file.read_bytes().lower() for file in files)

    return await home.hass.async_add_executor_job(search)


async def sleep(home):
    await home.call("run_cycle", cycle="sleep")
