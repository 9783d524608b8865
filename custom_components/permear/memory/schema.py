"""The tables. A database's `user_version` counts the scripts that it has run: add to the list, never edit it."""

MIGRATIONS = (
    """
    -- What the engine keeps in memory, one JSON record a row.
    CREATE TABLE records (
        shelf TEXT NOT NULL,
        key TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (shelf, key)
    );

    -- The buffer: events wait here until Sleep has consolidated them.
    CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        at REAL NOT NULL,
        entity_id TEXT NOT NULL,
        state TEXT NOT NULL,
        cause TEXT NOT NULL
    );

    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY,
        at REAL NOT NULL,
        subject TEXT NOT NULL,
        data BLOB NOT NULL
    );
    CREATE INDEX decisions_by_subject ON decisions (subject)
    """,
)
