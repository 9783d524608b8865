"""Who is told, and the test message and the test alarm, which show whether they would hear it."""

from typing import Any

from ...const import DOMAIN
from ...core.engine.message import Message
from ...core.kinds import Kind
from ...core.problems.household import Recipient
from ...core.roles.shape import Urgency
from ...delivery.outcome import Outcome, describe_failure, name_of
from ...delivery.trying_out import send_test_message
from ...language.writing.words import Words
from .command import PAGE, Request, command, page


def _show(request: Request, recipient: Recipient) -> dict[str, Any]:
    hass, words, quiet = request.hass, request.words, recipient.quiet
    targets = [each.target for each in request.coordinator.household.addresses if recipient.id in each.recipients]
    has_quiet_hours = quiet.start != quiet.end and not recipient.is_contact
    return {
        "name": recipient.name or words.say("panel.recipients.household"),
        "targets": [name_of(hass, words, target) for target in targets],
        "failures": [
            {"target": name_of(hass, words, target), "at": error.at, "reason": describe_failure(hass, words, error)}
            for target in targets
            if (error := target.last_error)
        ],
        "quiet": {"start": f"{quiet.start:%H:%M}", "end": f"{quiet.end:%H:%M}"} if has_quiet_hours else None,
        "is_contact": recipient.is_contact,
        "least": None if recipient.least is Urgency.LOW else recipient.least,
    }


def _show_outcome(request: Request, words: Words, outcome: Outcome, owner: Recipient | None) -> dict[str, Any]:
    return {
        "target": name_of(request.hass, words, outcome.target),
        "owner": owner and owner.name,
        "progress": outcome.progress,
        "reason": outcome.error and describe_failure(request.hass, words, outcome.error),
    }


def _last_alarm(request: Request) -> Message | None:
    """Return the latest test alarm, for as long as one that nobody answers goes on."""
    view = request.app.view
    since = view.now - (Kind.TEST.description.stays_open_for or 0)
    recent = (message for message in view.state.messages.values() if message.at > since)
    tests = (message for message in recent if any(finding.kind is Kind.TEST for finding in message.findings))
    return max(tests, key=lambda message: message.id, default=None)


def _show_alarm(request: Request, alarm: Message) -> dict[str, Any]:
    household = request.coordinator.household
    targets = [address.target for address in household.addresses if address.call_of(alarm)]
    return {
        "at": alarm.at,
        "outcomes": [
            _show_outcome(request, request.words, Outcome.of(target, alarm), household.owner_of(target))
            for target in targets
        ],
    }


@command("recipients")
async def _recipients(request: Request) -> object:
    """Return the recipients, after them the persons who have no target, and whom a recent test alarm has reached."""
    recipients, alarm = request.coordinator.household.recipients, _last_alarm(request)
    reached = {recipient.id for recipient in recipients}
    rows = [_show(request, recipient) for recipient in recipients] + [
        {"name": person.name, "targets": [], "failures": [], "quiet": None, "is_contact": False, "least": None}
        for person in request.hass.states.async_all("person")
        if person.entity_id not in reached
    ]
    return page(rows[:PAGE], len(rows)) | {"alarm": alarm and _show_alarm(request, alarm)}


@command("test_alarm")
async def _test_alarm(request: Request) -> None:
    await request.app.problems.sound_test_alarm(request.actor)


@command("test_message", subscribes=True)
async def _test_message(request: Request) -> None:
    """Subscribe to one test message: events with the `outcomes` of all targets, until none is being sent."""
    household, words = request.coordinator.household, request.words

    def report(outcomes: list[Outcome]) -> None:
        shown = [_show_outcome(request, words, each, household.owner_of(each.target)) for each in outcomes]
        request.connection.send_event(request.data["id"], {"outcomes": shown})

    # It is not the entry's, so that after a reload the page still hears how each send ended.
    work = send_test_message(request.app.view.words, household.residents_targets, report)
    task = request.hass.async_create_background_task(work, f"{DOMAIN} test message", eager_start=False)

    def stop_reporting() -> None:
        task.cancel()

    request.hold(stop_reporting)
