"""Each view of the panel, used as an admin would."""

import re
from contextlib import asynccontextmanager

import pytest
import yaml
from playwright.async_api import expect

from .chromium import PHONE, press, visit
from .pickers import fill_in, pick, picker

pytestmark = pytest.mark.e2e

MARKUP = '<img src=x onerror="window.ran=true"><b>{bold}</b>'


def go_off(ha, entity_id, name):
    for state in ("off", "on"):
        ha.api(f"states/{entity_id}", {"state": state, "attributes": {"device_class": "smoke", "friendly_name": name}})


async def test_a_hazard_shows_under_today_and_decisions_and_markup_in_its_name_stays_text(ha):
    go_off(ha, "binary_sensor.attic", f"Attic {MARKUP}")
    ha.api("services/permear/remember", {"text": f"The loft says {MARKUP}"})
    async with visit(ha.url, ha.token) as page:
        panel = page.locator("permear-panel")

        async def shows_as_text(view):
            await expect(page.locator(f"permear-{view}")).to_contain_text(MARKUP)
            assert await panel.locator("img, b").count() == 0

        await page.goto("/permear")
        await shows_as_text("today")
        await press(panel, "Decisions", "link")
        await shows_as_text("decisions")
        await expect(panel.locator("li", has_text="Attic")).to_contain_text(re.compile("always told.*New2Unusual1"))
        await panel.get_by_label("Search").fill("no such thing")
        await expect(panel).to_contain_text("Nothing matches that.")
        await press(panel, "Entities", "link")
        await shows_as_text("entities")
        await panel.get_by_role("link", name="Attic").click()
        await shows_as_text("entity")
        await press(panel, "Memory", "link")
        await expect(panel).to_contain_text(f"The loft says {MARKUP}")
        await shows_as_text("memory")
        assert await page.evaluate("window.ran") is None
    ha.api("states/binary_sensor.attic", {"state": "off", "attributes": {"device_class": "smoke"}})


