"""A notification as the companion apps take it: how it sounds, what a tap opens, and how much of it fits."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from typing import Any

from homeassistant.helpers.json import json_bytes

from ..const import DOMAIN, TITLE
from ..core.roles.shape import Urgency
from ..ha.notifiers import Phone, entity_link
from .target import Notification

# The relay takes 4096 bytes, and wraps the push in a few keys of its own for Apple or Google.
_MOST_BYTES = 3900
# More than the token and the registration of any phone take.
_UNKNOWN_ENVELOPE = 600
# Buttons give way before the text gets less than this.
_LEAST_FOR_TEXT = 500
_ANDROID_BUTTONS = 3
_ELLIPSIS = "…"
# The apps obey such a message and do not show it.
_COMMAND = re.compile(r"TTS|[a-z]+(_[a-z]+)+")
_ZERO_WIDTH_SPACE = "\u200b"


def push_of(
    notification: Notification, phone: Phone | None, button_prefix: str, defaults: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the data for a notify action. For an unknown phone it has the keys of both systems."""
    system = phone.system if phone else None
    is_android, is_ios = system == "Android", system in ("iOS", "iPadOS", "macOS")
    data: dict[str, Any] = {"tag": _tag(notification)}
    if not is_ios:
        data |= _for_android(notification)
    if not is_android:
        data |= _for_ios(notification)
    buttons = notification.buttons[:_ANDROID_BUTTONS] if is_android else notification.buttons
    actions = [{"action": button_prefix + button.data, "title": button.label} for button in buttons]
    envelope = len(json_bytes(phone.envelope)) if phone else _UNKNOWN_ENVELOPE
    while True:
        payload = with_defaults({"message": "", "data": (data | {"actions": actions}) if actions else data}, defaults)
        room = _MOST_BYTES - envelope - len(json_bytes(payload))
        if room >= _LEAST_FOR_TEXT or not actions:
            break
        actions.pop()

    def escaped(text: str) -> str:
        # The Android app reads a message as HTML, and the iOS app as it is.
        return html.escape(text, quote=False) if is_android else text

    text = notification.text.encode(errors="replace").decode()  # JSON cannot hold half an emoji
    if _COMMAND.fullmatch(text):
        text += _ZERO_WIDTH_SPACE
    return payload | {"message": escaped(_shorten(text, room, lambda part: len(json_bytes(escaped(part)))))}


def clearing(notification: Notification) -> dict[str, Any]:
    """Return the data that takes a notification off a phone."""
    return {"message": "clear_notification", "data": {"tag": _tag(notification)}}


def with_defaults(data: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Fill in what `data` does not say, at any depth, as a notify group does."""
    merged = {**defaults, **data}
    for key in data.keys() & defaults.keys():
        if isinstance(data[key], Mapping) and isinstance(defaults[key], Mapping):
            merged[key] = with_defaults(data[key], defaults[key])
    return merged


def _tag(notification: Notification) -> str:
    return f"{DOMAIN}_{notification.tag}"


def _for_android(notification: Notification) -> dict[str, Any]:
    data: dict[str, Any] = {"clickAction": f"entityId:{notification.entity_id}"} if notification.entity_id else {}
    if notification.urgency.is_pressing:
        data |= {"priority": "high", "ttl": 0}
    elif notification.urgency is Urgency.NORMAL and not notification.is_silent:
        data["priority"] = "high"  # or a dozing phone hears of the doorbell some minutes later
    if notification.is_silent:
        # `alert_once` only holds while the notification is on screen. The quiet channel covers the rest.
        data |= {"alert_once": True, "channel": f"{TITLE} (silent)", "importance": "low"}
    elif notification.urgency is Urgency.CRITICAL:
        data["channel"] = "alarm_stream"
    return data


def _for_ios(notification: Notification) -> dict[str, Any]:
    data: dict[str, Any] = {"url": entity_link(notification.entity_id)} if notification.entity_id else {}
    if notification.is_silent:
        data["push"] = {"interruption-level": "passive", "sound": "none"}
    elif notification.urgency is Urgency.CRITICAL:
        data["push"] = {"interruption-level": "critical", "sound": {"name": "default", "critical": 1, "volume": 1.0}}
    elif notification.urgency is Urgency.URGENT:
        data["push"] = {"interruption-level": "time-sensitive"}
    return data


def _shorten(text: str, room: int, size: Callable[[str], int]) -> str:
    """Cut text to `room` bytes. Its last line says who has the problem, so that keeps up to a third of them."""
    if size(text) <= room:
        return text
    start, _, last = text.strip().rpartition("\n")
    if not start:
        return _cut(last, room, size)
    ending = "\n" + _cut(last, max(room // 3, room - size(start + "\n")), size)
    return _cut(start.rstrip(), room - size(ending), size) + ending


def _cut(text: str, room: int, size: Callable[[str], int]) -> str:
    """End text with an ellipsis, at the largest kind of break that keeps at least half of what would fit."""
    if size(text) <= room:
        return text
    lengths = range(1, min(len(text), _MOST_BYTES))
    head = text[: bisect_right(lengths, room, key=lambda length: size(text[:length] + _ELLIPSIS))]
    breaks = (head.rfind(mark, len(head) // 2) for mark in ("\n", ". ", " "))
    return head[: next((index for index in breaks if index >= 0), len(head))].rstrip() + _ELLIPSIS
