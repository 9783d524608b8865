"""What has become of a message at one target, and how that is put to an admin."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

from homeassistant.core import HomeAssistant

from ..core.engine.message import Message
from ..ha.calls import DeliveryError, Failure
from ..ha.notifiers import phone_named
from ..ha.redaction import quotable
from ..language.writing.words import Words
from .persistent import PersistentTarget
from .remote import UNCONFIRMED
from .target import Target
from .telegram import TelegramTarget


class Progress(StrEnum):
    """A message is delivered once its notifier has taken it."""

    SENDING = auto()
    DELIVERED = auto()
    FAILED = auto()
    NO_ANSWER = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    """It has an `error` unless it is on its way or delivered."""

    target: Target
    progress: Progress = Progress.SENDING
    error: DeliveryError | None = None

    @classmethod
    def failed(cls, target: Target, error: DeliveryError) -> Self:
        return cls(target, Progress.NO_ANSWER if error.failure is Failure.NO_ANSWER else Progress.FAILED, error)

    @classmethod
    def of(cls, target: Target, message: Message) -> Self:
        """Tell how the outbox is doing with a message."""
        if receipt := message.receipts.get(target.id):
            if UNCONFIRMED in (receipt.handle or ""):
                return cls.failed(target, DeliveryError(target.id, Failure.NO_ANSWER))
            return cls(target, Progress.DELIVERED)
        error = target.last_error
        # A target that has asked for a pause is not tried meanwhile.
        if error and error.at + (error.retry_after or 0) >= message.at:
            return cls.failed(target, error)
        return cls(target) if message.in_outbox else cls.failed(target, DeliveryError(target.id, Failure.CUT_OFF))


def name_of(hass: HomeAssistant, words: Words, target: Target) -> str:
    """Name a target as its user knows it."""
    if isinstance(target, TelegramTarget):
        return words.say("panel.recipients.telegram", chat=target.chat_id)
    if isinstance(target, PersistentTarget):
        return words.say("panel.recipients.persistent")
    name = target.id.partition("#")[0]
    phone, entity = phone_named(hass, name), hass.states.get(name)
    return str(phone.entry.data["device_name"]) if phone else entity.name if entity else name


def describe_failure(hass: HomeAssistant, words: Words, error: DeliveryError) -> str:
    """Say what happened, and what the notifier said of it. That may quote the message, so it is for admins only."""
    reason, quote = words.say(f"failure.{error.failure.name.lower()}"), quotable(hass, error.complaint)
    return words.say("failure.quoted", reason=reason, quote=quote) if quote else reason
