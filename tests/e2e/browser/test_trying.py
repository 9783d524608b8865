"""Trying PERMEAR out: choosing by the preview, restoring a suggestion, the test message and the test alarm."""

import re

import pytest
from playwright.async_api import expect

from .chromium import call, press, visit

pytestmark = pytest.mark.e2e


def save_options(ha, page, **fields):
    [entry] = ha.api("config/config_entries/entry?domain=permear")
    flows = "config/config_entries/options/flow"
    flow = f"{flows}/{ha.api(flows, {'handler': entry['entry_id']})['flow_id']}"
    ha.api(flow, {"next_step_id": page})
    assert ha.api(flow, fields)["type"] == "create_entry"
    ha.api(f"config/config_entries/entry/{entry['entry_id']}/reload", {})  # which answers once it runs again


async def test_a_sensitivity_is_chosen_by_a_preview_that_is_still_there_for_the_next_reader(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/preview")
        view = page.locator("permear-preview")
        quiet, balanced = (
            view.locator(".card", has=page.get_by_role("heading", name=name)) for name in ("Quiet", "Balanced")
        )
        await view.get_by_label("Days to judge").fill("4")
        await press(view, "Run the preview")
        await expect(balanced).to_contain_text("Your setting")
        await press(quiet, "Use this sensitivity")
        await expect(quiet).to_contain_text("Your setting")
        await expect(quiet.get_by_role("button")).to_have_count(0)
        assert (await call(page, "permear/today"))["sensitivity"] == "quiet"
        await page.reload()
        await expect(view).to_contain_text(re.compile(r"last 4 days.*Made on .* [AP]M"))
        await press(balanced, "Use this sensitivity")
        await expect(balanced).to_contain_text("Your setting")
    async with visit(ha.url, ha.token, language="de") as page:
        await page.goto("/permear/preview")
        await expect(page.locator("permear-preview")).to_contain_text(re.compile(r"4 Tage lang beurteilt.*Erstellt am"))


async def test_a_refused_suggestion_is_found_by_that_word_and_restored_with_its_yaml(ha):
    ha.api("services/permear/run_cycle", {"cycle": "systems"})
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear/suggestions")
        view = page.locator("permear-suggestions")
        await expect(view).to_contain_text("next weekly review: Sunday")
        row = view.locator("li", has_text="When TV is turned").first
        title, yaml = await row.get_by_role("heading").inner_text(), await row.get_by_label("YAML").input_value()
        await press(row, "Refuse")
        await press(page.locator("permear-panel dialog"), "Refuse")
        await view.get_by_label("Search").fill("refused")
        await expect(view.locator("li")).to_have_count(1)
        await press(view, "Restore")
        await expect(view).to_contain_text("Nothing matches that.")
        await view.get_by_label("Search").fill("")
        await expect(view.locator("li", has_text=title).get_by_label("YAML")).to_have_value(yaml)


async def test_the_test_message_shows_at_once_that_it_is_sending_and_then_each_outcome(ha):
    ha.api("states/notify.pager", {"state": "unavailable", "attributes": {"friendly_name": "Pager"}})
    save_options(ha, "messages", notify_targets=["notify.pager", "notify.persistent_notification"])
    try:
        async with visit(ha.url, ha.token) as page:
            await page.goto("/permear/preview")
            test = page.locator("permear-test-message")
            assert "Sending…" in await test.evaluate("test => (test.querySelector('button').click(), test.textContent)")
            await expect(test.locator("li")).to_have_text(
                [
                    "Pager Not deliveredIt is missing or unavailable in Home Assistant.",
                    "Home Assistant's notifications Delivered",
                ]
            )
    finally:
        save_options(ha, "messages")


async def test_the_test_alarm_shows_whom_it_reached(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear")
        told = page.locator("permear-recipients")
        await expect(told).to_contain_text(re.compile(r"Quiet from 10:30\sPM to 7:00\sAM"))
        await press(told, "Test alarm")
        await press(page.locator("permear-panel dialog"), "Sound it now")
        await expect(told.get_by_role("status").locator("li")).to_have_text("Home Assistant's notifications Delivered")
        await press(page.locator("permear-problems li", has_text="TEST ALARM").first, "I'm on it")
