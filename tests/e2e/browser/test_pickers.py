"""Home Assistant's own pickers in the panel's dialogs, on the oldest frontend and the newest, and the user's clock."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from .chromium import DESKTOP, PHONE, call, new_user, press, set_time_format, visit
from .pickers import fill_in, pick, pick_the_15th_of_next_month, picker, search

pytestmark = pytest.mark.e2e


@pytest.fixture(params=["ha", "oldest_ha"])
def either(request):
    return request.getfixturevalue(request.param)


@asynccontextmanager
async def rule_form(ha, **options):
    """Open the form on a browser's very first page."""
    async with visit(ha.url, ha.token, **options) as page:
        await page.goto("/permear/rules")
        panel = page.locator("permear-panel")
        await press(panel, "Use a form")
        yield panel, panel.locator("dialog[aria-modal][aria-label*=rule]")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_rule_is_made_with_every_picker_and_opens_again_as_it_was(either, viewport):
    async with rule_form(either, viewport=viewport) as (panel, form):
        row = panel.locator("permear-list li", has_text="Freezer temperature")
        await pick(picker(form, "Entity"), "Freezer temperature")
        await form.get_by_label("Above (°C)").fill("5")
        await fill_in(picker(form, "For at least"), hours=1, minutes=15)
        await form.get_by_text("Only in some circumstances").click()
        await fill_in(picker(form, "Only after"), hours=10, minutes=30, half="PM")
        await form.get_by_label("The rule ends").select_option(label="At a set time")
        await pick_the_15th_of_next_month(picker(form, "Last day"))
        assert await form.locator(".rule-form").evaluate("form => form.scrollWidth <= form.clientWidth")
        await press(form, "Save")
        await expect(row).to_contain_text("5 °C after 10:30 PM for more than 75 min until 15 ")
        before = await row.locator("p").inner_text()

        await press(panel, "Close")
        await press(row, "Edit")
        await expect(picker(form, "Freezer temperature")).to_be_visible()
        await expect(picker(form, "For at least").locator("ha-selector input[name=minutes]")).to_have_value("15")
        await picker(form, "Only after").get_by_role("button", name="clear").click()
        await press(form, "Save")
        await expect(row.locator("p")).to_have_text(before.replace(" after 10:30 PM", ""))
        await press(panel, "Close")
        await press(row, "Remove")
        await expect(row).to_have_count(0)


async def test_a_group_takes_several_areas_and_a_label(either):
    async with rule_form(either) as (panel, form):
        label = await call(panel.page, "config/label_registry/create", name="Cold")
        fridge = {"entity_id": "binary_sensor.fridge_door", "labels": [label["label_id"]]}
        await call(panel.page, "config/entity_registry/update", **fridge)
        await form.get_by_label("What to watch").select_option(label="Any of a kind, area or label")
        await form.get_by_role("combobox", name="Kind", exact=True).select_option(label="Door (Binary sensor)")
        areas = form.locator(".picker", has=panel.page.locator("ha-selector-area"))
        await pick(areas, "Hall")
        await expect(form).to_contain_text("That is 1 at present: Front door")
        await pick(areas, "Kitchen")
        await expect(form).to_contain_text("That is 2 at present: Fridge door, Front door")
        await pick(picker(form, "Labels"), "Cold")
        await expect(form).to_contain_text("That is 1 at present: Fridge door")
        await call(panel.page, "config/label_registry/delete", label_id=label["label_id"])


async def test_only_what_fits_is_offered_a_blank_is_refused_and_escape_closes_one_thing_at_a_time(either):
    async with rule_form(either) as (panel, form):
        keyboard = panel.page.keyboard
        await form.get_by_label("Kind of rule").select_option(label="Normal values")
        await form.get_by_label("Normal from").fill("1")
        await press(form, "Save")
        await expect(form.get_by_label("Fill in “Entity”.")).to_be_focused()
        offered = await search(picker(form, "Entity"), "fridge")
        await expect(offered.filter(has_text="Fridge temperature")).to_be_visible()
        await expect(offered.filter(has_text="Fridge door")).to_have_count(0)
        await keyboard.press("Escape")
        await expect(offered).to_have_count(0)
        await expect(form.get_by_label("Normal from")).to_have_value("1")
        await form.get_by_label("Normal from").press("Escape")
        await expect(form).to_have_count(0)
        await expect(panel.get_by_role("button", name="Use a form")).to_be_focused()


async def test_escape_in_a_menu_or_a_calendar_leaves_the_form_open_and_too_long_a_wait_is_refused(either):
    async with rule_form(either) as (panel, form):
        page = panel.page
        await pick(picker(form, "Entity"), "Front door")
        await form.get_by_label("The rule ends").select_option(label="At a set time")
        for opener, opened in (
            (picker(form, "Until").locator("ha-select"), form.locator(":is(ha-dropdown-item, ha-list-item):visible")),
            (form.locator("ha-date-input:visible"), page.locator("ha-dialog-date-picker").get_by_text("OK")),
        ):
            await opener.click()
            await opened.locator("visible=true").last.hover()
            await page.keyboard.press("Escape")
            await expect(opened.locator("visible=true")).to_have_count(0)
            await expect(form).to_be_visible()
        await fill_in(picker(form, "For at least"), hours=721)
        await press(form, "Save")
        await expect(form.get_by_label("That can be 30 days at most.")).to_be_focused()


async def test_pickers_that_the_frontend_has_not_loaded_are_fetched_and_a_failure_can_be_tried_again(either):
    async with visit(either.url, either.token) as page:
        await page.goto("/permear/rules")
        panel = page.locator("permear-panel")
        await expect(panel).to_contain_text("New rule")
        await page.evaluate(
            """() => {
                const get = customElements.get.bind(customElements);
                customElements.get = (name) => (name !== "ha-selector" || get("hui-button-card-editor")) && get(name);
                window.helpers = window.loadCardHelpers;
                window.loadCardHelpers = () => Promise.reject(new Error());
            }"""
        )
        await press(panel, "Use a form")
        await expect(picker(panel, "Entity")).to_contain_text("picker could not be loaded")
        await page.evaluate("() => { window.loadCardHelpers = window.helpers; }")
        await press(picker(panel, "Entity"), "Try again")
        await pick(picker(panel, "Entity"), "Front door")


async def test_times_change_with_the_users_setting_in_sentences_small_print_and_plots(either):
    rule = {"kind": "watch", "entity_id": "sensor.freezer_temperature", "above": 9, "after": "22:00"}
    either.api("services/permear/add_rule", rule)
    async with visit(either.url, await new_user(either, "clock", "system-admin"), locale="de-DE") as page:
        await page.goto("/permear/entities/sensor.freezer_temperature")
        view = page.locator("permear-entity")
        row = view.locator("li", has_text="9 °C")
        for time_format, hour12 in (("24", False), ("12", True), ("system", False), ("language", True)):
            await expect(row).to_be_visible()
            await set_time_format(page, time_format)
            await expect(row.locator("p")).to_contain_text("after 10:00 PM" if hour12 else "after 22:00")
            await expect(row.locator(".meta")).to_contain_text(re.compile(r"\d\s[AP]M$" if hour12 else r" \d\d:\d\d$"))
            await expect(view.locator(".tick").last).to_have_text("6 PM" if hour12 else "18:00")
        await press(row, "Remove")
        await expect(row).to_have_count(0)
