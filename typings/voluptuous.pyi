# Home Assistant makes `voluptuous` an alias of probatio, and types its own functions with the latter.
from probatio import *  # noqa: F403
