"""Using Home Assistant's pickers, whose insides differ from release to release."""

import re

from playwright.async_api import expect

from .chromium import press


def picker(scope, label):
    return scope.locator(".picker:visible").filter(has_text=label)


async def search(control, text):
    """Open a picker's list and type into its search. Return the rows, which an older frontend puts in the body."""
    page = control.page
    await control.locator(":is(ha-picker-field, ha-assist-chip, ha-button):visible").last.click()
    await expect(page.locator("ha-picker-combo-box input:visible")).to_be_focused()
    await page.keyboard.type(text)
    return page.locator(":is(ha-picker-combo-box, vaadin-combo-box-overlay) ha-combo-box-item:visible")


async def pick(control, name):
    await (await search(control, name)).filter(has=control.page.get_by_text(name, exact=True)).first.click()
    await expect(control.page.locator("ha-picker-combo-box:visible")).to_have_count(0)
    await expect(control).to_contain_text(name)


async def fill_in(control, half=None, **parts):
    """Type the days, hours and minutes of a time or a duration, and choose AM or PM."""
    for name, value in parts.items():
        box = control.locator(f"ha-selector input[name={name}]")
        await box.fill(str(value))
        await box.blur()
    if half:
        await control.locator("ha-select").click()
        await control.locator(":is(ha-dropdown-item, ha-list-item):visible", has_text=half).click()


async def pick_the_15th_of_next_month(control):
    await control.locator("ha-date-input").click()
    calendar = control.page.locator("ha-dialog-date-picker")
    await calendar.locator("[slot=next], [aria-label='Next month']").first.click()
    month = await calendar.evaluate(
        "() => new Date(2000, new Date().getMonth() + 1).toLocaleString('en', { month: 'short' })"
    )
    await calendar.get_by_label(re.compile(rf"{month}\w* 15")).click()
    await press(calendar, "OK")
    await expect(calendar.get_by_text("OK", exact=True)).to_be_hidden()
