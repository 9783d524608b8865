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
    source = ICONS + "".join(path.read_text() for path in (PACKAGE / "ha/sidebar.py", *PACKAGE.rglob("*.js")))
    assert set(re.findall(r"mdi:([\w-]+)", source)) <= {icon["name"] for icon in known}
