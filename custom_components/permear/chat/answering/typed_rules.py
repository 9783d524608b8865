"""A rule that is typed as a sentence into the panel, where there is no conversation."""

from ...app.view import View
from ...core.fact import MAX_FACT_LENGTH
from ...core.refusal import RefusalError
from ...core.rules.rule import Rule
from ..understanding import commands
from ..understanding.listener import understand
from ..understanding.resolving import Resolver
from .doubts import with_a_minus


async def rules_in(view: View, text: str, language: str) -> list[Rule]:
    """Return the rules that it states. What would get a question is refused, with what to add."""
    if len(text) > MAX_FACT_LENGTH:
        raise RefusalError("too_long", limit=MAX_FACT_LENGTH)
    command = await understand(view, text, language)
    if isinstance(command, commands.Remember):
        command = command.wish
    elif isinstance(command, commands.RemoveRule | commands.AnswerProblem):
        command = command.or_else
    match command:
        case commands.Lacks(what):
            raise RefusalError(f"lacks_{what}")
        case commands.Inexpressible(reason):
            raise RefusalError(reason)
        case commands.AddRule(later=Rule()):
            raise RefusalError("lacks_half")
        case commands.AddRule(doubt=commands.Doubt.LENGTH):
            raise RefusalError("lacks_length")
        case commands.AddRule(doubt=None | commands.Doubt.ALONE):
            rules = await Resolver(view).rules(command)
        case _:
            raise RefusalError("inexpressible")
    if with_a_minus(view, rules):
        raise RefusalError("lacks_sign", name=view.entity(rules[0].subject).name)
    return rules
