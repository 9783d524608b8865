"""A stand-in for Telegram's Bot API on loopback, and Home Assistant's real telegram_bot set up against it.

Nothing here waits on a timer, so it works while the clock is frozen or jumps.
"""

import asyncio
import html
import json
import math
import re
import time
from dataclasses import dataclass, field
from itertools import count
from unittest.mock import patch

import pytest
from aiohttp import web
from homeassistant.const import MAJOR_VERSION, MINOR_VERSION
from pytest_homeassistant_custom_component.common import MockConfigEntry
from telegram import Bot
from telegram.request import HTTPXRequest

TOKEN = "1001:first-secret"
OTHER_TOKEN = "1002:second-secret"
CHAT = 111
OTHER_CHAT = 222

HA_VERSION = (MAJOR_VERSION, MINOR_VERSION)

MARKUP = {
    "markdown": (r"\\([_*`\[])|\*([^*]*)\*|_([^_]*)_|`([^`]*)`|\[([^\]]*)\](?:\([^)]*\))?", r"[_*`\[]"),
    "markdownv2": (r"\\(.)|\*([^*]*)\*|_([^_]*)_|`([^`]*)`|\[([^\]]*)\]\([^)]*\)", r"[-_*\[\]()~`>#+=|{}.!]"),
    "html": (r"<(?:[bius]|code|pre|a href=[^>]*)>([^<]*)</(?:[bius]|code|pre|a)>", r"<"),
}
"""By parse mode: what is well-formed, with the visible text in a group, and what may not appear outside that."""

FILES = {
    "photo": {"width": 90, "height": 90},
    "document": {"file_name": "manual.pdf", "mime_type": "application/pdf"},
    "sticker": {"width": 90, "height": 90, "type": "regular", "is_animated": False, "is_video": False},
    "voice": {"duration": 1, "mime_type": "audio/ogg"},
}


class ApiError(Exception):
    def __init__(self, description, code=400, **parameters):
        super().__init__(description)
        self.code = code
        self.parameters = parameters


@dataclass
class Message:
    """What the resident sees now. `buttons` maps labels to callback data; `edits` holds the earlier texts."""

    id: int
    text: str
    buttons: dict = field(default_factory=dict)
    silent: bool = False
    edits: list = field(default_factory=list)
    topic: int | None = None


class Chat:
    """One bot's conversation with a person, or with a group if the id is negative."""

    def __init__(self, bot, chat_id):
        self.id = chat_id
        self.messages = []
        self.topics = set()
        self.typing = []
        """The topic, or None, of each time that the bot showed "typing"."""
        self._bot = bot

    @property
    def texts(self):
        return [message.text for message in self.messages]

    def restore(self, messages):
        """Begin with the messages of an earlier run, whose ids are not given out again."""
        self.messages = messages
        self._bot.ids = count(max(message.id for message in messages) + 1)

    async def press(self, label, message=None, *, user=None):
        """Press a button, by default on the latest message that has it. Return whether the bot answered."""
        message = message or next((m for m in reversed(self.messages) if label in m.buttons), None)
        assert message, f"No message has a button {label!r}"
        query_id = str(next(self._bot.ids))
        self._bot.open_queries.add(query_id)
        query = {
            "id": query_id,
            "from": self._user(user),
            "chat_instance": str(self.id),
            "data": message.buttons[label],
            "message": self.as_json(message),
        }
        await self._bot.deliver(callback_query=query)
        return query_id not in self._bot.open_queries

    async def say(self, text, *, reply_to=None, user=None, topic=None):
        """Write to the bot. `messages` lists only the bot's side."""
        message = self.as_json(Message(next(self._bot.ids), text, topic=topic)) | {"from": self._user(user)}
        if reply_to:
            message["reply_to_message"] = self.as_json(reply_to)
        if text.startswith("/"):
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": len(text.split()[0])}]
        await self._bot.deliver(message=message)

    async def attach(self, kind, content=b"", *, caption=None, user=None, topic=None, **details):
        """Send a photo, a document, a sticker or a voice note. `details` overrule what Telegram says of the file."""
        message = self.as_json(Message(next(self._bot.ids), None, topic=topic)) | {"from": self._user(user)}
        del message["text"]
        file_id = f"file{message['message_id']}"
        self._bot.files[file_id] = content
        file = {"file_id": file_id, "file_unique_id": file_id, "file_size": len(content)} | FILES[kind] | details
        message[kind] = [file] if kind == "photo" else file
        await self._bot.deliver(message=message | ({"caption": caption} if caption else {}))

    @property
    def files_asked_for(self):
        return self._bot.files_asked_for

    async def post(self, text):
        """Write as the channel that this chat is."""
        post = self.as_json(Message(next(self._bot.ids), text)) | {"chat": {"id": self.id, "type": "channel"}}
        del post["from"]
        await self._bot.deliver(channel_post=post)

    def as_json(self, message):
        topic = {"message_thread_id": message.topic, "is_topic_message": True} if message.topic else {}
        return topic | {
            "message_id": message.id,
            "date": int(time.time()),
            "chat": {"id": self.id, "type": "private" if self.id > 0 else "group"},
            "from": self._bot.user,
            "text": message.text,
        }

    def _user(self, user_id):
        return {"id": user_id or abs(self.id), "is_bot": False, "first_name": "Resident"}


