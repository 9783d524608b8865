import pytest

from custom_components.permear.core.fact import Category, Draft, Entity
from custom_components.permear.facts.store import Facts
from custom_components.permear.storage.database import Database

ENTITIES = (
    Entity("sensor.nox", "Acme NOx", area="Lounge", device_class="nitrogen_dioxide"),
    Entity("sensor.voc", "Acme VOC", area="Lounge", device_class="volatile_organic_compounds"),
    Entity("sensor.lounge", "Lounge temperature", area="Lounge", device_class="temperature"),
    Entity("sensor.attic", "Attic temperature", area="Attic", device_class="temperature"),
    Entity("sensor.freezer", "Freezer temperature", area="Kitchen", device_class="temperature"),
    Entity("binary_sensor.fridge", "Refrigerator door", area="Kitchen", device_class="door"),
    Entity("switch.dryer", "Dryer", ("Old Rumbler",), "Utility"),
    Entity("sensor.dryer_power", "Dryer power", area="Utility", device_class="power"),
    Entity("light.kitchen", "Kitchen light", area="Kitchen"),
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
