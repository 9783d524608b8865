"""Recent conversation: the chat threads, and speech that facts have yet to be drawn from."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from ..database import Database

_COLUMNS = "thread, at, said, reply, user_id, speaker, private, extracted, focus, id"
_MOST_TURNS = 500


@dataclass(frozen=True, slots=True)
class Turn:
    """What a resident said, whole and verbatim, and the answer."""

    thread: str
    at: float
    said: str
    reply: str
    user_id: str | None
    speaker: str | None
    private: bool
    """Something private was in view, so whatever is drawn from it is private too."""
    extracted: bool
    focus: str = ""
    """The ids of the entities that "it" stood for, with spaces between them."""
    id: int | None = None


class Turns:
    """The table."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.erasures = 0
        """Rises with each forgetting, so that copies of a thread elsewhere can be dropped."""

    async def add(self, turn: Turn) -> None:
        async with self._database.transaction() as sql:
            await sql.execute(f"INSERT INTO turns ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(turn))
            await sql.execute("DELETE FROM turns WHERE id <= (SELECT max(id) FROM turns) - ?", [_MOST_TURNS])

    async def thread(self, thread: str, since: float, most: int) -> list[Turn]:
        """Return a thread's latest turns, oldest first."""
        return (await self._select("thread = ? AND at >= ? ORDER BY id DESC LIMIT ?", thread, since, most))[::-1]

    async def before(self, turn: Turn, within: float, most: int) -> list[Turn]:
        """Return what a turn's speaker had just said in its thread, the latest first."""
        clauses = "thread = ? AND user_id IS ? AND id < ? AND at > ? ORDER BY id DESC LIMIT ?"
        return await self._select(clauses, turn.thread, turn.user_id, turn.id, turn.at - within, most)

    async def unextracted(self) -> list[Turn]:
        return await self._select("NOT extracted ORDER BY id")

    async def everything(self) -> list[Turn]:
        return await self._select("true")

    async def mark_extracted(self, turns: Iterable[Turn]) -> None:
        async with self._database.transaction() as sql:
            # An erased turn's id is given to the next.
            await sql.executemany(
                "UPDATE turns SET extracted = 1 WHERE id = ? AND said = ?", [(turn.id, turn.said) for turn in turns]
            )

    async def erase(self, turns: Iterable[Turn], replies_of: Iterable[Turn] = ()) -> None:
        """Leave nothing of them, in the write-ahead log either."""
        self.erasures += 1
        async with self._database.transaction() as sql:
            await sql.executemany("DELETE FROM turns WHERE id = ?", [(turn.id,) for turn in turns])
            await sql.executemany("UPDATE turns SET reply = '' WHERE id = ?", [(turn.id,) for turn in replies_of])
        await self._database.fetch("PRAGMA wal_checkpoint(TRUNCATE)")

    async def prune(self, extracted_before: float, any_before: float) -> None:
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM turns WHERE at < iif(extracted, ?, ?)", [extracted_before, any_before])

    async def _select(self, clauses: str, *parameters: object) -> list[Turn]:
        rows = await self._database.fetch(f"SELECT {_COLUMNS} FROM turns WHERE {clauses}", parameters)
        return [Turn(*row) for row in rows]
