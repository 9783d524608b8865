"""The actions, one subject a file. Importing a file adds its actions."""

from . import attention, memory, preview, transfer  # noqa: F401
