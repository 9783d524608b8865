"""Notes as earlier releases stored them."""


async def add_note(database, entity_id, key, text, at=0):
    async with database.transaction() as sql:
        [(note_id,)] = await sql.execute_fetchall(
            "INSERT INTO observations VALUES (NULL, ?, ?, ?, ?) RETURNING id", (entity_id, key, text, at)
        )
        await sql.execute("INSERT INTO observation_index (rowid, terms) VALUES (?, ?)", (note_id, text.lower()))
    return note_id
