"""A stand-in for the companion apps' push relay on loopback, and phones on Home Assistant's real mobile_app.

In a test's own Home Assistant, take the `relay` fixture and call `add_phone`. For a real process, use
`relay_in_thread` and `add_remote_phone`. Nothing here waits on a timer, so it works while the clock is frozen or jumps.
"""

import asyncio
import html
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pytest
from aiohttp import web
from homeassistant.components import webhook
from homeassistant.setup import async_setup_component
from homeassistant.util import slugify
from homeassistant.util.aiohttp import MockRequest

MOST_BYTES = 4096
ANDROID_BUTTONS = 3


@dataclass(frozen=True)
class Push:
    """One push as its phone takes it. `buttons` maps labels to actions; `payload` is what Home Assistant posted."""

    text: str
    tag: str | None
    buttons: dict
    critical: bool
    silent: bool
    payload: dict
    size: int

    @property
    def data(self):
        return self.payload.get("data", {})


class Phone:
    """`pushes` is all that arrived, `shown` what is on the screen now, and `sounded` those that made a sound."""

    def __init__(self, relay, name, os):
        self.name = name
        self.os = os
        self.token = secrets.token_urlsafe(122)  # as long as Firebase's
        self.webhook_id = None
        self.pushes = []
        self.shown = []
        self.sounded = []
        self._relay = relay
        relay.phones[self.token] = self

    @property
    def notifier(self):
        return f"notify.{slugify(f'mobile_app_{self.name}')}"

    @property
    def texts(self):
        return [push.text for push in self.shown]

    def receive(self, payload, size):
        push = self._read(payload, size)
        self.pushes.append(push)
        same = [old for old in self.shown if push.tag and old.tag == push.tag]
        if payload["message"] == "clear_notification":
            self._remove(same[-1:])
            return
        replaced = [old for old in same if not (self.os == "iOS" and old.critical)]
        if self.os == "Android" and replaced and push.data.get("alert_once"):
            push = replace(push, silent=True)
        self._remove(replaced)
        self.shown.append(push)
        if not push.silent:
            self.sounded.append(push)

    def _remove(self, pushes):
        self.shown = [old for old in self.shown if not any(old is push for push in pushes)]

    def _read(self, payload, size):
        text, data = payload["message"], payload.get("data", {})
        actions = data.get("actions", [])
        if self.os == "iOS":
            options = data.get("push", {})
            sound = options.get("sound")
            critical = isinstance(sound, dict) and sound.get("critical") == 1
            silent = not critical and (sound == "none" or options.get("interruption-level") == "passive")
        else:
            text, actions = html.unescape(text), actions[:ANDROID_BUTTONS]
            critical = (data.get("channel"), data.get("ttl"), data.get("priority")) == ("alarm_stream", 0, "high")
            silent = data.get("channel") != "alarm_stream" and data.get("importance") in ("low", "min")
        buttons = {action["title"]: action["action"] for action in actions}
        return Push(text, data.get("tag"), buttons, critical, silent, payload, size)

    def _details(self):
        return {
            "app_data": {"push_token": self.token, "push_url": f"{self._relay.url}/push"},
            "app_version": "2026.1.0 (2026.1234)",
            "device_name": self.name,
            "manufacturer": "Apple" if self.os == "iOS" else "Google",
            "model": "Phone",
            "os_version": "18.1",
        }

    def _registration(self):
        return self._details() | {
            "app_id": "io.robbie.HomeAssistant" if self.os == "iOS" else "io.homeassistant.companion.android",
            "app_name": "Home Assistant",
            "device_id": secrets.token_hex(16),
            "os_name": self.os,
            "supports_encryption": False,
        }

    def _pressing(self, label, push):
        push = push or next((shown for shown in reversed(self.shown) if label in shown.buttons), None)
        assert push, f"No notification on {self.name} has a button {label!r}"
        self._remove([push])
        event = {"event_type": "mobile_app_notification_action", "event_data": {"action": push.buttons[label]}}
        return {"type": "fire_event", "data": event}


class LocalPhone(Phone):
    """A phone of the Home Assistant that runs within the test."""

    hass = None
    entry = None

    async def press(self, label, push=None):
        """Press a button, by default on the latest notification that has it, which that takes off the screen."""
        await self._post(self._pressing(label, push))

    async def rename(self, name):
        """Change the device's name in the app."""
        self.name = name
        await self._post({"type": "update_registration", "data": self._details()})

    async def _post(self, body):
        request = MockRequest(json.dumps(body).encode(), "test", method="POST")
        response = await webhook.async_handle_webhook(self.hass, self.webhook_id, request)
        assert response.status == 200
        await self._relay.settle()