class BotAccount:
    """Telegram's side of one bot."""

    def __init__(self, token, settle):
        bot_id = int(token.partition(":")[0])
        self.user = {"id": bot_id, "is_bot": True, "first_name": "Home", "username": f"home{bot_id}_bot"}
        self.ids = count(1)
        self.open_queries = set()
        self.files = {}
        self.files_asked_for = []
        self.refuses = set()
        """The methods that fail."""
        self._chats = {}
        self._updates = []
        self._changed = asyncio.Condition()
        self._polling = False
        self._settle = settle

    def chat(self, chat_id):
        return self._chats.setdefault(int(chat_id), Chat(self, int(chat_id)))

    async def deliver(self, **update):
        """Hand over an update, and return once the bot has come back for the next."""
        assert self._polling, "The bot is not polling"
        update["update_id"] = next(self.ids)
        async with self._changed:
            self._updates.append(update)
            self._changed.notify_all()
            await self._changed.wait_for(lambda: update not in self._updates)
        if self._settle:
            await self._settle()

    async def call(self, method, form):
        if method in self.refuses:
            raise ApiError("Bad Gateway", 502)
        match method:
            case "getMe":
                return self.user
            case "getChat":
                return self._describe(int(form["chat_id"]))
            case "getUpdates":
                return await self._poll(form)
            case "sendMessage":
                return self._send(form)
            case "editMessageText":
                return self._edit(form)
            case "deleteWebhook":  # The library's first step when it starts to poll.
                self._polling = True
            case "answerCallbackQuery":
                if form["callback_query_id"] not in self.open_queries:
                    raise ApiError("Bad Request: query is too old and response timeout expired or query ID is invalid")
                self.open_queries.remove(form["callback_query_id"])
            case "sendChatAction":
                chat = self.chat(form["chat_id"])
                assert form["action"] == "typing"
                chat.typing.append(_topic(chat, form))
            case "getFile":
                self.files_asked_for.append(file_id := form["file_id"])
                return {"file_id": file_id, "file_unique_id": file_id, "file_path": file_id}
            case _:
                raise ApiError("Not Found", 404)
        return True

    def _describe(self, chat_id):
        gifts = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")
        return {
            "id": chat_id,
            "type": "private" if chat_id > 0 else "group",
            "first_name": f"Chat {chat_id}",
            "accent_color_id": 0,
            "max_reaction_count": 1,
            "accepted_gift_types": dict.fromkeys(gifts, False),
        }

    async def _poll(self, form):
        self._polling = float(form.get("timeout", 0)) > 0  # The library signs off with a short poll.
        async with self._changed:
            self._updates = [update for update in self._updates if update["update_id"] >= int(form.get("offset", 0))]
            self._changed.notify_all()
            await self._changed.wait_for(lambda: self._updates or not self._polling)
            return list(self._updates)

    def _send(self, form):
        chat = self.chat(form["chat_id"])
        message = Message(next(self.ids), _text(form), _buttons(form), form.get("disable_notification") == "true")
        message.topic = _topic(chat, form)
        chat.messages.append(message)
        return chat.as_json(message)

    def _edit(self, form):
        chat, text, buttons = self.chat(form["chat_id"]), _text(form), _buttons(form)
        message = next((m for m in chat.messages if m.id == int(form["message_id"])), None)
        if message is None:
            raise ApiError("Bad Request: message to edit not found")
        if (text, buttons) == (message.text, message.buttons):
            raise ApiError(
                "Bad Request: message is not modified: specified new message content and reply markup are exactly "
                "the same as a current content and reply markup of the message"
            )
        message.edits.append(message.text)
        message.text, message.buttons = text, buttons
        return chat.as_json(message)


