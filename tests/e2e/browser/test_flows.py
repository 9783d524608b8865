"""Setting up and changing options, in Home Assistant's own dialogs."""

import re

import pytest
from playwright.async_api import expect

from rig.config_dir import RIG

from .chromium import PHONE, call, press, remove_permear, visit

pytestmark = pytest.mark.e2e


async def open_in_sidebar(page, name):
    await page.locator("ha-sidebar").get_by_role("listitem").filter(has_text=name).click()


async def test_set_up_ends_with_a_test_message_and_a_welcome_that_gives_way_to_an_alarm(ha, sensor):
    async with visit(ha.url, ha.token) as page:
        await remove_permear(page, ha)
        ha.api("services/persistent_notification/dismiss_all", {})
        await page.goto("/config/integrations/dashboard/add?domain=permear")
        await press(page, "OK")
        await expect(page.get_by_text("Every field is optional")).to_be_visible()
        await press(page, "Submit")
        await expect(page.get_by_text("No phone and no Telegram chat were found")).to_be_visible()
        await press(page, "Submit")
        await page.get_by_role("button", name=re.compile("finish", re.IGNORECASE)).click()

        await open_in_sidebar(page, "Notifications")
        drawer = page.locator("notification-drawer")
        await expect(drawer.locator("persistent-notification-item")).to_have_count(2)

        await page.set_viewport_size(PHONE)
        await page.goto("/permear")
        welcome = page.locator("permear-welcome")
        await expect(welcome.get_by_role("heading").first).to_be_in_viewport()
        await expect(welcome).to_contain_text("fridge")
        sensor("Porch", "smoke", "on")
        await expect(page.get_by_role("button", name="I'm on it")).to_be_in_viewport(ratio=1)
        await press(welcome, "Got it")
        await expect(welcome).to_be_hidden()


async def test_the_options_change_the_sensitivity_that_the_panel_shows(ha):
    async with visit(ha.url, ha.token) as page:
        await page.goto("/permear")
        await expect(page.locator("permear-today")).to_contain_text("Balanced")
        await press(page.locator("permear-panel"), "Settings", "link")
        await press(page, "Configure")
        await page.get_by_text("Sensitivity and times").click()
        await page.get_by_text(re.compile(r"^\s*Quiet")).click()
        await press(page, "Submit")
        await press(page, "Finish")
        ha.wait_until(
            "the reload", lambda: ha.api("config/config_entries/entry?domain=permear")[0]["state"] == "loaded"
        )
        await open_in_sidebar(page, "PERMEAR")
        await expect(page.locator("permear-today")).to_contain_text("That rises from 3 to 5")
        await call(page, "permear/preview/use_sensitivity", sensitivity="balanced")


async def test_the_brand_icon_is_served(ha):
    async with visit(ha.url, ha.token) as page:
        headers = {"Authorization": f"Bearer {ha.token}"}
        icon = await (await page.request.get("/api/brands/integration/permear/icon.png", headers=headers)).body()
    assert icon == (RIG.parent / "custom_components/permear/brand/icon.png").read_bytes()
