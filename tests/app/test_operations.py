"""Every operation checks its actor by itself, whichever way in calls it."""

import pytest

from custom_components.permear.app.operations.rules import RuleChange
from custom_components.permear.app.operations.transfer_format import Contents
from custom_components.permear.core.detectors.asked.submitted import Submission
from custom_components.permear.core.engine.cycles.schedule import Cycle
from custom_components.permear.core.refusal import NotAllowedError
from custom_components.permear.core.rules.rule import Rule, RuleKind
from custom_components.permear.ha.actors import Actor, Rights

LAMP, RAIN = "light.lamp", "binary_sensor.rain"
LESS = Rule(kind=RuleKind.LESS, subject=LAMP, created=0)
RESIDENT, ADMIN = Rights.RESIDENT, Rights.ADMIN


async def submit(app, actor):
    app.attention.submit(actor, Submission("The post has come"))


async def preview(app, actor):
    app.previews.start(actor, app.view.words, 10).cancel()


@pytest.mark.parametrize(
    ("needs", "operation"),
    [
        (RESIDENT, lambda app, actor: app.rules.add(actor, [LESS])),
        (RESIDENT, lambda app, actor: app.rules.remove(actor, [LESS])),
        (RESIDENT, lambda app, actor: app.rules.undo(actor, RuleChange())),
        (RESIDENT, lambda app, actor: app.keeping.remember(actor, "The key is in the shed", private=False)),
        (RESIDENT, lambda app, actor: app.erasing.forget(actor, [])),
        (RESIDENT, submit),
        (ADMIN, lambda app, actor: app.rules.set_not_hazards(actor, [RAIN])),
        (ADMIN, lambda app, actor: app.attention.erase_entity(actor, LAMP)),
        (ADMIN, lambda app, actor: app.transfer.export(actor)),
        (ADMIN, lambda app, actor: app.transfer.take_in(actor, Contents([], [], {}))),
        (ADMIN, lambda app, actor: app.cycles.run(actor, Cycle.SLEEP)),
        (ADMIN, preview),
    ],
)
async def test_it_takes_the_rights_that_it_should_and_no_more(home, needs, operation):
    await home.add(LAMP, "off")
    await home.add(RAIN, "off", "moisture")
    await home.call("add_rule", kind="less", entity_id=LAMP)
    app = home.coordinator.app
    with pytest.raises(NotAllowedError) as refused:
        await operation(app, Actor("thread", "en", Rights(needs - 1)))
    assert app.view.words.refusal(refused.value)
    await operation(app, Actor("thread", "en", needs))


async def test_a_change_is_made_at_the_present_and_is_on_disk_and_shown_when_it_returns(home):
    await home.add(LAMP, "off")
    home.freezer.tick(100)
    await home.coordinator.app.rules.add(Actor("thread", "en", RESIDENT), [LESS])
    assert home.hass.states.get("sensor.permear_memory").attributes["rules"] == 1
    [stored] = (await home.coordinator.storage.records.load()).rules.values()
    assert stored.created == home.now.timestamp()
