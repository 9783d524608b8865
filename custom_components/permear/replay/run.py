"""A whole replay: an install that learns from the first days, and then lives through the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..core.clock import DAY
from ..core.engine.settings import Settings
from ..language.writing.words import Words
from .player import Home, Player, Row, Said

_ROWS_A_STEP = 20_000


@dataclass(frozen=True, slots=True)
class Account:
    """What would have happened from `start`, the moment of the install, to `end`."""

    start: float
    end: float
    changes: int
    said: list[Said]
    doubted: list[str]


def replay(
    rows: Sequence[Row],
    home: Home,
    settings: Settings,
    words: Words,
    learn_days: float,
    progress: Callable[[float], None],
) -> Account:
    """Run over rows that are in order of time. `progress` is told the share that is done."""
    start = min(rows[0][0] + learn_days * DAY, rows[-1][0])
    learned = sum(row[0] < start for row in rows)

    def feed(player: Player, first: int, last: int) -> None:
        for position in range(first, last, _ROWS_A_STEP):
            player.feed(rows[position : min(position + _ROWS_A_STEP, last)])
            progress(min(position + _ROWS_A_STEP, last) / len(rows))

    learner = Player(home, settings, rows[0][0])
    feed(learner, 0, learned)
    learner.run_to(start)
    player = learner.install(words)
    feed(player, learned, len(rows))
    doubted = list(player.engine.state.overall.doubted)
    return Account(start, rows[-1][0], len(rows) - learned, player.said, doubted)
