"""A target with the recipients that it belongs to, and what a message therefore asks of it."""

from dataclasses import dataclass

from ..core.engine.message import Message
from ..core.problems.household import Call
from .target import Target


@dataclass(frozen=True, slots=True)
class Address:
    """A chat that two people share is one address, and is notified once."""

    target: Target
    recipients: frozenset[str]

    def call_of(self, message: Message) -> Call | None:
        """Return the latest call to any of its recipients. It has a sound, and a line, if any of them wants that."""
        calls = [call for recipient, call in message.calls.items() if recipient in self.recipients]
        if len(calls) == 1 and calls[0].at and not calls[0].left_out:
            return calls[0]
        latest = [call for call in calls if call.round == max(each.round for each in calls)]
        if not latest:
            return None
        left_out = frozenset.intersection(*(call.left_out for call in latest))
        if left_out and all(finding.key in left_out for finding in message.findings):
            return None
        return Call(
            min(call.at for call in latest) or message.at,
            latest[0].round,
            all(call.is_silent for call in latest),
            left_out,
        )

    def lacks(self, message: Message) -> bool:
        """Tell whether it has yet to be notified. A repeat that is still on its way ends when someone answers."""
        if not message.in_outbox or (call := self.call_of(message)) is None:
            return False
        receipt, handling = message.receipts.get(self.target.id), message.handling
        return receipt is None or (receipt.round < call.round and handling is not None and handling.is_unanswered)
