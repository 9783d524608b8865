"""Four months of one home, through the engine that runs live."""

from datetime import UTC, datetime

from custom_components.permear.core.clock import DAY, HOUR
from custom_components.permear.core.engine.settings import Settings
from custom_components.permear.core.entity import Entity
from custom_components.permear.core.judging.tiers import Tier
from custom_components.permear.language.writing.words import Words
from custom_components.permear.replay.player import Home, Player

START = datetime(2026, 2, 2, tzinfo=UTC).timestamp()
FRIDGE, DRYER, SAUNA, SHED, LOFT = NAMES = (
    "binary_sensor.fridge",
    "switch.dryer",
    "switch.sauna",
    "binary_sensor.shed",
    "binary_sensor.loft",
)
ENTITIES = {name: Entity(name, name.partition(".")[2], "opening" if "binary" in name else None) for name in NAMES}
USED_ON = {
    FRIDGE: range(120),
    DRYER: range(0, 120, 2),
    SAUNA: (0, 1, 3, 80, 82, 84),
    SHED: (6,),
    LOFT: (30,),
}


def test_a_home_is_curious_then_selective_relaxes_in_silence_and_forgets_what_stops():
    player = Player(Home(ENTITIES), Settings(), START)
    player.feed((START, name, "off") for name in NAMES)
    player = player.install(Words.load("en", UTC))
    engine, thresholds, tiers = player.engine, [], {name: [] for name in NAMES}
    for day in range(120):
        at = START + day * DAY + (9 + day % 7) * HOUR
        used = [name for name in NAMES if day in USED_ON[name]]
        player.feed([*((at + 60, name, "on") for name in used), *((at + 180, name, "off") for name in used)])
        player.run_to(START + (day + 1) * DAY + 4 * HOUR)
        thresholds.append(round(engine.judge.threshold, 1))
        for name in NAMES:
            memory = engine.state.memories.get(f"change:{name}")
            tiers[name].append(memory and memory.tier)

    # The shed is as new on day 6 as the loft is on day 30, but by then silence has worn the habit off.
    assert [(int((said.at - START) // DAY), said.entities) for said in player.said] == [
        (0, [FRIDGE, DRYER, SAUNA]),
        (30, [LOFT]),
        (80, [SAUNA]),
    ]
    assert [thresholds[day] for day in (0, 5, 13, 22, 29, 30)] == [2, 4, 3, 2, 2, 4]

    def moves(name):
        return [(day, tier) for day, tier in enumerate(tiers[name]) if tier != (tiers[name][day - 1] if day else None)]

    assert moves(FRIDGE) == [(0, Tier.EPHEMERAL), (2, Tier.ACTIVE), (9, Tier.STABLE)]
    assert moves(SAUNA) == [
        (0, Tier.EPHEMERAL),
        (3, Tier.ACTIVE),
        (33, Tier.EPHEMERAL),
        (40, Tier.FADED),
        (80, Tier.EPHEMERAL),
        (84, Tier.ACTIVE),
        (114, Tier.EPHEMERAL),
    ]
    assert moves(SHED) == [(6, Tier.EPHEMERAL), (13, Tier.FADED), (103, None)]
