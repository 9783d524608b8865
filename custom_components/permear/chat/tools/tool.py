"""What a tool is, and what all of them share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import voluptuous as vol

from ...app.app import App
from ...const import HIDDEN
from ...core.entity import Entity
from ...core.refusal import RefusalError, UnclearError
from ...ha.actors import Actor
from ...language.writing.words import Words
from ..answering.threads import Threads
from ..understanding import naming

ONLY_EXPOSED = "Only what is exposed to Assist. The home may have more."
NAME = {vol.Required("name", description="The device, as the resident called it"): str}


@dataclass(frozen=True, slots=True)
class Call:
    """One use of a tool."""

    app: App
    threads: Threads
    actor: Actor
    arguments: dict[str, Any]

    @property
    def words(self) -> Words:
        return self.app.view.words_in(self.actor.language)


@dataclass(frozen=True, slots=True)
class Result:
    """`said` holds residents' own words, which do not pass the gate. All of `data` does."""

    data: dict[str, Any]
    said: list[str] | None = None


type _Run = Callable[[Call], Awaitable[Result]]


@dataclass(frozen=True, slots=True)
class ToolSpec:
    """A tool, whatever Home Assistant's class for it looks like."""

    name: str
    description: str
    parameters: dict[Any, Any]
    run: _Run
    changes_memory: bool


def tool(
    name: str, description: str, parameters: dict[Any, Any], *, changes_memory: bool = False
) -> Callable[[_Run], ToolSpec]:
    """Make a tool of a function."""
    return lambda run: ToolSpec(name, description, parameters, run, changes_memory)


async def exposed(call: Call) -> str:
    """Resolve a name among what the model may see. To it, the rest do not exist."""

    def is_seen(entity: Entity) -> bool:
        return call.app.view.is_exposed(entity.entity_id)

    try:
        return await naming.one(call.app.view, call.arguments["name"], is_seen)
    except UnclearError:
        raise
    except RefusalError as error:
        raise RefusalError("not_exposed", hidden=HIDDEN) from error
