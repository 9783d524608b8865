"""Names that the whole integration shares."""

from typing import Final

DOMAIN: Final = "permear"
TITLE: Final = "PERMEAR"
ENTRY_VERSION: Final = 3
"""Version 1 was ours too, and version 2 is the earlier PERMEAR's."""
HIDDEN: Final = "a device you cannot see"
"""What a model reads in the place of an entity that is not exposed to Assist."""