def _topic(chat, form):
    topic = int(form["message_thread_id"]) if "message_thread_id" in form else None
    if topic not in (None, *chat.topics):
        raise ApiError("Bad Request: message thread not found")
    return topic


def _text(form):
    text = form.get("text", "")
    if mode := form.get("parse_mode", "").lower():
        if mode not in MARKUP:
            raise ApiError("Bad Request: unsupported parse_mode")
        well_formed, reserved = MARKUP[mode]
        if re.search(reserved, re.sub(well_formed, "", text)):
            raise ApiError("Bad Request: can't parse entities")
        text = re.sub(well_formed, lambda match: match[match.lastindex], text)
        text = html.unescape(text) if mode == "html" else text
    if not (text := text.strip()):
        raise ApiError("Bad Request: message text is empty")
    if len(text.encode("utf-16-le")) > 2 * 4096:
        raise ApiError("Bad Request: message is too long")
    return text


def _buttons(form):
    rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", ())
    buttons = {key["text"]: key["callback_data"] for row in rows for key in row}
    if not all(0 < len(data.encode()) <= 64 for data in buttons.values()):
        raise ApiError("Bad Request: BUTTON_DATA_INVALID")
    return buttons


class TelegramServer:
    """Serves any token of the form `digits:secret`. `settle` is awaited after each thing that a resident does."""

    def __init__(self, settle=None):
        self.url = None
        self.hanging = asyncio.Event()
        self._settle = settle
        self._bots = {}
        self._failure = None
        self._limit = None
        self._taken = []
        self.requests = 0
        self._responsive = asyncio.Event()
        self._responsive.set()
        self._takes_effect = False

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/bot{token}/{method}", self._handle)
        app.router.add_get("/file/bot{token}/{path}", self._download)
        # No keep-alive: a jump of the clock would run its timer out and close a connection under a new request.
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, keepalive_timeout=0)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exc_info):
        self.recover()
        await self._runner.cleanup()

    def chat(self, chat_id=CHAT, token=TOKEN):
        return self._bot(token).chat(chat_id)

    def fail(self, description="Bad Gateway", code=502):
        """Refuse all that a bot sends, edits or answers, until `recover`. Set-up and polling go on."""
        self._failure = (description, code)

    def refuse(self, method, token=TOKEN):
        """Fail one method of the API from now on."""
        self._bot(token).refuses.add(method)

    def limit(self, messages, seconds):
        """Take so many messages in so many seconds, and answer the rest with a 429."""
        self._limit = messages, seconds

    def hang(self):
        """Leave the same requests unanswered and without effect. `hanging` is set once one has arrived."""
        self._takes_effect = False
        self._responsive.clear()

    def slow(self):
        """Carry the same requests out at once, but answer only at `recover`. `hanging` is set as by `hang`."""
        self._takes_effect = True
        self._responsive.clear()

    def recover(self):
        self._failure = None
        self._responsive.set()
        self.hanging.clear()

    def _bot(self, token):
        return self._bots.setdefault(token, BotAccount(token, self._settle))

    async def _handle(self, request):
        method, form = request.match_info["method"], await request.post()
        try:
            if is_outgoing := method.startswith(("send", "edit", "answer")):
                await self._misbehave()
            result = await self._bot(request.match_info["token"]).call(method, form)
            if is_outgoing and not self._responsive.is_set():
                self.hanging.set()
                await self._responsive.wait()
            response = web.json_response({"ok": True, "result": result})
        except ApiError as err:
            response = web.json_response(
                {"ok": False, "error_code": err.code, "description": str(err), "parameters": err.parameters},
                status=err.code,
            )
        response.force_close()
        return response

    async def _download(self, request):
        response = web.Response(body=self._bot(request.match_info["token"]).files[request.match_info["path"]])
        response.force_close()
        return response

    async def _misbehave(self):
        self.requests += 1
        if self._limit:
            (most, seconds), now = self._limit, time.time()
            self._taken = [at for at in self._taken if at > now - seconds]
            if len(self._taken) >= most:
                pause = math.ceil(self._taken[0] + seconds - now)
                raise ApiError(f"Too Many Requests: retry after {pause}", 429, retry_after=pause)
            self._taken.append(now)
        if not (self._responsive.is_set() or self._takes_effect):
            self.hanging.set()
            await self._responsive.wait()
            raise ApiError("Gateway Timeout", 504)
        if self._failure:
            raise ApiError(*self._failure)


