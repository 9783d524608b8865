"""Time recall in a generated home. Its facts share few words, so each query matches far more than in a real one."""

import argparse
import asyncio
import json
import random
import statistics
import time
from itertools import islice, product

import psutil  # type: ignore[import-untyped]

from custom_components.permear.core.fact import Category, Draft, NamedEntity
from custom_components.permear.facts.model_files import EmbeddingModel, download
from custom_components.permear.facts.store import Facts

from .recall import MODELS, add_model_option, scratch_facts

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


class Household:
    """Made-up names, and seeded sentences about them."""

    def __init__(self, entity_count: int) -> None:
        self._chance = chance = random.Random(0)
        self._words = [
            "".join(chance.choice("bdfgklmnprst") + chance.choice("aeiou") for _ in range(4)) for _ in range(4_000)
        ]
        self.entities = [
            NamedEntity(f"sensor.s{number}", f"{room} {word} {kind}", (), room, kind)
            for number, (word, room, kind) in enumerate(islice(product(self._words, ROOMS, KINDS), entity_count))
        ]

    def write(self, templates: tuple[str, ...]) -> str:
        chance = self._chance
        entity = chance.choice(self.entities)
        fields = {"name": entity.name, "room": entity.area, "number": chance.randrange(1_000)}
        return chance.choice(templates).format(word=chance.choice(self._words), **fields)

    async def fill(self, facts: Facts, count: int, now: float = 0) -> None:
        """Store facts until there are so many."""
        await facts.set_names(self.entities)
        while missing := count - await facts.count(None):
            for _ in range(missing):
                draft = Draft(self.write(FACTS), Category.DEVICE, cues=tuple(self._chance.sample(self._words, 3)))
                await facts.remember(draft, now=now)


async def _switch_on(facts: Facts, model: EmbeddingModel) -> dict[str, float]:
    """Load a model and embed the facts. Return what that cost."""
    folder, process = download(model, MODELS), psutil.Process()
    size, start = process.memory_info().rss, time.perf_counter()
    await facts.enable_semantic(folder)
    loaded = time.perf_counter()
    await facts.backfill()
    return {
        "load_s": round(loaded - start, 1),
        "embed_ms": round((time.perf_counter() - loaded) * 1_000 / await facts.count(None), 1),
        "added_rss_mb": round((process.memory_info().rss - size) / 1e6),
    }


async def run(fact_count: int, entity_count: int, model: EmbeddingModel | None) -> None:
    """Print the times in milliseconds."""
    household = Household(entity_count)
    async with scratch_facts() as facts:
        await household.fill(facts, fact_count)
        costs = await _switch_on(facts, model) if model else {}
        times = []
        for query in [household.write(QUERIES) for _ in range(QUERY_COUNT)]:
            start = time.perf_counter()
            await facts.recall(query, None)
            times.append((time.perf_counter() - start) * 1_000)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    result = {"facts": fact_count, "entities": entity_count, "median_ms": round(median, 1), "p95_ms": round(slow, 1)}
    print(json.dumps(result | costs))


def main() -> None:
    """Run from the command line."""
    parser = argparse.ArgumentParser(prog="scripts/bench recall-speed", description=__doc__)
    parser.add_argument("--facts", type=int, default=5_000)
    parser.add_argument("--entities", type=int, default=3_000)
    add_model_option(parser)
    arguments = parser.parse_args()
    asyncio.run(run(arguments.facts, arguments.entities, arguments.semantic))


if __name__ == "__main__":
    main()
