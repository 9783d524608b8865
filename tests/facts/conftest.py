import pytest

from custom_components.permear.core.fact import Category, Draft, NamedEntity
from custom_components.permear.facts.store import Facts
from custom_components.permear.storage.database import Database

ENTITIES = (
    NamedEntity("sensor.nox", "Acme NOx", area="Lounge", device_class="nitrogen_dioxide"),
    NamedEntity("sensor.voc", "Acme VOC", area="Lounge", device_class="volatile_organic_compounds"),
    NamedEntity("sensor.lounge", "Lounge temperature", area="Lounge", device_class="temperature"),
    NamedEntity("sensor.attic", "Attic temperature", area="Attic", device_class="temperature"),
    NamedEntity("sensor.freezer", "Freezer temperature", area="Kitchen", device_class="temperature"),
    NamedEntity("binary_sensor.fridge", "Refrigerator door", area="Kitchen", device_class="door"),
    NamedEntity("switch.dryer", "Dryer", ("Old Rumbler",), "Utility"),
    NamedEntity("sensor.dryer_power", "Dryer power", area="Utility", device_class="power"),
    NamedEntity("light.kitchen", "Kitchen light", area="Kitchen"),
)


class Memory:
    """A store on a real file, with the verbs that tests need."""

    def __init__(self, path):
        self.path = path

    async def start(self):
        self.database = await Database.open(self.path)
        self.facts = await Facts.open(self.database)

    async def restart(self):
        await self.database.close()
        await self.start()

    async def set_entities(self, entities):
        await self.facts.set_names(entities)
        await self.facts.relink()

    async def tell(self, text, category=Category.DEVICE, *, now=0, viewer=None, replaces=(), **fields):
        draft = Draft(text, category, **fields)
        return (await self.facts.remember(draft, now, viewer=viewer, replaces=replaces)).fact

    async def ask(self, query, viewer=None):
        return [fact.text for fact in await self.facts.recall(query, viewer)]

    async def texts(self, viewer=None):
        return [fact.text for fact in reversed((await self.facts.page(viewer)).facts)]

    def on_disk(self):
        return b"".join(file.read_bytes() for file in self.path.parent.glob(f"{self.path.name}*")).lower()


@pytest.fixture
async def memory(tmp_path):
    memory = Memory(tmp_path / "permear.db")
    await memory.start()
    yield memory
    await memory.database.close()


@pytest.fixture
def entities():
    return ENTITIES
