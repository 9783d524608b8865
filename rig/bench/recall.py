"""Store a set's facts in a real database, and print for each query the ids that recall returns, as a JSON list.

The set is a JSON object of `entities` (entity_id, name, aliases, area, device_class), `facts` (id, text, category,
cues) and `queries` (text).
"""

import argparse
import asyncio
import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from custom_components.permear.core.fact import Category, Draft, NamedEntity, SemanticUnavailableError
from custom_components.permear.facts.model_files import EmbeddingModel, download
from custom_components.permear.facts.store import Facts
from custom_components.permear.storage.database import Database

MODELS = Path(__file__).parents[2] / ".models"


@asynccontextmanager
async def scratch_facts(model: EmbeddingModel | None = None) -> AsyncIterator[Facts]:
    """Open an empty store in a file that is removed afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        database = await Database.open(Path(folder) / "permear.db")
        try:
            facts = await Facts.open(database)
            if model:
                await facts.enable_semantic(download(model, MODELS))
            yield facts
        finally:
            await database.close()


async def run(household: dict[str, Any], model: EmbeddingModel | None) -> None:
    """Print a line for each query."""
    async with scratch_facts(model) as facts:
        await facts.set_names(
            NamedEntity(e["entity_id"], e["name"], tuple(e.get("aliases") or ()), e.get("area"), e.get("device_class"))
            for e in household["entities"]
        )
        labels = defaultdict(list)
        for fact in household["facts"]:
            draft = Draft(fact["text"], Category(fact["category"]), cues=tuple(fact.get("cues") or ()))
            labels[(await facts.remember(draft, now=0)).fact.id].append(fact["id"])
        for query in household["queries"]:
            print(json.dumps([label for fact in await facts.recall(query["text"], None) for label in labels[fact.id]]))


def add_model_option(parser: argparse.ArgumentParser) -> None:
    """Add `--semantic [MODEL]`."""
    parser.add_argument(
        "--semantic",
        nargs="?",
        const=EmbeddingModel.ENGLISH,
        type=EmbeddingModel,
        choices=list(EmbeddingModel),
        help="use an embedding model, by default the English one, downloading it once",
    )


def main() -> None:
    """Run from the command line."""
    parser = argparse.ArgumentParser(prog="scripts/bench recall", description=__doc__)
    parser.add_argument("file", type=Path)
    add_model_option(parser)
    arguments = parser.parse_args()
    try:
        asyncio.run(run(json.loads(arguments.file.read_bytes()), arguments.semantic))
    except (OSError, json.JSONDecodeError, SemanticUnavailableError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
