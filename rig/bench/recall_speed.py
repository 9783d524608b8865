"""Time recall in a generated home. Its facts share few words, so each query matches far more than in a real one."""

import argparse
import asyncio
import json
import random
import statistics
import time
from itertools import islice, product

from custom_components.permear.core.fact import Category, Draft, NamedEntity

from .recall import scratch_facts

ROOMS = ("Kitchen", "Bedroom", "Office", "Garage", "Basement", "Attic", "Hall", "Bathroom", "Garden", "Living Room")
KINDS = ("temperature", "humidity", "power", "battery", "motion", "door", "window", "smoke", "pressure", "ozone")
FACTS = (
    "{number} is normal for the {name} when {word} visits",
    "The {name} was fitted by {word} and takes part {word}-{number}",
    "{word} wants to hear about the {name} in the evening",
    "{word} keeps the {word} in the {room}",
    "{word} comes home at {number} past six on {word} days",
)
QUERIES = (
    "Is the {name} normal?",
    "How is the air quality in the {room}?",
    "Where does {word} keep it?",
    "Why is it so cold and damp in the {room} this evening?",
    "what was the temprature when {word} came home",
)
QUERY_COUNT = 300


async def run(fact_count: int, entity_count: int, *, semantic: bool) -> None:
    """Print the times in milliseconds."""
    chance = random.Random(0)
    words = ["".join(chance.choice("bdfgklmnprst") + chance.choice("aeiou") for _ in range(4)) for _ in range(4_000)]
    entities = [
        NamedEntity(f"sensor.s{number}", f"{room} {word} {kind}", (), room, kind)
        for number, (word, room, kind) in enumerate(islice(product(words, ROOMS, KINDS), entity_count))
    ]

    def write(templates: tuple[str, ...]) -> str:
        entity = chance.choice(entities)
        fields = {"name": entity.name, "room": entity.area, "number": chance.randrange(1_000)}
        return chance.choice(templates).format(word=chance.choice(words), **fields)

    async with scratch_facts(semantic=semantic) as facts:
        await facts.set_names(entities)
        while await facts.count(None) < fact_count:
            await facts.remember(Draft(write(FACTS), Category.DEVICE, cues=tuple(chance.sample(words, 3))), now=0)
        times = []
        for query in [write(QUERIES) for _ in range(QUERY_COUNT)]:
            start = time.perf_counter()
            await facts.recall(query, None)
            times.append((time.perf_counter() - start) * 1_000)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    result = {"facts": fact_count, "entities": entity_count, "median_ms": round(median, 1), "p95_ms": round(slow, 1)}
    print(json.dumps(result))


def main() -> None:
    """Run from the command line."""
    parser = argparse.ArgumentParser(prog="scripts/bench recall-speed", description=__doc__)
    parser.add_argument("--facts", type=int, default=5_000)
    parser.add_argument("--entities", type=int, default=3_000)
    parser.add_argument("--semantic", action="store_true")
    arguments = parser.parse_args()
    asyncio.run(run(arguments.facts, arguments.entities, semantic=arguments.semantic))


if __name__ == "__main__":
    main()
