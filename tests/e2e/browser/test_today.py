"""Today when something is wrong, and views that are pushed their changes."""

import pytest
from playwright.async_api import expect

from .chromium import WIDE_PHONE, press, visit

pytestmark = pytest.mark.e2e


async def test_in_a_fire_today_opens_on_the_smoke_and_lists_it_once(ha, sensor):
    sensor("Landing", "smoke", "on")
    async with visit(ha.url, ha.token, viewport=WIDE_PHONE) as page:
        await page.goto("/permear")
        today = page.locator("permear-today")
        smoke = today.locator("li", has_text="Landing")
        await expect(today).to_contain_text("Since midnight")
        await expect(smoke.get_by_role("button", name="I'm on it")).to_be_in_viewport(ratio=1)
        await expect(smoke).to_have_count(1)
        await expect(today.locator(".good")).to_have_count(0)
        sensor("Landing", "smoke", "off")
        await expect(today.locator("permear-problems li", has_text="Landing")).to_have_count(0)


async def test_today_says_in_plain_words_whether_it_works_and_folds_the_score_away(ha):
    async with visit(ha.url, ha.token, viewport=WIDE_PHONE) as page:
        await page.goto("/permear")
        figures = page.locator("permear-today-figures")
        await expect(figures.get_by_role("heading", level=2)).to_have_text(
            ["What I told you earlier", "What I kept quiet about", "Is it working?"]
        )
        await expect(figures).to_contain_text("regular check, every hour from 8:00 AM until 10:00 PM")
        score = figures.get_by_text("At the sensitivity “Balanced”, a message needs")
        await expect(score).to_be_hidden()
        await figures.get_by_text("How I decide what to tell").click()
        await expect(score).to_be_visible()
        await press(figures, "All that I decided, and why", "link")
        await expect(page.locator("permear-decisions")).to_be_visible()


async def test_the_test_alarm_asks_first_and_who_is_told_names_those_without_a_phone(ha):
    async with visit(ha.url, ha.token, viewport=WIDE_PHONE) as page:
        await page.goto("/permear")
        today, dialog = page.locator("permear-today"), page.locator("permear-panel dialog")
        alarm = today.locator("permear-problems li", has_text="TEST ALARM")
        await expect(today.locator("li", has_text="The household")).to_contain_text("Quiet from 10:30 PM to 7:00 AM")
        await expect(today.locator("permear-recipients li", has_text="Resident 1")).to_contain_text("No phone or chat")
        await press(today, "Test alarm")
        await expect(dialog).to_contain_text("everyone's phone")
        await expect(alarm).to_have_count(0)
        await press(dialog, "Sound it now")
        await press(alarm, "I'm on it")
        await expect(alarm).to_contain_text("Demo is on it.")


async def test_a_leak_leads_to_its_sensor_which_is_marked_listed_as_quietened_and_cleared(ha, sensor):
    sensor("Gutter", "moisture", "on")
    async with visit(ha.url, ha.token, viewport=WIDE_PHONE) as page:
        await page.goto("/permear")
        panel = page.locator("permear-panel")
        await press(panel, "Settings for Gutter", "link")
        await press(panel, "Not a hazard")
        await press(panel.locator("dialog"), "Not a hazard")
        await expect(panel).to_contain_text("It is marked as not a hazard.")
        await press(panel, "Quietened", "link")
        row = panel.locator("li", has_text="Gutter")
        await expect(row).to_contain_text("Demo, ")
        await press(row, "Not a hazard", "link")
        await press(panel, "A real hazard")
        await expect(panel).to_contain_text("It is taken for a real hazard.")


async def test_a_push_keeps_the_focus_the_scroll_position_and_what_is_being_typed(ha):
    def add(entity_id):
        ha.api("services/permear/add_rule", {"kind": "less", "entity_id": entity_id})

    add("light.hall_light")
    async with visit(ha.url, ha.token, viewport={"width": 390, "height": 500}) as page:
        await page.goto("/permear/rules")
        panel = page.locator("permear-panel")
        main, sentence = panel.locator("main"), panel.get_by_label("Say it in a sentence")
        await expect(panel).to_contain_text("Hall light")
        await sentence.press_sequentially("Tell me if")
        add("light.kitchen_light")
        await expect(panel).to_contain_text("Kitchen light")
        await page.keyboard.type(" the")
        await expect(sentence).to_have_value("Tell me if the")

        link = panel.locator("li", has_text="Hall light").get_by_role("link")
        await link.focus()
        scrolled = await main.evaluate("main => main.scrollTop")
        add("light.bedroom_light")
        await expect(panel).to_contain_text("Bedroom light")
        await expect(link).to_be_focused()
        assert await main.evaluate("main => main.scrollTop") >= scrolled > 0

        await page.goto("/permear/entities/light.hall_light")
        await panel.get_by_text("Show as a table").first.click()
        link = panel.get_by_role("link", name="Hear less of it")
        await link.focus()
        scrolled = await main.evaluate("main => main.scrollTop")
        ha.api("services/permear/add_rule", {"kind": "priority", "entity_id": "light.hall_light", "priority": 0})
        await expect(panel.get_by_label("Priority")).to_have_value("0")
        await expect(link).to_be_focused()
        await expect(panel.get_by_role("table")).to_be_visible()
        assert await main.evaluate("main => main.scrollTop") >= scrolled > 0


async def test_a_view_that_was_opened_with_no_connection_fills_once_there_is_one(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/preview")
        panel = page.locator("permear-panel")
        await expect(panel).to_contain_text("Run the preview")
        await panel.get_by_role("link", name="Entities").evaluate(
            "link => { document.querySelector('home-assistant').hass.connection.reconnect(true); link.click(); }"
        )
        await expect(panel).to_contain_text("Bathroom humidity")


async def test_today_is_refreshed_while_a_link_has_the_focus(ha, sensor):
    sensor("Sump", "moisture", "on")
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear")
        today = page.locator("permear-today")
        link = today.get_by_role("link", name="Settings for Sump")
        await link.focus()
        sensor("Shed", "smoke", "on")
        await expect(today.locator("permear-problems li").first).to_contain_text("Shed")
        sensor("Shed", "smoke", "off")
        await expect(today.locator("permear-today-figures")).to_contain_text("Shed")
        await expect(link).to_be_focused()
