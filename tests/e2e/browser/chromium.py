"""Chromium, logged in to a Home Assistant and confined to it."""

import asyncio
import json
import os
import shutil
import threading
from contextlib import asynccontextmanager

from aiohttp import ClientSession
from playwright.async_api import async_playwright, expect

# A small, busy machine takes this long over Home Assistant's first page.
PATIENCE_MS = 60_000
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}
WIDE_PHONE = {"width": 390, "height": 844}


def chromium():
    names = filter(None, (os.environ.get("PERMEAR_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"))
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or name it in PERMEAR_CHROMIUM."
    return path


@asynccontextmanager
async def visit(url, token, *, language="en", viewport=DESKTOP, may_ask_for=(), **options):
    """Yield a page. On leaving, check that PERMEAR's scripts threw nothing and that no other host was asked for.

    Addresses that begin as one in `may_ask_for` does are refused like any other, but do not fail the test.
    """
    tokens = {"access_token": token, "hassUrl": url, "clientId": f"{url}/", "expires": 1e13, "expires_in": 1e9}
    stored = {"hassTokens": json.dumps(tokens), "selectedLanguage": json.dumps(language)}
    strays, errors = [], []

    async def refuse(route):
        strays.append(route.request.url)
        await route.abort()

    asyncio.get_running_loop().set_debug(False)  # the pytest plugin turns it on, which makes each step much slower
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium(),
            args=["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        context = await browser.new_context(base_url=url, service_workers="block", viewport=viewport, **options)
        context.set_default_timeout(PATIENCE_MS)
        await context.route(lambda address: not address.startswith(f"{url}/"), refuse)
        await context.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
        page = await context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        yield page
        await browser.close()
    # The thread that waits for Playwright's process ends a moment after it, and one that lingers fails the test.
    for thread in threading.enumerate():
        if thread.name.startswith("asyncio-waitpid"):
            thread.join(10)
    assert [error for error in errors if "permear" in error] == []
    assert [address for address in strays if not address.startswith(may_ask_for)] == []


async def call(page, command, **data):
    """Send a websocket command as the page's user, and return its result or its error."""
    await page.wait_for_function("document.querySelector('home-assistant')?.hass")
    script = "message => document.querySelector('home-assistant').hass.callWS(message).catch(error => error)"
    return await page.evaluate(script, {"type": command, **data})


async def set_time_format(page, time_format):
    """Change it as the user's profile does. That stores their language too, so give the test a user of its own."""
    await page.locator("home-assistant").evaluate(
        "(app, detail) => app.dispatchEvent(new CustomEvent('hass-time-format-select', { detail }))", time_format
    )


async def new_user(ha, name, group="system-users"):
    """Create a user, and return an access token of theirs."""
    login, client = {"username": name, "password": name}, {"client_id": f"{ha.url}/"}
    async with ClientSession(ha.url) as session, session.ws_connect("/api/websocket") as socket:

        async def ask(**message):
            await socket.send_json(message)
            return await socket.receive_json()

        async def post(path, **body):
            return await (await session.post(path, **body)).json()

        await socket.receive_json()
        await ask(type="auth", access_token=ha.token)
        user = (await ask(id=1, type="config/auth/create", name=name, group_ids=[group]))["result"]["user"]
        await ask(id=2, type="config/auth_provider/homeassistant/create", user_id=user["id"], **login)
        start = client | {"handler": ["homeassistant", None], "redirect_uri": f"{ha.url}/"}
        flow = await post("/auth/login_flow", json=start)
        done = await post(f"/auth/login_flow/{flow['flow_id']}", json=client | login)
        grant = client | {"grant_type": "authorization_code", "code": done["result"]}
        return (await post("/auth/token", data=grant))["access_token"]


async def remove_permear(page, ha):
    [entry] = ha.api("config/config_entries/entry?domain=permear")
    headers = {"Authorization": f"Bearer {ha.token}"}
    assert (await page.request.delete(f"/api/config/config_entries/entry/{entry['entry_id']}", headers=headers)).ok
    for file in ha.directory.glob("permear.db*"):  # which outlasts its entry
        file.unlink()


def press(scope, name, role="button"):
    return scope.get_by_role(role, name=name, exact=True).click()
