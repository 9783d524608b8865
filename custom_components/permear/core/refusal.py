"""A request that cannot be met."""


class RefusalError(Exception):
    """`key` names a sentence in the catalogues, under `section`."""

    section = "refusal"

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values


class NotAllowedError(RefusalError):
    """The actor lacks the right."""


class UnclearError(RefusalError):
    """A name could mean several entities."""

    def __init__(self, phrase: str, names: dict[str, str], most: int) -> None:
        """Offer the first `most`."""
        self.all_ids = list(names)
        names = dict(list(names.items())[:most])
        *others, last = names.values()
        super().__init__("which", others=", ".join(others), last=last)
        self.phrase = phrase
        self.names = names
