"""What is shown of another integration's error."""

import pytest
from homeassistant.components.notify.legacy import BaseNotificationService
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.permear.ha.redaction import quotable


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Forbidden: bot was blocked by the user", "Forbidden: bot was blocked by the user"),
        ("Das Guthaben ist erschöpft (Fehler 402).", "Das Guthaben ist erschöpft Fehler 402."),
        ("(535, b'5.7.8 Username and Password not accepted')", "535, … Username and Password not accepted"),
        ("Authentication failed: the token has expired", "Authentication failed: the token has expired"),
        ("The token `110201543:AAHdqTcvCH1vGWJxfSeofSAs0K5PALDsaw` was rejected", "The token … was rejected"),
        ("404 for url https://hooks.example/services/plain/words", "404 for url …"),
        ("403, message='Not Allowed', url='https://hooks.example/plain'", "403, Not Allowed, …"),
        ("No route to hooks.example/plain or ana@example.org", "No route to … or …"),
        ("Bad login with hunter2 or xKqPzLmW", "Bad login with … or …"),
        ("The password is swordfish", "The password is …"),
        ("Sent Bearer swordfish to it", "Sent Bearer … to it"),
        ("Rejected {'user': 'ana', 'api_key': 'correct horse battery'}", "Rejected user: ana, …"),
        ("Wrong PIN: 123", "Wrong PIN …"),
        ("<html><b>", ""),
        ("no " * 1000, "no " * 40 + "…"),
    ],
)
async def test_only_plain_words_that_are_no_secret_are_kept(hass, said, shown):
    assert quotable(hass, said) == shown


async def test_a_password_that_looks_like_words_is_known_from_what_was_set_up(hass):
    MockConfigEntry(domain="pager", data={"host": "pager", "password": "open sesame"}).add_to_hass(hass)
    mail = BaseNotificationService()
    mail._password = "swordfish"
    hass.services.async_register("notify", "mail", mail._async_notify_message_service)
    assert quotable(hass, "The pager takes neither open sesame nor swordfish") == "The pager takes neither … nor …"
