"""What a target gets next: the gravest first, then the oldest."""

from collections.abc import Callable, Iterable

from ..core.clock import MINUTE
from ..core.engine.message import Message

# Messages that have waited this long go out together.
LATE = 15 * MINUTE
# Telegram takes about twenty messages a minute. More hazards than this go several at once, to leave room for worse.
FLOOD = 10
_HAZARDS_AT_ONCE = 25
_URGENT = 2


def next_batch(waiting: Iterable[Message], waited: Callable[[Message], float], *, may_merge: bool) -> list[Message]:
    """Return the messages that make the next notification. `waited` gives the seconds since each was due."""
    queue = sorted(waiting, key=lambda message: (-_gravity(message, waited), not message.is_vital, message.id))
    if not queue or not may_merge:
        return queue[:1]
    first = queue[0]
    if _is_late(first, waited):
        return [message for message in queue if _is_late(message, waited)]
    peers = [message for message in queue if message.is_vital and message.gravity == first.gravity]
    return peers[:_HAZARDS_AT_ONCE] if len(peers) > FLOOD else [first]


def _gravity(message: Message, waited: Callable[[Message], float]) -> int:
    """Put an alarm that ended long ago behind every hazard that goes on."""
    return min(message.gravity, _URGENT) if _is_late(message, waited) else message.gravity


def _is_late(message: Message, waited: Callable[[Message], float]) -> bool:
    return waited(message) > LATE and (message.is_over or not message.is_vital)
