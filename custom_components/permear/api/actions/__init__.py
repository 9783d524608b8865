"""The actions, one subject a file. Importing a file adds its actions."""

from . import attention, memory, preview, problems, transfer  # noqa: F401
