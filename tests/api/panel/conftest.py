"""Calling the panel's commands over a real websocket."""

import pytest
from homeassistant.auth.const import GROUP_ID_ADMIN
from pytest_homeassistant_custom_component.common import CLIENT_ID


class RefusedError(Exception):
    pass


class Panel:
    """One user's connection."""

    def __init__(self, socket):
        self.socket = socket
        self._events = []

    async def send(self, command, **data):
        await self.socket.send_json_auto_id({"type": f"permear/{command}", **data})
        while (answer := await self.socket.receive_json())["type"] != "result":
            self._events.append(answer["event"])
        return answer

    async def pushed(self):
        """Return the events that have come since the last call."""
        await self.socket.send_json_auto_id({"type": "ping"})
        while (answer := await self.socket.receive_json())["type"] != "pong":
            self._events.append(answer["event"])
        events, self._events = self._events, []
        return events

    async def board(self, **data):
        """Return what a card that is opened now shows."""
        subscription = (await self.send("problems/subscribe", **data))["id"]
        board = (await self.pushed())[-1]
        await self.unsubscribe(subscription)
        return board

    async def unsubscribe(self, subscription):
        await self.socket.send_json_auto_id({"type": "unsubscribe_events", "subscription": subscription})
        while (await self.socket.receive_json())["type"] != "result":
            pass

    async def __call__(self, command, **data):
        answer = await self.send(command, **data)
        if not answer["success"]:
            raise RefusedError(answer["error"]["message"])
        return answer["result"]

    async def listed(self, subject, key="text", **query):
        return [item[key] for item in (await self(f"{subject}/list", **query))["items"]]


@pytest.fixture
def connect(hass, hass_ws_client):
    """Connect as a new user. Do so after moving the clock, which would time a connection out."""

    async def connect(name="Admin", group=GROUP_ID_ADMIN):
        user = await hass.auth.async_create_user(name, group_ids=[group])
        user.is_owner = False  # the first user would be, and so an admin in any group
        token = hass.auth.async_create_access_token(await hass.auth.async_create_refresh_token(user, CLIENT_ID))
        return Panel(await hass_ws_client(hass, token))

    return connect
