"""The panel's websocket commands, one subject a file. Importing a file adds its commands."""

from . import decisions, entities, facts, memories, preview, rules, suggestions, things, today, words  # noqa: F401
