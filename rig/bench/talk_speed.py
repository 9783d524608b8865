"""Time PERMEAR's answers in a real Home Assistant with a large home, many facts, the recorder and no model.

Each sentence of talk_speed.toml goes through `conversation.process`, in each language, for a few rounds. A time is
that of the whole HTTP request. An answer of the wrong kind ends the run, so that a quick refusal cannot pass.
"""

import argparse
import asyncio
import json
import os
import re
import statistics
import sys
import time
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from custom_components.permear.facts.store import MAX_FACTS, Facts
from custom_components.permear.storage.database import Database
from rig.launcher import Instance, RigError, free_port, launch
from rig.load_home import next_monday, things

from .load import RECORDER_FILE, Cost, megabytes, probe, write_history
from .recall_speed import Household

_SCRIPT = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_LANGUAGES = ("en", "de", "pt-BR")
_PERMEAR, _BUILT_IN = "conversation.permear", "conversation.home_assistant"
# So many have a past, and those that are asked about are among them.
_RECORDED = 300
# Seconds in which Home Assistant writes the registries that the new entities are in.
_SAVED_WITHIN = 300
_LONG_TEXT = 4_000
# A full memory would refuse what the sentences tell it.
_ROOM_FOR_FACTS = 5


def main() -> None:
    """Print a line for each kind of sentence, and last of all the figures as one JSON object."""
    parser = argparse.ArgumentParser("scripts/bench talk-speed", description=__doc__)
    parser.add_argument("--entities", type=int, default=3_000)
    parser.add_argument("--facts", type=int, default=MAX_FACTS - _ROOM_FOR_FACTS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--port", type=int, default=free_port())
    options = parser.parse_args()
    if options.entities < _RECORDED or options.rounds < 1 or options.facts < 0:
        parser.error(f"It takes at least {_RECORDED} entities and one round, and no negative number of facts.")
    os.environ |= {"TZ": "UTC"}
    with TemporaryDirectory() as scratch:
        try:
            with _large_home(Path(scratch), options.port, options.entities, options.facts) as home:
                figures = _measure(home, options.rounds)
        except RigError as error:
            sys.exit(str(error))
    print(json.dumps({key: round(value, 2) for key, value in figures.items()}))


@contextmanager
def _large_home(directory: Path, port: int, entities: int, facts: int) -> Iterator[Instance]:
    origin, household = next_monday(), Household(entities)
    write_history(directory / RECORDER_FILE, _RECORDED, origin)
    asyncio.run(_store_facts(directory / "permear.db", household, facts, origin))
    (directory / "packages").mkdir()
    (directory / "packages/load.yaml").write_text(json.dumps({"load_probe": {}}))
    with launch(directory, port, sample_home=False, permear=False) as home:
        probe(home, "populate", entities=entities, at=origin, names=_names(household))
        home.set_up_permear()
        probe(home, "rest", until=origin + 2 * _SAVED_WITHIN)
        yield home


async def _store_facts(path: Path, household: Household, count: int, now: float) -> None:
    database = await Database.open(path)
    try:
        await household.fill(await Facts.open(database), count, now)
    finally:
        await database.close()


def _names(household: Household) -> dict[str, str]:
    """Name the entities as the facts do, but for a few of each kind that the sentences ask about."""
    names, asked_about = {}, {kind: list(each) for kind, each in _SCRIPT["names"].items()}
    for thing, made_up in zip(things(len(household.entities)), household.entities, strict=True):
        kind = thing.kind.device_class or thing.kind.domain
        if asked_about.get(kind):
            names[thing.entity_id] = asked_about[kind].pop()
        elif thing.name.startswith("Thing"):
            names[thing.entity_id] = f"{made_up.name.rpartition(' ')[0]} {kind.replace('_', ' ')} {thing.nth}"
    return names


def _say(home: Instance, agent: str, language: str, text: str, expected: str) -> float:
    """Return the milliseconds that the answer took."""
    start = time.perf_counter()
    result = home.api("conversation/process", {"text": text, "language": language, "agent_id": agent})
    took = (time.perf_counter() - start) * 1e3
    answer = result["response"]["speech"]["plain"]["speech"]
    if not re.search(expected, answer):
        raise RigError(f"{agent} answered {text[:100]!r} with {answer!r}, which does not match {expected!r}.")
    return took


def _measure(home: Instance, rounds: int) -> dict[str, float]:
    # Home Assistant's own agent loads its sentences first, so that they are not counted as PERMEAR's memory.
    for language in _LANGUAGES:
        _say(home, _BUILT_IN, language, *_SCRIPT["built_in"][language])
        _say(home, _BUILT_IN, language, _SCRIPT["kinds"]["unknown"][language][0], ".")  # it loads more when it fails
    size = megabytes(home)
    probe(home, "begin")
    first = _say(home, _PERMEAR, "en", *_SCRIPT["kinds"]["state"]["en"])
    loading = Cost(**probe(home, "end"))
    times, built_in = defaultdict(list), []
    probe(home, "begin")
    for language in _LANGUAGES * rounds:
        for kind, said in _SCRIPT["kinds"].items():
            text, expected = said[language]
            text = (text * _LONG_TEXT)[:_LONG_TEXT] if said.get("is_long") else text
            times[kind].append(_say(home, _PERMEAR, language, text, expected))
        built_in.append(_say(home, _BUILT_IN, language, *_SCRIPT["built_in"][language]))
    talking = Cost(**probe(home, "end"))
    for kind, each in (*times.items(), ("built-in agent", built_in)):
        print(f"{kind:16} median {statistics.median(each):5.0f} ms, slowest {max(each):5.0f} ms")
    every = [took for each in times.values() for took in each]
    return {
        "median_ms": statistics.median(every),
        "slowest_ms": max(every),
        "first_ms": first,
        "first_longest_stall_ms": loading.stall * 1e3,
        "longest_stall_ms": talking.stall * 1e3,
        "longest_other_stall_ms": talking.other_stall * 1e3,
        "full_collections": talking.full_collections,
        "state_vs_built_in": statistics.median(times["state"]) / statistics.median(built_in),
        "chat_added_rss_mb": megabytes(home) - size,
        "load_average": os.getloadavg()[0],
    }


if __name__ == "__main__":
    main()
