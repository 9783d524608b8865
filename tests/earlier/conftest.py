"""A home in which the earlier PERMEAR has run."""

import json
import sqlite3
from pathlib import Path

import pytest
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

from tests.scripted_agent import add_resident
from tests.telegram_server import CHAT, OTHER_CHAT, add_bot

TABLE = """CREATE TABLE memory_items
(id INTEGER PRIMARY KEY, content TEXT, kind TEXT, tier TEXT, subject TEXT, key TEXT,
first_seen TEXT, last_seen TEXT, mention_count INTEGER, source TEXT, metadata TEXT)"""


class Earlier:
    """Its connection stays open, so that the rows are in the write-ahead log alone, as after a power cut."""

    def __init__(self, home, bot):
        self.home, self.bot = home, bot
        self.folder = Path(home.hass.config.config_dir) / "memory"
        self.folder.mkdir()
        self.connection = sqlite3.connect(self.folder / "permear_memory.db", isolation_level=None)
        self.connection.execute("PRAGMA journal_mode = WAL")
        self.connection.execute(TABLE)

    def remember(self, content, kind="observation", source="daily", *, tier="active", key=None, metadata=None, **row):
        row = {"first_seen": "2026-01-02T10:00:00", "last_seen": "2026-01-30T21:15:00", "mention_count": 3} | row
        metadata = json.dumps(metadata) if isinstance(metadata, dict) else metadata
        row |= {"content": content, "kind": kind, "source": source, "tier": tier, "key": key, "metadata": metadata}
        self.connection.execute(f"INSERT INTO memory_items ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)

    def wish(self, entity_id, **more):
        more = {"metadata": {"restriction": True, "entity_id": entity_id}} | more
        self.remember("Stop telling me about it", "behavior_rule", "interaction", **more)

    def monitor(self, *entities):
        (self.folder / "monitored_entities.json").write_text(json.dumps({"entities": entities}))

    @property
    def files(self):
        return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in self.folder.iterdir()}

    async def upgrade(self, data=None, options=None, entities=None):
        """Install this PERMEAR over it. `entities` maps the object ids of its sensors to their unique ids."""
        home = self.home
        home.entry = MockConfigEntry(domain="permear", title="PERMEAR", version=2, data=data, options=options)
        home.entry.add_to_hass(home.hass)
        for object_id, unique_id in (entities or {"permear_health": "permear_health"}).items():
            er.async_get(home.hass).async_get_or_create(
                "sensor", "permear", unique_id, suggested_object_id=object_id, config_entry=home.entry
            )
        assert await home.hass.config_entries.async_setup(home.entry.entry_id)
        await home.settle()


@pytest.fixture
async def home(bare_home):
    return bare_home


@pytest.fixture
async def owner(home):
    return await add_resident(home, "Ana", admin=True)


@pytest.fixture
async def earlier(home, owner):
    earlier = Earlier(home, await add_bot(home.hass, home.telegram, chats=(CHAT, OTHER_CHAT)))
    yield earlier
    earlier.connection.close()