async def test_an_entity_has_plots_and_can_be_prioritised_unwatched_and_erased(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/entities/sensor.freezer_temperature")
        view = page.locator("permear-entity")
        await expect(view.get_by_role("img", name="usual range")).to_be_visible()
        await view.get_by_text("Show as a table").click()
        await expect(view.get_by_role("row", name="12 PM")).to_contain_text("°C")

        await page.goto("/permear/entities/binary_sensor.fridge_door")
        await expect(view.get_by_role("img")).to_have_count(2)
        await view.get_by_label("Priority").select_option(label="Important")
        await expect(view).to_contain_text("I will treat Fridge door as important.")
        await view.get_by_label("Watch this entity").click()
        await expect(view).to_contain_text("I do not watch Fridge door.")
        await view.get_by_label("Watch this entity").click()
        await expect(view).to_contain_text("I have watched Fridge door")
        await press(view, "Erase what was learned")
        await press(page.locator("permear-panel dialog"), "Erase")
        await expect(view).to_contain_text("I am still learning")
        await expect(view.get_by_role("img")).to_have_count(0)


async def test_a_fact_is_added_by_keyboard_edited_and_forgotten(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/memory")
        view, dialog = page.locator("permear-memory"), page.locator("permear-panel dialog")
        await view.get_by_role("button", name="Add a fact").press("Enter")
        await page.keyboard.type("The spare key is in the shed")
        for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
            await page.keyboard.press(key)
        row = view.locator("li", has_text="The spare key")
        await row.get_by_text("Where it came from").click()
        await expect(row.locator("blockquote")).to_have_text("The spare key is in the shed")
        await press(row, "Edit")
        await dialog.get_by_role("textbox").fill("x" * 1001)
        await press(dialog, "Save")
        await expect(dialog.get_by_role("alert")).to_contain_text("too long")
        await dialog.get_by_role("textbox").fill("The spare key is in the car")
        await press(dialog, "Save")
        await expect(row).to_contain_text("in the car")
        await expect(row).not_to_contain_text("shed")
        await press(row, "Forget")
        await press(dialog, "Forget")
        await expect(row).to_have_count(0)
    assert ha.api("services/permear/recall?return_response", {"query": "spare key"})["service_response"]["facts"] == []


async def test_rules_are_said_built_removed_and_undone(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/rules")
        panel = page.locator("permear-panel")
        rules, dialog = panel.locator("permear-list"), panel.locator(".backdrop > dialog")
        await panel.get_by_label("Say it in a sentence").fill("Stop telling me about the dryer")
        await press(panel, "Add")
        await press(rules.locator("li", has_text="Dryer"), "Remove")
        await expect(rules).not_to_contain_text("Dryer")
        await press(panel, "Undo")
        await expect(rules).to_contain_text("Dryer")

        await press(panel, "Use a form")
        await pick(picker(dialog, "Entity"), "Freezer temperature")
        await dialog.get_by_label("Above (°C)").fill("-12.5")
        await dialog.get_by_label("Urgency").select_option(label="Urgent: wakes me")
        await dialog.get_by_label("Whom to tell").select_option(label="All of us")
        await dialog.get_by_text("Only in some circumstances").click()
        await fill_in(picker(dialog, "Only after"), hours=10, minutes=0, half="PM")
        await press(dialog, "Save")
        await expect(rules).to_contain_text(
            re.compile(r"wake you when Freezer .* above -12\.5 °C.*10:00 PM.*Tells everyone")
        )

        await press(panel, "We have guests")
        await press(dialog, "Save")
        await expect(rules).to_contain_text("Guest mode")
        assert ha.api("states/switch.permear_guest_mode")["state"] == "on"
        await press(panel, "Undo")
        await expect(rules).not_to_contain_text("Guest mode")


async def test_a_suggestion_is_copied_and_refused(ha):
    ha.api("services/permear/run_cycle", {"cycle": "systems"})
    async with visit(ha.url, ha.token, permissions=["clipboard-read"]) as page:
        await page.goto("/permear/suggestions")
        row = page.locator("permear-suggestions li", has_text="When TV is turned").first
        await press(row, "Copy the YAML")
        copied = yaml.safe_load(await page.evaluate("navigator.clipboard.readText()"))
        assert copied["triggers"][0]["entity_id"] == "media_player.tv"
        await press(row, "Refuse")
        await press(page.locator("permear-panel dialog"), "Refuse")
        await expect(page.locator("permear-suggestions li", has_text="Refused")).to_contain_text("When TV is turned")


async def test_the_preview_can_be_cancelled_and_run_again(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/preview")
        view = page.locator("permear-preview")
        await press(view, "Run the preview")
        await press(view, "Cancel")
        await expect(view.get_by_role("progressbar")).to_have_count(0)
        await view.get_by_label("Days to judge").fill("3")
        await press(view, "Run the preview")
        await expect(view).to_contain_text(
            re.compile(r"from 11 days of history.*last 3 days, with [1-9][\d,]+ changes")
        )
        await expect(view.get_by_role("heading")).to_contain_text(["Sensitive", "Balanced", "Quiet"])


@asynccontextmanager
async def preview_of_a_day(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/preview")
        view = page.locator("permear-preview")
        await view.get_by_label("Days to judge").fill("1")
        yield view


async def test_a_preview_cancelled_and_run_again_before_home_assistant_has_answered_gives_its_result(ha):
    async with preview_of_a_day(ha) as view:
        await view.evaluate(
            """async (view) => {
                const run = view.querySelector("[type=submit]");
                run.click();
                await null;
                view.querySelector(".stack button").click();
                view.querySelector("input").value = 2;
                run.click();
            }"""
        )
        await expect(view).to_contain_text("last 2 days, with")


async def test_a_preview_whose_connection_drops_before_it_is_answered_says_so_and_can_be_run_again(ha):
    async with preview_of_a_day(ha) as view:
        said = await view.evaluate(
            """async (view) => {
                const { connection } = view.app.hass;
                view.querySelector("[type=submit]").click();
                await null;
                connection.reconnect(true);
                await new Promise((resolve) => connection.addEventListener("ready", resolve));
                return view.querySelector("[role=alert]").textContent;
            }"""
        )
        assert "connection" in said
        await press(view, "Run the preview")
        await expect(view).to_contain_text("last 1 day, with")


async def test_a_preview_asked_for_with_no_connection_says_so_and_can_be_run_once_there_is_one(ha):
    async with preview_of_a_day(ha) as view:
        said = await view.evaluate(
            """async (view) => {
                const { connection } = view.app.hass;
                connection.reconnect(true);
                view.querySelector("[type=submit]").click();
                await new Promise((resolve) => connection.addEventListener("ready", resolve));
                return view.querySelector(".stack").textContent;
            }"""
        )
        assert "connection" in said
        await press(view, "Run the preview")
        await expect(view).to_contain_text("last 1 day, with")


@pytest.mark.parametrize(("language", "menu"), [("de", "Menü"), ("pt-BR", "Menu")])
async def test_on_a_phone_every_view_fits_in_the_users_language_and_the_menu_opens(ha, language, menu):
    async with visit(ha.url, ha.token, language=language, viewport=PHONE, color_scheme="dark") as page:
        await page.goto("/permear/entities/binary_sensor.front_door")
        panel = page.locator("permear-panel")
        tabs, main = panel.locator("nav a"), panel.locator("main")
        await expect(tabs).to_have_count(9)
        await expect(tabs.first).to_have_text({"de": "Heute", "pt-BR": "Hoje"}[language])
        for tab in (None, *await tabs.all()):
            if tab:
                await tab.click()
                await expect(tab).to_have_attribute("aria-current", "page")
            await expect(main.locator(".card").first).to_be_visible()
            await expect(main.locator("permear-list:empty, .problem")).to_have_count(0)
            assert await main.evaluate("main => main.scrollWidth") <= PHONE["width"]
        await press(panel, menu)
        await expect(page.locator("ha-sidebar").get_by_text("PERMEAR")).to_be_in_viewport()
