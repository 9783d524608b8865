"""The dashboard card, on a phone."""

import re

import pytest
from playwright.async_api import expect

from .chromium import WIDE_PHONE, call, new_user, press, set_time_format, visit

pytestmark = pytest.mark.e2e


async def brightness(locator, style):
    colour = await locator.evaluate("(element, style) => getComputedStyle(element)[style]", style)
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


@pytest.mark.parametrize(("scheme", "name"), [("light", "ana"), ("dark", "ben")])
async def test_a_resident_answers_problems_as_they_are_pushed(ha, sensor, scheme, name):
    token = await new_user(ha, name)
    async with visit(ha.url, token, viewport=WIDE_PHONE, color_scheme=scheme, has_touch=True) as page:
        await page.goto("/sample-home")
        card = page.locator("permear-card")
        await expect(card).to_contain_text(re.compile(r"All quiet, watching \d+ entities"))
        assert (await brightness(card.locator(".title"), "color") > 128) == (scheme == "dark")

        door = sensor(f"{scheme} fridge door", "door", "off")
        ha.api("services/permear/add_rule", {"kind": "limit", "entity_id": door, "expectation": "runs", "limit": 0.02})
        sensor(f"{scheme} fridge door", "door", "on")
        fridge, leak = card.locator("li", has_text="fridge door"), card.locator("li", has_text="Leak!")
        await expect(fridge).to_be_visible()
        sensor(f"{scheme} boiler", "moisture", "on")
        await expect(card.locator("li .urgency")).to_have_text(["Critical", "Urgent"])
        await expect(card.locator("[aria-live]")).to_contain_text("Critical: Leak!")
        await expect(card).not_to_contain_text("All quiet")
        await expect(leak.locator(".action")).to_have_text(["I'm on it", "Snooze", "Why?"])
        # In one go, as the card is drawn anew when the alarm has been delivered.
        boxes = await card.get_by_role("button").evaluate_all("all => all.map(each => each.getBoundingClientRect())")
        assert len(boxes) >= 3
        for box in boxes:
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= WIDE_PHONE["width"]

        await leak.get_by_role("button", name="Why?").tap()
        await expect(leak).to_contain_text("Hazards are always told")
        await leak.get_by_role("button", name="I'm on it").press("Enter")
        await expect(leak).to_contain_text(f"{name} is on it.")
        await expect(leak).to_be_focused()
        await press(fridge, "Snooze")
        await expect(fridge).to_contain_text(f"{name} has snoozed this until")
        await expect(leak).to_contain_text(re.compile(r"turned wet at \d+:\d\d [AP]M\."))
        await set_time_format(page, "24")
        await expect(leak).to_contain_text(re.compile(r"turned wet at \d\d:\d\d\."))
        await expect(fridge.get_by_role("button", name="Until morning")).to_be_visible()

        await press(fridge, "Not this again")
        await expect(card.locator(".notice")).to_contain_text(f"I will not tell you when {scheme} fridge door")
        await expect(fridge).to_have_count(0)
        await press(card, "Undo")
        await leak.get_by_text("Leak!").tap()
        await expect(page.locator("ha-more-info-dialog").get_by_text(f"{scheme} boiler").first).to_be_visible()
        await expect(fridge).to_have_count(1)


async def test_a_read_only_user_can_only_ask_and_in_their_own_language(ha, sensor):
    token = await new_user(ha, "visitor", "system-read-only")
    sensor("Loft", "smoke", "on")
    async with visit(ha.url, token, viewport=WIDE_PHONE, language="de") as page:
        await page.goto("/sample-home")
        smoke = page.locator("permear-card li", has_text="Loft")
        await expect(smoke.locator(".action")).to_have_text(["Warum?"])
        await press(smoke, "Warum?")
        await expect(smoke.locator(".why")).to_contain_text("Gefahr")


async def test_it_is_added_from_the_card_picker(ha):
    # The previews of Home Assistant's own picture cards come from its site.
    async with visit(ha.url, ha.token, may_ask_for=("https://demo.home-assistant.io/",)) as page:
        await page.goto("/profile")
        await call(page, "lovelace/dashboards/create", url_path="my-own", title="My own")
        await call(page, "lovelace/config/save", url_path="my-own", config={"views": [{"title": "Mine", "cards": []}]})
        await page.goto("/my-own/0?edit=1")
        await page.get_by_role("button", name="Add card").click()
        await page.get_by_role("tab", name="By card").click()
        picker = page.locator("hui-card-picker")
        await picker.get_by_role("textbox").fill("permear")
        await expect(picker.locator("permear-card")).to_contain_text("watching")
        await picker.locator(".card", has=page.locator("permear-card")).click()
        await page.locator("hui-dialog-edit-card").get_by_role("textbox", name="Title").fill("At home")
        await expect(page.locator("hui-dialog-edit-card permear-card")).to_contain_text("At home")
        await press(page, "Save")
        await expect(page.locator("hui-view permear-card")).to_contain_text("watching")


async def test_it_says_when_permear_or_home_assistant_is_down_and_comes_back_by_itself(ha, sensor):
    [entry] = ha.api("config/config_entries/entry?domain=permear")
    async with visit(ha.url, ha.token, viewport=WIDE_PHONE) as page:
        await page.goto("/sample-home")
        card = page.locator("permear-card .content")
        await expect(card).to_contain_text("watching")
        await call(page, "config_entries/disable", entry_id=entry["entry_id"], disabled_by="user")
        await expect(card).to_have_text("PERMEAR is not running")
        await call(page, "config_entries/disable", entry_id=entry["entry_id"], disabled_by=None)
        await expect(card).to_contain_text("watching")

        await call(page, "call_service", domain="homeassistant", service="restart")
        await expect(card).to_have_text("No connection to Home Assistant")
        ha.wait_until("the demo to stop", lambda: not (ha.directory / "token").exists())
        ha.wait_until("the demo to start", (ha.directory / "token").exists)
        sensor("Porch", "smoke", "on")
        await expect(card.locator("li", has_text="Porch").get_by_role("button", name="I'm on it")).to_be_visible()
