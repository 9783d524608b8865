"""Who is told, and the test alarm that shows whether they would hear it."""

from typing import Any

from ...core.problems.household import Recipient
from ...core.roles.shape import Urgency
from ...delivery.persistent import PersistentTarget
from ...delivery.target import Target
from ...delivery.telegram import TelegramTarget
from ...ha.notifiers import phone_named
from .command import PAGE, Request, command, page


def _name_of(request: Request, target: Target) -> str:
    if isinstance(target, TelegramTarget):
        return request.words.say("panel.recipients.telegram", chat=target.chat_id)
    if isinstance(target, PersistentTarget):
        return request.words.say("panel.recipients.persistent")
    phone = phone_named(request.hass, target.id)
    entity = request.hass.states.get(target.id)
    return str(phone.entry.data["device_name"]) if phone else entity.name if entity else target.id


def _show(request: Request, recipient: Recipient) -> dict[str, Any]:
    addresses, quiet = request.coordinator.household.addresses, recipient.quiet
    has_quiet_hours = quiet.start != quiet.end and not recipient.is_contact
    return {
        "name": recipient.name or request.words.say("panel.recipients.household"),
        "targets": [_name_of(request, each.target) for each in addresses if recipient.id in each.recipients],
        "quiet": {"start": f"{quiet.start:%H:%M}", "end": f"{quiet.end:%H:%M}"} if has_quiet_hours else None,
        "is_contact": recipient.is_contact,
        "least": None if recipient.least is Urgency.LOW else recipient.least,
    }


@command("recipients")
async def _recipients(request: Request) -> object:
    """Return the recipients, and after them the persons who have no target."""
    recipients = request.coordinator.household.recipients
    reached = {recipient.id for recipient in recipients}
    rows = [_show(request, recipient) for recipient in recipients] + [
        {"name": person.name, "targets": [], "quiet": None, "is_contact": False, "least": None}
        for person in request.hass.states.async_all("person")
        if person.entity_id not in reached
    ]
    return page(rows[:PAGE], len(rows))


@command("test_alarm")
async def _test_alarm(request: Request) -> None:
    await request.app.problems.sound_test_alarm(request.actor)