class RemotePhone(Phone):
    """A phone of a real process. After a restart, set `instance` to the new one."""

    instance = None

    def press(self, label, push=None):
        """Press a button, by default on the latest notification that has it, which that takes off the screen."""
        self.instance.api(f"webhook/{self.webhook_id}", self._pressing(label, push))


class PushRelay:
    """`settle` is awaited after each thing that a resident does. `refused` lists the status of each refusal."""

    def __init__(self, settle=None):
        self.url = None
        self.settle = settle
        self.phones = {}
        self.refused = []
        self.waiting = asyncio.Event()
        self._failure = None
        self._allowance = None
        self._delivers_first = False
        self._responsive = asyncio.Event()
        self._responsive.set()

    async def __aenter__(self):
        self._loop = asyncio.get_running_loop()
        app = web.Application()
        app.router.add_post("/push", self._handle)
        # No keep-alive: a jump of the clock would run its timer out and close a connection under a new request.
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, keepalive_timeout=0)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exc_info):
        self.recover()
        await self._runner.cleanup()

    def fail(self, status=500, *, phone=None):
        """Refuse every push, or those for one phone, until `recover`."""
        self._failure = status, phone

    def limit(self, pushes=0):
        """Take so many more pushes, and answer the rest with a 429 until `recover`."""
        self._allowance = pushes

    def hang(self):
        """Leave pushes unanswered and undelivered until `recover`. `waiting` is set once one has arrived."""
        self._delivers_first = False
        self._responsive.clear()

    def slow(self):
        """Deliver pushes at once, but answer only at `recover`. `waiting` is set once one has arrived."""
        self._delivers_first = True
        self._responsive.clear()

    def recover(self):
        self._failure = self._allowance = None
        self.waiting.clear()
        self._loop.call_soon_threadsafe(self._responsive.set)

    async def _handle(self, request):
        body = await request.read()
        is_held = not self._responsive.is_set()
        status = 504 if is_held and not self._delivers_first else self._deliver(body)
        if is_held:
            self.waiting.set()
            await self._responsive.wait()
        if status != 201:
            self.refused.append(status)
        response = web.json_response({} if status == 201 else {"errorMessage": f"Refused: {status}"}, status=status)
        response.force_close()
        return response

    def _deliver(self, body):
        payload = json.loads(body)
        if (phone := self.phones.get(payload["push_token"])) is None:
            return 404
        if self._failure and self._failure[1] in (None, phone):
            return self._failure[0]
        if len(body) > MOST_BYTES:
            return 413
        if self._allowance is not None:
            if self._allowance == 0:
                return 429
            self._allowance -= 1
        phone.receive(payload, len(body))
        return 201


@pytest.fixture
async def relay(hass, socket_enabled):
    """A running relay. Set its `settle` to wait for more than Home Assistant's own tasks after a press."""
    async with PushRelay(hass.async_block_till_done) as server:
        yield server


async def add_phone(hass, relay, name, user, os="iOS"):
    """Register a phone for a user, or for the id of one, as the companion app does."""
    assert await async_setup_component(hass, "mobile_app", {})
    phone = LocalPhone(relay, name, os)
    phone.hass, phone.webhook_id = hass, secrets.token_hex()
    data = phone._registration() | {"webhook_id": phone.webhook_id, "user_id": getattr(user, "id", user)}
    result = await hass.config_entries.flow.async_init("mobile_app", data=data, context={"source": "registration"})
    phone.entry = result["result"]
    await hass.async_block_till_done()
    return phone


@contextmanager
def relay_in_thread():
    """Run a relay for a test that is not a coroutine. It outlives restarts of Home Assistant."""
    loop, server = asyncio.new_event_loop(), PushRelay()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(loop.run_forever)
        try:
            yield asyncio.run_coroutine_threadsafe(server.__aenter__(), loop).result()
        finally:
            if server.url:
                asyncio.run_coroutine_threadsafe(server.__aexit__(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
    loop.close()


def add_remote_phone(instance, relay, name, token=None, os="iOS"):
    """Register a phone with a real process that has `mobile_app:`, for the user whose access token this is."""
    phone = RemotePhone(relay, name, os)
    phone.instance = instance
    as_user = replace(instance, token=token or instance.token)
    phone.webhook_id = as_user.api("mobile_app/registrations", phone._registration())["webhook_id"]
    return phone
