"""The tools that any agent can be given: memory, rules, problems, the home's things and its history."""

from . import facts, history, problems, rules, things

TOOLS = (*facts.TOOLS, *rules.TOOLS, *problems.TOOLS, *history.TOOLS, *things.TOOLS)
