"""What a search box finds."""

from collections.abc import Iterable


def is_found(search: str, language: str, texts: Iterable[str | None]) -> bool:
    """Tell whether these texts hold every word of a search."""
    held = " ".join(filter(None, texts)).casefold()
    return all(word in held for word in search.casefold().split())
