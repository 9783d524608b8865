"""The panel's and the card's websocket commands, one subject a file. Importing a file adds its commands."""

from . import (  # noqa: F401
    decisions,
    entities,
    facts,
    memories,
    preview,
    problems,
    pushing,
    quietened,
    recipients,
    rule_choices,
    rules,
    suggestions,
    things,
    today,
    welcome,
    words,
)
