"""What appliances draw, and what their meters report of it. Times are in seconds. Standard library only."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from random import Random
from typing import NamedTuple

MINUTE = 60
AT_REST = "0.0"
_FRIDGE_CYCLE = 37 * MINUTE


class Draw(NamedTuple):
    """A span of steady use, in watts or in litres a minute."""

    start: float
    end: float
    rate: float


def fridge(seed: int, start: float, end: float) -> list[Draw]:
    """Return a compressor's runs, from one that ends before `start` to one that begins after `end`.

    It runs for about 12 minutes and rests for about 25. A seed gives the same runs wherever time is cut.
    """
    offset, runs = Random(seed).uniform(0, _FRIDGE_CYCLE), []
    for cycle in range(int((start - offset) // _FRIDGE_CYCLE) - 1, int((end - offset) // _FRIDGE_CYCLE) + 2):
        between = Random(f"{seed} {cycle}").uniform
        on = offset + cycle * _FRIDGE_CYCLE + between(0, 6) * MINUTE
        runs.append(Draw(on, on + between(10, 14) * MINUTE, between(67, 73)))
    return runs


def wash(random: Random, start: float) -> tuple[list[Draw], list[Draw]]:
    """Return the power and the water of a programme of about 80 minutes: heat, wash, soak, rinse twice and spin."""
    between = random.uniform
    power: list[Draw] = []
    water: list[Draw] = []

    def run(seconds: float, watts: float) -> None:
        at = power[-1].end if power else start
        power.append(Draw(at, at + seconds, watts))

    def fill() -> None:
        run(between(100, 130), 9)
        water.append(power[-1]._replace(rate=8))

    def tumble(turns: int) -> None:
        for _ in range(turns):
            run(between(35, 50), between(110, 190))
            run(between(12, 22), 4)

    fill()
    tumble(3)
    run(between(11, 19) * MINUTE, 2000)
    tumble(random.randint(20, 28))
    run(between(2, 4) * MINUTE, 4)
    for _ in range(2):
        run(between(80, 110), 260)
        fill()
        tumble(random.randint(6, 8))
    run(MINUTE, 35)
    run(between(7, 10) * MINUTE, 430)
    run(MINUTE, 4)
    return power, water


def plug_readings(draws: list[Draw], every: float, random: Random) -> Iterator[tuple[float, str]]:
    """Yield a metering plug's reports: at each step, and at intervals while power is drawn."""
    for draw, following in zip_longest(draws, draws[1:]):
        at = draw.start
        while at < draw.end:
            yield at, f"{draw.rate * random.uniform(0.97, 1.03):.1f}"
            at += every
        if following is None or following.start > draw.end:
            yield draw.end, AT_REST


def litres(draws: Iterable[Draw], until: float) -> float:
    """Return the water that has been drawn by a moment."""
    return sum((min(draw.end, until) - draw.start) * draw.rate / MINUTE for draw in draws if draw.start < until)


def meter_readings(draws: list[Draw], total: float, every: int) -> Iterator[tuple[float, str]]:
    """Yield a water meter's reports in whole litres, counting on from `total`. It is silent while nothing runs."""
    ticks = {tick for draw in draws for tick in range(int(draw.start // every) + 1, int(draw.end // every) + 2)}
    for tick in sorted(ticks):
        yield tick * every, str(int(total + litres(draws, tick * every)))
