"""Things, their roles and what would be told of each. The page changes them with the commands for rules."""

from collections.abc import Iterator
from typing import Any

from ...app.operations.things import Account, Basis, Thing
from ...core.roles.form import Form, roles_for, shapes_for
from ...core.roles.role import Role
from ...core.roles.shape import Shape
from ...core.rules.fields import unit_of
from ...core.rules.rule import RuleKind
from ...core.watching.track import Track
from ...language.reading.search import Row
from .command import LISTING, Request, command

# The next ones come up as these are answered, so that they never push the list off the page.
_ASKED_AT_ONCE = 3


def _role_names(request: Request) -> dict[Role | None, str]:
    words = request.words
    return {role: words.say(f"things.a.{role}") for role in Role}


def _entity(track: Track, names: dict[Role | None, str]) -> dict[str, Any]:
    entity = track.entity
    return {
        "entity_id": entity.entity_id,
        "name": entity.name,
        "role": track.role,
        "role_name": names.get(track.role),
        "roles": [(role, names[role]) for role in roles_for(entity, track.form)],
        "takes_labels": track.form is Form.DOOR,
    }


def _limit(track: Track, account: Account, shape: Shape) -> dict[str, Any]:
    """Give a limit in the unit that its rule takes. One that is set is given even while a mute hides its sentence."""
    rule = next((rule for rule in account.rules if rule.shape is shape), None)
    limits = (each.expected.limit for each in account.promises if each.expected and each.expected.shape is shape)
    limit = rule.limit if rule else next(limits, None)
    return {
        "expectation": shape,
        "value": None if limit is None else limit / unit_of(shape),
        "is_a_length": shape.is_a_length,
        "unit": shape.unit(track.entity.unit),
        "rule_id": rule and rule.id,
    }


def _label(track: Track) -> str:
    return "permear_guarded" if track.entity.guarded else "permear_unguarded"


def _part(request: Request, track: Track, names: dict[Role | None, str]) -> dict[str, Any]:
    account = request.app.things.account(request.words, track)
    return _entity(track, names) | {
        "basis": account.basis,
        "label": _label(track) if account.basis is Basis.LABEL else None,
        "role_rule_id": next((rule.id for rule in account.rules if rule.kind is RuleKind.ROLE), None),
        "promises": [
            {"text": each.text, "is_learning": each.is_learning, "expectation": each.expected and each.expected.shape}
            for each in account.promises
        ],
        "being_timed": account.being_timed,
        "limits": [_limit(track, account, shape) for shape in shapes_for(track.entity, track.form)],
        "finished_rule_ids": None if account.finished is None else [rule.id for rule in account.finished],
    }


def _texts(request: Request, track: Track, names: dict[Role | None, str]) -> Iterator[str | None]:
    """Yield all that the page says of a part."""
    words, account = request.words, request.app.things.account(request.words, track)
    yield from (track.entity.name, track.entity.entity_id, names.get(track.role), *account.being_timed)
    yield from [promise.text for promise in account.promises] or [words.say("panel.things.nothing")]
    if account.basis:
        yield words.say(f"panel.things.basis.{account.basis}", label=_label(track))
    if any(rule.kind is RuleKind.LIMIT for rule in account.rules):
        yield words.say("panel.things.your_limit")
    if account.finished is not None:
        yield words.say("panel.things.finished")


@command("things/list", LISTING)
async def _list(request: Request) -> object:
    things, names = await request.app.things.gravest_first(), _role_names(request)

    def row_of(thing: Thing) -> Row:
        return Row((thing.name, thing.area, *(text for part in thing.parts for text in _texts(request, part, names))))

    def show(thing: Thing) -> object:
        return {"name": thing.name, "area": thing.area, "parts": [_part(request, part, names) for part in thing.parts]}

    return request.page_of(await request.found(things, row_of), show)


@command("things/questions")
async def _questions(request: Request) -> object:
    """Return what the page asks: the roles that are in doubt, and whether finished and care are wanted."""
    app, names = request.app, _role_names(request)
    asked, care = app.things.questions(await app.things.gravest_first()), app.view.rules.find(RuleKind.CARE)
    washers = asked.finished[:_ASKED_AT_ONCE]
    return {
        "roles": [_entity(part, names) | {"area": thing.area} for thing, part in asked.roles[:_ASKED_AT_ONCE]],
        "more_roles": len(asked.roles[_ASKED_AT_ONCE:]),
        "finished": [{"name": thing.name, "entity_id": part.entity.entity_id} for thing, part in washers],
        "care": {"rule_id": care and care.id, "is_offered": asked.is_care_offered},
    }
