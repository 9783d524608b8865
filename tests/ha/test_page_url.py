"""Browsers keep the page's modules by their address, and an update need not change the manifest's version."""

import shutil

import pytest
from homeassistant.components.frontend import DATA_EXTRA_MODULE_URL, DATA_PANELS
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.setup import async_setup_component

from custom_components.permear.ha import sidebar
from custom_components.permear.ha.page_url import _checksum


@pytest.fixture
def page(tmp_path, monkeypatch):
    copy = shutil.copytree(sidebar._PAGE, tmp_path / "page")
    monkeypatch.setattr(sidebar, "_PAGE", copy)
    return copy


def panel_url(hass):
    return hass.data[DATA_PANELS]["permear"].config["_panel_custom"]["module_url"]


async def test_an_update_of_any_module_gives_the_panel_and_the_card_a_new_address(bare_home, page):
    hass, before = bare_home.hass, _checksum(page)
    next(page.glob("views/*.js")).write_text("// updated")
    assert await async_setup_component(hass, "frontend", {})
    await bare_home.install()
    [card] = hass.data[DATA_EXTRA_MODULE_URL].urls
    assert (panel_url(hass), card) == tuple(
        f"/permear_page/{_checksum(page)}/{name}.js" for name in ("panel", "card-loader")
    )
    assert before not in card


async def test_the_panel_keeps_the_address_that_is_served_between_an_update_and_the_restart(bare_home, page):
    hass = bare_home.hass
    assert await async_setup_component(hass, "frontend", {})
    await bare_home.install()
    served = panel_url(hass)
    (page / "panel.js").write_text("// updated")
    for disabler in (ConfigEntryDisabler.USER, None):
        await hass.config_entries.async_set_disabled_by(bare_home.entry.entry_id, disabler)
    await bare_home.settle()
    assert panel_url(hass) == served
