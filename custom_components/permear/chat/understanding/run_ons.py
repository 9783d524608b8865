"""Speech to text often has no commas: "I'm driving tell me again in ten minutes"."""

from dataclasses import replace

from .commands import AddRule, AnswerProblem, Command, Doubt, Overview, Which
from .parts import Said
from .readers.reader import Reader, is_hedged, opened
from .reading import read
from .senses import QUIETING, TELLING, Senses

_LONGEST = 30
_BEGINS_A_REQUEST: Senses = (*TELLING, *QUIETING, "me", "could_you", "asks", "is", "snooze")
_LEADS_ON: Senses = (
    "i", "we", "you", "article", "pronoun", "to", "and", "not", "asks", "want", "would", "could_you", "me", "did",
    "alerts", *TELLING,
)  # fmt: skip


def read_run_on(reader: Reader, said: Said) -> Command | None:
    """Read what follows a remark. Where that ends is a guess, so a rule is only offered, and nothing is removed."""
    said = opened(said)
    if len(said) > _LONGEST or len(said.clauses) > 1 or is_hedged(said):
        return None
    for at in range(2, len(said)):
        if said[:at].ends(*_LEADS_ON) or said[:at].has("if", "when") or not said[at:].starts(*_BEGINS_A_REQUEST):
            continue
        request = said[at:]
        if request.starts("me") and not request[1:].starts(*TELLING, "want"):  # Portuguese puts "me" before its verb
            continue
        match command := read(reader, request):
            case AddRule() if said[:at].has("is") or request.has("if", "when"):
                wish = command if request.has("word") else read(reader, said.with_a_comma(at))  # which names "it"
                if isinstance(wish, AddRule):
                    return replace(wish, doubt=wish.doubt or Doubt.READING, is_loose=True)
            case AnswerProblem(seconds=float()) if said.starts("i", "we"):
                return command
            # "The windows are open" and "I forget what is open" ask nothing.
            case Overview() | Which() if said.starts("i", "we") and request.starts("asks", "is"):
                return command
    return None
