"""Write the sample home's past as a recorder database, with the installed Home Assistant's own schema."""

from datetime import datetime
from pathlib import Path

from homeassistant.components.recorder import db_schema as schema
from homeassistant.helpers.json import json_bytes
from homeassistant.util.ulid import ulid_at_time, ulid_to_bytes
from sqlalchemy import URL, create_engine, insert
from sqlalchemy.orm import Session

from .sample_entities import ENTITIES, SampleEntity
from .sample_home import Row


def write_recorder(path: Path, rows: list[Row], end: datetime) -> None:
    """Create the database as if Home Assistant had run from the first row until `end`."""
    path.unlink(missing_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(path)))
    schema.Base.metadata.create_all(engine)
    ids = {entity.entity_id: number for number, entity in enumerate(ENTITIES, 1)}
    previous: dict[str, int] = {}
    states = []
    for state_id, row in enumerate(rows, 1):
        states.append(
            {
                "state_id": state_id,
                "old_state_id": previous.get(row.entity_id),
                "metadata_id": ids[row.entity_id],
                "attributes_id": ids[row.entity_id],
                "state": row.state,
                "last_updated_ts": row.at.timestamp(),
                "context_id_bin": ulid_to_bytes(ulid_at_time(row.at.timestamp())),
                "origin_idx": 0,
            }
        )
        previous[row.entity_id] = state_id

    with Session(engine) as session, session.begin():
        session.add(schema.SchemaChanges(schema_version=schema.SCHEMA_VERSION))
        session.add(schema.RecorderRuns(start=rows[0].at, end=end, created=rows[0].at))
        # Otherwise the recorder spends its first minutes compiling statistics for every five minutes of the past.
        session.add(schema.StatisticsRuns(start=end.replace(minute=end.minute // 5 * 5, second=0, microsecond=0)))
        for entity in ENTITIES:
            session.add(schema.StatesMeta(metadata_id=ids[entity.entity_id], entity_id=entity.entity_id))
            session.add(_attributes(entity, ids[entity.entity_id]))
        session.flush()
        session.execute(insert(schema.States), states)
    engine.dispose()


def _attributes(entity: SampleEntity, attributes_id: int) -> schema.StateAttributes:
    attributes = {
        "state_class": entity.state_class,
        "unit_of_measurement": entity.unit,
        "device_class": entity.device_class,
        "friendly_name": entity.name,
    }
    shared = json_bytes({key: value for key, value in attributes.items() if value})
    checksum = schema.StateAttributes.hash_shared_attrs_bytes(shared)
    return schema.StateAttributes(attributes_id=attributes_id, shared_attrs=shared.decode(), hash=checksum)
