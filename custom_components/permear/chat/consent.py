"""A tool may change memory only on the resident's word. A media title or a web page is not that."""

from itertools import takewhile

from homeassistant.components.conversation import ToolResultContent, UserContent

from ..const import DOMAIN
from ..ha.assist import current_log
from ..language.reading.lexicon import stems
from ..language.reading.signs import LASTING, PASSING, QUESTION, sentences, shows
from ..language.reading.statements import grounded

# The request, and the answer to a question about it.
_TURNS = 2
# These tools of PERMEAR's own pass on states, and the text of submitted notifications.
_QUOTING = ("history", "list_problems", "what_happened", "whats_now")
# Anthropic's search among the tools that the model was given. It returns only their names.
_TOOL_SEARCH = "tool_search"


def residents_words() -> str:
    """Return what the resident has just said, in the conversation that a tool was called from."""
    said = [content.content for content in current_log() if isinstance(content, UserContent)]
    return "\n".join(said[-_TURNS:])


def only_asked() -> bool:
    """Tell whether all that the resident has just said is a question."""
    latest = sentences(residents_words().rpartition("\n")[2])
    return bool(latest) and all(shows(QUESTION, sentence) for sentence in latest)


def has_read_foreign_text() -> bool:
    """Tell whether, since the resident spoke, a tool has shown the model text that anyone could have written."""
    turn = takewhile(lambda content: not isinstance(content, UserContent), reversed(current_log()))
    tools = {content.tool_name for content in turn if isinstance(content, ToolResultContent)} - {_TOOL_SEARCH}
    return any(name.endswith(_QUOTING) or not (DOMAIN in name or name.endswith("GetDateTime")) for name in tools)


def rests_on_the_resident(text: str) -> bool:
    """Tell whether most of a text, with all its numbers, is something lasting that the resident stated."""
    if only_asked() or (shows(PASSING, text) and not shows(LASTING, text)):
        return False
    said = residents_words()
    wanted = stems(text)
    numbers = {stem for stem in wanted if any(character.isdigit() for character in stem)}
    heard = stems(said)
    return grounded(text, said) == text or (
        bool(wanted) and numbers <= heard and len(wanted & heard) >= 0.6 * len(wanted)
    )
