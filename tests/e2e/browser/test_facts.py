"""The facts, as users who are no admins see them."""

import pytest
from playwright.async_api import expect

from .chromium import PHONE, call, new_user, press, visit

pytestmark = pytest.mark.e2e


def controls(row):
    return row.get_by_role("button")


async def test_a_resident_keeps_their_own_facts_on_a_phone(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear")
        await call(page, "permear/facts/add", text="The freezer is defrosted in May", private=False)
        await call(page, "permear/facts/add", text="The tickets are in the piano", private=True)
        token = await new_user(ha, "robin")
    async with visit(ha.url, token, viewport=PHONE) as page:
        await page.goto("/permear")
        view, dialog = page.locator("permear-facts"), page.locator("permear-panel dialog")
        others, row = view.locator("li", has_text="defrosted"), view.locator("li", has_text="My diary")
        await expect(others).to_contain_text("Whole household")
        await expect(controls(others)).to_have_count(0)
        await expect(view.get_by_role("link")).to_have_count(0)
        await expect(view).not_to_contain_text("piano")

        await press(view, "Add a fact")
        await dialog.get_by_role("textbox").fill("My diary is <b>under</b> the bed")
        await press(dialog, "Save")
        await expect(row.locator(".chip")).to_have_text(["Private"])
        await expect(controls(row)).to_have_text(["Share", "Edit", "Forget"])
        for action, mark in (("Share", "Whole household"), ("Make private", "Private")):
            await press(row, action)
            await press(dialog, action)
            await expect(row.locator(".chip")).to_have_text([mark])
        await expect(row).to_contain_text("<b>under</b>")

        await press(row, "Edit")
        await dialog.get_by_role("textbox").fill("The tickets are in the drawer" * 40)
        await press(dialog, "Save")
        await expect(dialog.get_by_role("alert")).to_contain_text("too long")
        await dialog.get_by_role("textbox").fill("My diary is in the wardrobe")
        await press(dialog, "Save")
        await expect(dialog).to_have_count(0)  # until then the page behind it takes no typing
        await view.get_by_label("Search").fill("wardrobe")
        await expect(view.locator("li")).to_contain_text(["My diary is in the wardrobe"])
        await expect(others).to_have_count(0)
        assert await page.locator("permear-panel main").evaluate("main => main.scrollWidth <= main.clientWidth")
        await press(row, "Forget")
        await press(dialog, "Forget")
        await expect(view).to_contain_text("Nothing matches that.")


async def test_what_was_picked_up_in_passing_or_replaced_another_can_be_undone(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear")
        await call(page, "permear/facts/add", text="The sweep is due at 10:00", private=False)
        token = await new_user(ha, "kim")
    async with visit(ha.url, token) as page:
        await page.goto("/permear")
        view, dialog = page.locator("permear-facts"), page.locator("permear-panel dialog")
        sweep, passing = view.locator("li", has_text="The sweep"), view.locator("li", has_text="I swim")
        await expect(sweep).to_contain_text("due at 10:00")
        await call(page, "permear/facts/add", text="The sweep is due at 11:00", private=False)
        added = await call(page, "permear/facts/add", text="I swim on Fridays", private=True)
        await call(page, "permear/facts/edit", fact_id=added["fact"]["id"], kept=False)

        await expect(passing.locator(".chip")).to_have_text(["Private", "Picked up in passing"])
        await expect(passing).to_contain_text("kim, ")
        await expect(controls(sweep)).to_have_text(["Undo", "Forget"])
        await press(passing, "Undo")
        await press(dialog, "Undo")
        await expect(passing).to_have_count(0)
        await press(sweep, "Undo")
        await expect(dialog).to_contain_text("“The sweep is due at 10:00” holds again")
        await press(dialog, "Undo")
        await expect(sweep).to_contain_text("due at 10:00")
        await expect(controls(sweep)).to_have_count(0)


async def test_a_read_only_user_has_no_controls(ha):
    ha.api("services/permear/remember", {"text": "The stopcock is under the sink", "private": False})
    async with visit(ha.url, await new_user(ha, "wall", "system-read-only")) as page:
        await page.goto("/permear")
        view = page.locator("permear-facts")
        await expect(view).to_contain_text("The stopcock is under the sink")
        await expect(view).to_contain_text("read-only")
        await expect(controls(view)).to_have_count(0)
