"""Other users, and a memory that is large."""

import pytest
from playwright.async_api import expect

from custom_components.permear.api.panel.command import COMMANDS
from custom_components.permear.core.fact import Category, Draft
from custom_components.permear.facts.store import Facts
from custom_components.permear.storage.database import Database
from tests.api.panel.test_access import FOR_EVERYONE, REQUIRED

from .chromium import call, new_user, press, remove_permear, visit

pytestmark = pytest.mark.e2e


async def test_a_user_who_is_not_an_admin_has_only_the_facts_and_is_refused_other_commands(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear")
        await expect(page.locator("permear-panel").get_by_role("link", name="Settings", exact=True)).to_be_visible()
        token = await new_user(ha, "guest")
    async with visit(ha.url, token) as page:
        panel = page.locator("permear-panel")
        for path in ("", "/preview", "/entities/binary_sensor.fridge_door"):
            await page.goto(f"/permear{path}")
            await expect(panel.get_by_role("heading", level=2)).to_have_text(["Facts"])
            await expect(panel.get_by_role("link")).to_have_count(0)
            await expect(panel.get_by_text("That page is for admins.")).to_have_count(1 if path else 0)
        assert "permear" in await call(page, "get_panels")
        for command in COMMANDS.keys() - FOR_EVERYONE:
            answer = await call(page, f"permear/{command}", **REQUIRED.get(command, {}))
            assert answer["code"] == "unauthorized", command


async def test_a_private_fact_shows_only_to_its_owner(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/memory")
        view, dialog = page.locator("permear-memory"), page.locator("permear-panel dialog")
        for text, who in (
            ("The bins go out on Tuesday", "the whole household"),
            ("The present is in the cellar", "you"),
        ):
            await press(view, "Add a fact")
            await dialog.get_by_role("textbox").fill(text)
            await press(dialog, "Save")
            await expect(page.locator("permear-panel .toast")).to_contain_text(f"Saved, for {who}")
            await expect(view).to_contain_text(text)
        token = await new_user(ha, "partner", "system-admin")
    async with visit(ha.url, token) as page:
        await page.goto("/permear/memory")
        await expect(page.locator("permear-memory")).to_contain_text("The bins go out on Tuesday")
        await expect(page.locator("permear-memory")).not_to_contain_text("cellar")


async def write_facts(path, count):
    database = await Database.open(None)
    facts = await Facts.open(database)
    for number in range(count):
        word = "".join("bdfgklmnpr"[int(digit)] + "o" for digit in f"{number:04}")
        await facts.remember(Draft(f"Box {word} holds the {word}s", Category.DEVICE), number)
    await database.fetch("VACUUM INTO ?", [str(path)])
    await database.close()


async def test_five_thousand_facts_come_a_page_at_a_time_and_can_be_searched(ha):
    async with visit(ha.url, ha.token) as page:
        await remove_permear(page, ha)
        await write_facts(ha.directory / "permear.db", 5_000)
        ha.set_up_permear()
        await page.goto("/permear/memory")
        facts = page.locator("permear-memory .card").first
        await expect(facts).to_contain_text("25 of 5,000")
        await expect(facts.locator("li")).to_have_count(25)
        await press(facts, "Next")
        await expect(facts).to_contain_text("50 of 5,000")
        await expect(facts.get_by_role("button", name="Next")).to_be_focused()
        await facts.get_by_label("Search").fill("bobokofo")
        await expect(facts.locator("li")).to_contain_text(["Box bobokofo"])
        await expect(facts.locator("li")).to_have_count(1)
