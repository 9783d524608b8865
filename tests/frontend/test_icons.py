"""The icons of entities and actions."""

import json
import re

import hass_frontend

from tests.test_packaging import ACTIONS, ENGLISH, PACKAGE

ICONS = (PACKAGE / "icons.json").read_text()


def test_every_entity_and_action_has_an_icon():
    icons = json.loads(ICONS)
    assert icons["services"].keys() >= ACTIONS.keys()
    for platform, entities in ENGLISH["entity"].items():
        assert icons["entity"][platform].keys() == entities.keys()


def test_every_icon_is_one_that_the_frontend_has():
    known = json.loads((hass_frontend.where() / "static/mdi/iconList.json").read_bytes())
    source = ICONS + (PACKAGE / "ha/sidebar.py").read_text() + (PACKAGE / "frontend/panel.js").read_text()
    assert set(re.findall(r"mdi:([\w-]+)", source)) <= {icon["name"] for icon in known}
