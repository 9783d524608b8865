"""The form for a rule, on the sample home and its recorded history."""

import re

import pytest
from playwright.async_api import expect

from .chromium import PHONE, press, visit
from .pickers import fill_in, pick, picker

pytestmark = pytest.mark.e2e


async def test_nonsense_is_refused_in_the_form_and_a_rule_is_edited_and_the_edit_undone(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/rules")
        panel = page.locator("permear-panel")
        dialog, row = panel.locator("dialog[aria-label*=rule]"), panel.locator("permear-list li", has_text="Bedroom CO")
        await press(panel, "Use a form")
        await pick(picker(dialog, "Entity"), "Bedroom CO2")
        await expect(dialog.get_by_label("Tell me if it").locator("option")).to_have_text(
            ["is above or below a limit", "is one of these", "is none of these"]
        )
        await dialog.get_by_label("Above (ppm)").fill("18")
        await dialog.get_by_label("Below (ppm)").fill("25")
        await press(dialog, "Save")
        await expect(dialog.get_by_role("alert")).to_contain_text("Every reading is above 18 or below 25")
        await expect(dialog.get_by_label("Above (ppm)")).to_have_value("18")

        await dialog.get_by_label("Above (ppm)").fill("9000")
        await dialog.get_by_label("Below (ppm)").clear()
        await dialog.get_by_text("Only in some circumstances").click()
        await pick(picker(dialog, "Depends on another entity"), "TV")
        await dialog.get_by_label("While that one").select_option(label="is none of these")
        await dialog.get_by_role("checkbox", name="Playing").check()
        await dialog.get_by_label("Urgency").select_option(label="Urgent: wakes me")
        await press(dialog, "Save")
        await expect(panel.locator(".toast")).to_contain_text("days I would never have told you.")
        before = await row.locator("p").inner_text()
        assert re.search("wake you.*9000 ppm.*TV is not playing", before)

        await press(row, "Edit")
        await expect(dialog.get_by_role("checkbox", name="Playing")).to_be_checked()
        await dialog.get_by_label("Above (ppm)").fill("8000")
        await press(dialog, "Save")
        await expect(row.locator("p")).to_have_text(before.replace("9000", "8000"))
        await press(panel, "Undo")
        await expect(row.locator("p")).to_have_text(before)
        await press(row, "Remove")
        await expect(row).to_have_count(0)


async def test_on_a_phone_a_noisy_group_is_asked_about_and_a_reminder_is_set(ha):
    async with visit(ha.url, ha.token, viewport=PHONE) as page:
        await page.goto("/permear/rules")
        panel = page.locator("permear-panel")
        dialog, question = panel.get_by_role("dialog"), panel.get_by_role("alertdialog")
        row = panel.locator("permear-list li", has_text="any door")
        await press(panel, "Use a form")
        await dialog.get_by_label("What to watch").select_option(label="Any of a kind, area or label")
        await dialog.get_by_role("combobox", name="Kind", exact=True).select_option(label="Door (Binary sensor)")
        await expect(dialog).to_contain_text("Fridge door, Front door")
        await press(dialog, "Save")
        await expect(question).to_contain_text("times. Add it anyway?")
        await press(question, "No")
        await expect(dialog.get_by_role("alert")).to_have_text("Nothing was saved.")
        await press(dialog, "Save")
        await press(question, "Yes")
        await expect(row).to_have_count(1)
        await press(panel, "Close")
        await press(row, "Edit")
        await dialog.get_by_label("When to tell").select_option(label="If it is so at a set time")
        await fill_in(picker(dialog, re.compile(r"^\s*At\b")), hours=3, minutes=17)
        await expect(dialog).to_contain_text("Fridge door, Front door")
        await press(dialog, "Save")
        await expect(row).to_contain_text("3:17 AM")
        await press(panel, "Close")
        await press(row, "Remove")
        await expect(row).to_have_count(0)

        await press(panel, "Close")
        await press(panel, "Use a form")
        await dialog.get_by_label("Kind of rule").select_option(label="Reminder")
        await dialog.get_by_label("What to say").fill("Put the <b>bins</b> out")
        await fill_in(picker(dialog, re.compile(r"^\s*At\b")), hours=7, minutes=0, half="PM")
        await dialog.get_by_role("combobox", name="Days").select_option(label="On some days of the week")
        await dialog.get_by_label("Tue").check()
        await press(dialog, "Save")
        reminder = panel.locator("permear-list li", has_text="Put the <b>bins</b> out")
        await expect(reminder).to_contain_text("Tuesdays at 7:00 PM")
        await press(panel, "Undo")
        await expect(reminder).to_have_count(0)
