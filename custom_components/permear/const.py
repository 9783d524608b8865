"""Names that the whole integration shares."""

from typing import Final

DOMAIN: Final = "permear"
TITLE: Final = "PERMEAR"
HIDDEN: Final = "a device you cannot see"
"""What a model reads in the place of an entity that is not exposed to Assist."""
