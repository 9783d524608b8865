"""A watch on a limit tells as often on the thinned readings as on all of them."""

from datetime import UTC
from math import sin
from random import Random

import pytest

from custom_components.permear.core.engine.settings import Settings
from custom_components.permear.core.entity import Entity
from custom_components.permear.core.kinds import Kind
from custom_components.permear.core.rules.rule import Check, Rule, RuleKind, When
from custom_components.permear.language.writing.words import Words
from custom_components.permear.replay.player import Home, Player
from custom_components.permear.replay.thinning import thinned

START = 1_770_000_000
ROOM = Entity("sensor.room", "Room", "temperature", "°C")


def readings(seed):
    """Five days of a noisy daily swing, with glitches and gaps."""
    random = Random(seed)
    for step in range(5 * 288):
        value = 20 + 3 * sin(step / 46) + random.gauss(0, 0.15)
        [state] = random.choices([f"{value:.1f}", f"{value + 40:.1f}", "85", "unavailable"], [400, 1, 1, 1])
        yield START + step * 300, ROOM.entity_id, state


def told(rows, when):
    rule = Rule(kind=RuleKind.WATCH, subject=ROOM.entity_id, created=0, trigger=Check(above=22, below=17.5), when=when)
    player = Player(Home({ROOM.entity_id: ROOM}, rules=(rule,)), Settings(), START, Words.load("en", UTC))
    player.engine.adopt(None)
    player.feed(rows)
    player.run_to(START + 5 * 86400)
    return player.told[Kind.TAUGHT]


@pytest.mark.parametrize("when", [None, When(lasting=1800)])
@pytest.mark.parametrize("seed", range(4))
def test_a_watch_tells_the_same_on_far_fewer_rows(seed, when):
    rows = list(readings(seed))
    fewer = list(thinned(rows, {ROOM.entity_id: [17.5, 22]}))
    assert len(fewer) < len(rows) / 3
    assert told(fewer, when) == told(rows, when) >= 10
