"""What the outbox asks of a place that messages go to."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from homeassistant.core import Event

from ..core.roles.shape import Urgency
from ..ha.calls import DeliveryError


@dataclass(frozen=True, slots=True)
class Button:
    """`data` comes back when it is pressed: ASCII, and at most 40 characters."""

    label: str
    data: str


@dataclass(frozen=True, slots=True)
class Notification:
    """A message as a resident sees it. `text` is plain text, and `tag` is the same for all its versions."""

    tag: str
    text: str
    buttons: tuple[Button, ...] = ()
    urgency: Urgency = Urgency.NORMAL
    over: bool = False
    is_silent: bool = False
    """It arrives without a sound, as in quiet hours."""
    entity_id: str | None = None
    """What a tap on it opens."""
    round: int = 0
    """How often it has notified before. Two sends with the same tag and round are tries at the same thing."""
    is_news: bool = False
    """This revision matters enough that a target which cannot edit sends it as a new message."""


type PressHandler = Callable[["Target", str, Event], Awaitable[None]]
"""Takes the button's data, and the event, which says who pressed it."""


class Target(ABC):
    """A chat, a phone or Home Assistant's persistent notifications."""

    id: str
    """Stable across restarts: the outbox stores it."""
    is_local = False
    """It takes any number of notifications at once."""
    last_error: DeliveryError | None = None
    """Why the outbox's last try failed, until something gets through."""

    @abstractmethod
    async def send(self, notification: Notification) -> str:
        """Notify, and return the receipt that `revise` needs. Raises DeliveryError, and never hangs.

        Give a send that failed the same tag and round again, and what arrived all the same is not repeated.
        """

    @abstractmethod
    async def revise(self, receipt: str, notification: Notification) -> None:
        """Change or clear what was sent, without notifying again. Raises DeliveryError.

        A target that cannot edit sends a revision that `is_news` as a new message, and drops any other.
        """

    def listen(self, on_press: PressHandler) -> Callable[[], None]:
        """Report this target's button presses until the returned function is called."""
        return lambda: None
