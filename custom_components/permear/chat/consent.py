"""A tool may change memory only on the resident's word. A media title or a web page is not that."""

from homeassistant.components.conversation import ChatLog, ToolResultContent, UserContent
from homeassistant.components.conversation.chat_log import current_chat_log

from ..const import DOMAIN
from ..providers.grounding import grounded
from .keeping import stems

# The request, and the answer to a question about it.
_TURNS = 2


def residents_words() -> str:
    """Return what the resident has just said, in the conversation that a tool was called from."""
    log = current_chat_log.get()
    said = [content.content for content in log.content if isinstance(content, UserContent)] if log else []
    return "\n".join(said[-_TURNS:])


def may_have_been_prompted() -> bool:
    """Tell whether the resident only asked a question, and the model has since read text from somewhere else."""
    log: ChatLog | None = current_chat_log.get()
    for position, content in reversed(list(enumerate(log.content if log else ()))):
        if log and isinstance(content, UserContent):
            results = (later for later in log.content[position:] if isinstance(later, ToolResultContent))
            return content.content.rstrip().endswith(("?", "\N{FULLWIDTH QUESTION MARK}")) and any(
                DOMAIN not in r.tool_name for r in results
            )
    return False


def rests_on_the_resident(text: str) -> bool:
    """Tell whether most of a text, with all its numbers, is in the resident's words."""
    said = residents_words()
    wanted = stems(text)
    numbers = {stem for stem in wanted if any(character.isdigit() for character in stem)}
    heard = stems(said)
    return grounded(text, said) == text or (
        bool(wanted) and numbers <= heard and len(wanted & heard) >= 0.6 * len(wanted)
    )
