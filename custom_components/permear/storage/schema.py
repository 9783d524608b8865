"""The tables as the first release made them. Files are checked against this very text, so it is never edited."""

FIRST_TABLES = """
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
    CREATE INDEX decisions_by_subject ON decisions (subject);

    -- AUTOINCREMENT, because an id that a model or the panel still holds must never come to mean another fact.
    CREATE TABLE facts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        text TEXT NOT NULL,
        category TEXT NOT NULL,
        words TEXT NOT NULL,
        speaker_id TEXT,
        speaker_name TEXT,
        cues TEXT NOT NULL,
        entity_ids TEXT NOT NULL,
        kept INTEGER NOT NULL,
        owner TEXT,
        at REAL NOT NULL,
        strength REAL NOT NULL,
        used_at REAL NOT NULL,
        identity TEXT NOT NULL DEFAULT '',
        subject TEXT NOT NULL DEFAULT '',
        passage TEXT NOT NULL DEFAULT ''
    );
    CREATE INDEX facts_by_identity ON facts (identity);
    CREATE INDEX facts_by_subject ON facts (subject);
    CREATE INDEX facts_by_owner ON facts (owner) WHERE owner IS NOT NULL;

    -- What each fact replaced.
    CREATE TABLE fact_history (
        id INTEGER PRIMARY KEY,
        fact_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
        text TEXT NOT NULL,
        words TEXT NOT NULL,
        speaker_id TEXT,
        speaker_name TEXT,
        at REAL NOT NULL
    );
    CREATE INDEX fact_history_by_fact ON fact_history (fact_id);

    -- Terms arrive split and folded, so the tokenizer only has to leave them whole.
    CREATE VIRTUAL TABLE fact_index USING fts5 (
        said, stems, cues, entities, concepts, tokenize = "ascii tokenchars '_:.'", columnsize = 0
    );
    CREATE VIRTUAL TABLE fact_terms USING fts5vocab (fact_index, row);
    CREATE TRIGGER fact_deleted AFTER DELETE ON facts BEGIN
        DELETE FROM fact_index WHERE rowid = old.id;
    END;

    CREATE TABLE fact_vectors (
        fact_id INTEGER PRIMARY KEY REFERENCES facts ON DELETE CASCADE,
        model TEXT NOT NULL,
        vector BLOB NOT NULL
    );

    -- Hashes of what was forgotten. The owner is '' for the household.
    CREATE TABLE fact_tombstones (
        id INTEGER PRIMARY KEY,
        hash TEXT NOT NULL,
        owner TEXT NOT NULL,
        UNIQUE (hash, owner)
    );

    -- Sleep's notes on entities. AUTOINCREMENT, because the engine keeps their tiers by id.
    CREATE TABLE observations (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        entity_id TEXT NOT NULL,
        key TEXT NOT NULL,
        text TEXT NOT NULL,
        first_at REAL NOT NULL,
        last_at REAL NOT NULL,
        UNIQUE (entity_id, key)
    );
    CREATE VIRTUAL TABLE observation_index USING fts5 (terms, tokenize = "ascii tokenchars '_'");
    CREATE TRIGGER observation_deleted AFTER DELETE ON observations BEGIN
        DELETE FROM observation_index WHERE rowid = old.id;
    END;

    -- Conversations, a row for each exchange.
    CREATE TABLE turns (
        id INTEGER PRIMARY KEY,
        thread TEXT NOT NULL,
        at REAL NOT NULL,
        said TEXT NOT NULL,
        reply TEXT NOT NULL,
        user_id TEXT,
        speaker TEXT,
        private INTEGER NOT NULL,
        extracted INTEGER NOT NULL
    );
    CREATE INDEX turns_by_thread ON turns (thread);

    -- When facts last faded.
    CREATE TABLE fact_night (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        at REAL NOT NULL
    )
    """
