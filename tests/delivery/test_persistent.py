from dataclasses import replace

import pytest
from homeassistant.components import persistent_notification
from pytest_homeassistant_custom_component.common import async_get_persistent_notifications

from custom_components.permear.core.roles.shape import Urgency
from custom_components.permear.delivery.persistent import PersistentTarget
from custom_components.permear.delivery.target import Notification

NOTIFICATION = Notification("fridge", "Fridge is open.")


def shown(hass):
    return [notification["message"] for notification in async_get_persistent_notifications(hass).values()]


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("It is -3.5 °C (usually 4) at 10:30!", "It is -3.5 °C (usually 4) at 10:30!"),
        ("door_1 *a* <b> [x {{ 1 }}", r"door\_1 \*a\* \<b\> \[x {{ 1 }}"),
        (r"`a` ~b~ &amp; c\d | #1", r"\`a\` \~b\~ \&amp; c\\d \| \#1"),
        ("one\ntwo\n\n    three", "one  \ntwo  \n  \nthree"),
        ("- a\n1. b\n2.5 V\n===", "\\- a  \n1\\. b  \n2.5 V  \n\\==="),
        ("http://nas/a_b www.nas/a_b", r"http\://nas/a\_b www\.nas/a\_b"),
    ],
)
async def test_text_shows_as_text(hass, text, markdown):
    await PersistentTarget(hass).send(Notification("tag", text))
    assert shown(hass) == [markdown]


async def test_revision_changes_only_its_own_notification_even_after_a_reload(hass):
    receipt = await PersistentTarget(hass).send(NOTIFICATION)
    await PersistentTarget(hass).send(Notification("gate", "Gate is open."))
    await PersistentTarget(hass).revise(receipt, replace(NOTIFICATION, text="Still open."))
    assert shown(hass) == ["Still open.", "Gate is open."]


@pytest.mark.parametrize("revision", [NOTIFICATION, replace(NOTIFICATION, urgency=Urgency.URGENT, over=True)])
async def test_dismissed_notification_is_not_brought_back(hass, revision):
    drawer = PersistentTarget(hass)
    receipt = await drawer.send(NOTIFICATION)
    persistent_notification.async_dismiss(hass, receipt)
    await drawer.revise(receipt, revision)
    assert shown(hass) == []


async def test_what_is_over_is_dismissed(hass):
    drawer = PersistentTarget(hass)
    await drawer.revise(await drawer.send(NOTIFICATION), replace(NOTIFICATION, over=True))
    assert shown(hass) == []


async def test_what_was_urgent_stays_and_says_that_it_is_over(hass):
    drawer = PersistentTarget(hass)
    receipt = await drawer.send(Notification("smoke", "Smoke!", urgency=Urgency.URGENT))
    await drawer.revise(receipt, Notification("smoke", "The smoke has cleared.", urgency=Urgency.URGENT, over=True))
    assert shown(hass) == ["The smoke has cleared."]
