"""Show what Systems would propose, week by week, for a recorded history."""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from pathlib import Path

from custom_components.permear.core.engine.settings import Settings
from custom_components.permear.core.entity import Event
from custom_components.permear.core.sequences.events import Events
from custom_components.permear.core.sequences.habit_pairs import Candidate, Pair, Tallies, pairs, tally
from custom_components.permear.core.sequences.steps import Step
from custom_components.permear.replay.files import InputError, read_history
from custom_components.permear.replay.home_file import read_home
from custom_components.permear.replay.player import Home, Player, Row
from custom_components.permear.storage.tables.codec import Codec

_CLOSEST = 6


class _Recorder(Player):
    """Keeps every event that the engine buffers."""

    def __init__(self, home: Home, settings: Settings, start: float) -> None:
        super().__init__(home, settings, start)
        self.captured: list[Event] = []

    def _act(self) -> None:
        self.captured += self.engine.output.events
        super()._act()


def shuffled(rows: Sequence[Row], zone: tzinfo, seed: int) -> list[Row]:
    """Deal each entity's days anew. It keeps its times of day, and loses every tie to the others."""
    moments = [datetime.fromtimestamp(row[0], zone) for row in rows]
    dates, rng = sorted({moment.date() for moment in moments}), random.Random(seed)
    deals = {
        entity_id: dict(zip(dates, rng.sample(dates, len(dates)), strict=True))
        for entity_id in sorted({row[1] for row in rows})
    }
    return sorted(
        (datetime.combine(deals[entity_id][moment.date()], moment.timetz()).timestamp(), entity_id, state)
        for moment, (_, entity_id, state) in zip(moments, rows, strict=True)
    )


def _counts(pair: Pair) -> str:
    return f"{pair.id}  {pair.times} of {pair.out_of} times on {pair.days} days, {pair.delay:.0f} s later"


def main() -> None:
    """Print the pairs after each week, those that came closest, and what tallying cost."""
    parser = argparse.ArgumentParser(prog="scripts/bench systems", description=__doc__)
    parser.add_argument("history", type=Path, help="a CSV file as Home Assistant's History page downloads it")
    parser.add_argument("--home", type=Path, required=True, metavar="FILE", help="JSON that describes the entities")
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="shuffle each entity's days independently")
    args = parser.parse_args()
    try:
        about, rows = read_home(args.home), read_history(args.history).rows
    except InputError as error:
        parser.error(str(error))
    if args.shuffle is not None:
        rows = shuffled(rows, about.zone, args.shuffle)

    recorder = _Recorder(about.home, Settings(about.zone), rows[0][0])
    recorder.feed(rows)
    recorder.run_to(rows[-1][0])
    days: dict[date, list[Event]] = defaultdict(list)
    for event in recorder.captured:
        days[datetime.fromtimestamp(event.at, about.zone).date()].append(event)

    tallies, proposed, seconds = Tallies(), set(), 0.0
    peaks: dict[tuple[Step, Step], Candidate] = {}
    for number, day in enumerate(sorted(days), 1):
        start = time.process_time()
        tallies = tally(tallies, Events(days[day]), about.home.entities, about.zone)
        seconds += time.process_time() - start
        for each in tallies.candidates:
            if each.evidence > peaks.setdefault((each.trigger, each.action), each).evidence:
                peaks[each.trigger, each.action] = each
        if number % 7 == 0 or number == len(days):
            print(f"{day}, day {number}")
            for group in pairs(tallies):
                proposed.add(group.pairs[0].id)
                print(f"  {_counts(group.pairs[0])}")
    rejected = [each for each in peaks.values() if each.pair.id not in proposed]
    if rejected:
        print("Closest of the rest, each on its best day:")
    for each in sorted(rejected, key=lambda each: each.evidence, reverse=True)[:_CLOSEST]:
        print(f"  {_counts(each.pair)}, evidence {each.evidence:.1f}")
    print(
        f"Pairs proposed: {len(proposed)}. {len(recorder.captured):,} events of {len(days)} days were tallied "
        f"in {seconds:.2f} s, into {len(Codec(Tallies).encode(tallies)):,} bytes."
    )


if __name__ == "__main__":
    main()