class UntimedRequest(HTTPXRequest):
    """Without the library's timeouts, which every jump of the clock would trip, breaking off the long poll."""

    async def do_request(self, url, method, request_data=None, **timeouts):
        # In a task of its own: anyio cancels the task that connects for a moment, and `async_block_till_done` does not
        # wait for one that is being cancelled.
        return await asyncio.create_task(super().do_request(url, method, request_data, **dict.fromkeys(timeouts)))


def bot_entry(hass, server, chats=(CHAT,), token=TOKEN, platform="polling", entry_id=None):
    """Add a telegram_bot entry that is not loaded yet. It parses Markdown, as a new bot does."""
    entry = MockConfigEntry(
        domain="telegram_bot",
        entry_id=entry_id,
        title=f"Bot {token.partition(':')[0]}",
        unique_id=token,
        minor_version=3 if HA_VERSION >= (2026, 10) else 1,
        data={"platform": platform, "api_key": token, "api_endpoint": server.url},
        options={"parse_mode": "markdown"},
        subentries_data=[
            {
                "subentry_type": "allowed_chat_ids",
                "title": f"Chat {chat}",
                "unique_id": str(chat),
                "data": {"chat_id": chat},
            }
            for chat in chats
        ],
    )
    entry.add_to_hass(hass)
    return entry


async def add_bot(hass, server, chats=(CHAT,), token=TOKEN, platform="polling", entry_id=None):
    """Set up Home Assistant's real telegram_bot, and return its config entry."""
    entry = bot_entry(hass, server, chats, token, platform, entry_id)
    assert await hass.config_entries.async_setup(entry.entry_id)
    await hass.async_block_till_done()
    return entry


@pytest.fixture
async def telegram(hass, socket_enabled):
    """A running server, which every bot of this test talks to."""
    async with TelegramServer(hass.async_block_till_done) as server:

        def local_bot(token, **_):
            request = UntimedRequest(connection_pool_size=16)
            urls = {"base_url": f"{server.url}/bot", "base_file_url": f"{server.url}/file/bot"}
            return Bot(token, **urls, request=request, get_updates_request=request)

        with patch("homeassistant.components.telegram_bot.bot.Bot", local_bot):
            yield server
            server.recover()
            for entry in hass.config_entries.async_loaded_entries("telegram_bot"):
                await hass.config_entries.async_unload(entry.entry_id)
