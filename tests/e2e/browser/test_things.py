"""The view of things, used as an admin would."""

import pytest
from playwright.async_api import expect

from .chromium import press, visit
from .pickers import fill_in, picker
from .test_views import MARKUP

pytestmark = pytest.mark.e2e


async def test_a_limit_and_a_role_are_changed_and_given_back(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/things")
        view, dialog = page.locator("permear-things"), page.locator("permear-panel dialog")
        await view.get_by_label("Search").fill("fridge_power")
        await expect(view.locator("li.thing")).to_have_count(1)
        fridge = view.get_by_role("group")
        rests = fridge.locator("li", has_text="did not run")
        learned = await rests.text_content()

        await press(rests, "Change")
        await fill_in(picker(dialog, "Limit"), days=0, hours=0, minutes=0)
        await press(dialog, "Save")
        await expect(dialog.get_by_label("Fill in “Limit”.")).to_be_focused()
        await fill_in(picker(dialog, "Limit"), hours=3)
        await press(dialog, "Save")
        await expect(rests).to_contain_text("did not run for 3 h. Your limit")
        await press(rests, "Change")
        await expect(dialog.locator("input[name=hours]")).to_have_value("3")
        await dialog.get_by_label("Drop my limit").check()
        await press(dialog, "Save")
        await expect(rests).to_have_text(learned)

        await press(fridge, "Add a limit")
        await fill_in(picker(dialog, "Limit"), days=0, hours=0, minutes=45)
        await press(dialog, "Save")
        await expect(fridge).to_contain_text("stayed in use for 45 min")
        await press(page.locator("permear-panel"), "Undo")
        await expect(fridge).not_to_contain_text("stayed in use")

        for choice, shown in (("an oven or hob", "A resident said so"), ("Let PERMEAR work it out", "a fridge")):
            await press(fridge, "Change the role")
            await dialog.get_by_label("Role").select_option(label=choice)
            await press(dialog, "Save")
            await expect(fridge).to_contain_text(shown)
        await fridge.get_by_role("link").click()
        await expect(page.locator("permear-entity")).to_contain_text("sensor.fridge_power")


async def test_questions_are_answered_and_markup_in_a_name_stays_text(ha):
    for number in (1, 2):
        attributes = {"device_class": "door", "friendly_name": f"A{number} {MARKUP}"}
        ha.api(f"states/binary_sensor.contact_{number}", {"state": "off", "attributes": attributes})
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/things")
        panel = page.locator("permear-panel")
        first, second = (panel.locator("permear-thing-questions li", has_text=f"A{n} {MARKUP}") for n in (1, 2))
        await expect(first).to_contain_text("Is this a way in?")
        await press(first, "Yes")
        await expect(first).to_have_count(0)
        await press(second, "No")
        await expect(panel.locator("dialog")).to_contain_text(f"What is A2 {MARKUP}?")
        await expect(panel.locator("dialog")).to_contain_text("permear_guarded")
        await press(panel.locator("dialog"), "Save")
        await expect(second).to_have_count(0)
        await panel.get_by_label("Search").fill("contact_")
        await expect(panel.locator("li.thing .chip")).to_have_text(["a way in", "something else"])
        assert await panel.locator("img, b").count() == 0
        assert await page.evaluate("window.ran") is None


async def test_finished_and_care_are_switched_on_and_off_here_or_under_rules(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/things")
        panel = page.locator("permear-panel")
        washer, care = panel.get_by_role("group", name="Washing machine"), panel.get_by_label("nothing stirs")
        await press(panel.locator("li", has_text="when Washing machine has finished?"), "Yes, tell me")
        await expect(washer).to_contain_text("I will tell you when it has finished.")
        await washer.get_by_label("Tell me when it has finished").click()
        await expect(washer).not_to_contain_text("I will tell you when it has finished.")

        await expect(panel).to_contain_text("This is no medical alarm.")
        await care.click()
        await expect(panel.locator(".toast")).to_contain_text("nothing stirs")
        await press(panel, "Rules", "link")
        await press(panel.locator("permear-rules li", has_text="nothing stirs"), "Remove")
        await expect(panel.locator(".toast")).to_contain_text("no longer tell you when nothing stirs")
        await press(panel, "Things", "link")
        await expect(care).not_to_be_checked()
