"""What the conversation's scenarios have in common."""

from dataclasses import replace
from pathlib import Path

from custom_components.permear.ha.actors import caller_of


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


async def edit(home, old, new=None, **changes):
    """Change a household fact, as the panel does for an admin."""
    operations, admin = home.coordinator.app.facts, await caller_of(home.hass, None)
    [fact] = [each for each in (await operations.page(admin)).facts if each.text == old]
    await operations.edit(admin, fact, replace(fact, text=new or old, **changes))


async def baselines(home):
    return {
        rule["entity_id"]: (rule["normal_min"], rule["normal_max"])
        for rule in (await home.call("export"))["rules"]
        if rule["kind"] == "baseline"
    }
