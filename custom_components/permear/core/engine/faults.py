"""Keeping one part's failure from the others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn


def _raise(part: str, error: Exception) -> NoReturn:
    raise error


class Faults:
    """A replay stops at the first. A live home sets `report`, and goes on watching."""

    def __init__(self) -> None:
        self.report: Callable[[str, Exception], None] = _raise

    @contextmanager
    def contained(self, part: str) -> Iterator[None]:
        """Report what the block raises. On the path of each state change, a plain `try` is cheaper."""
        try:
            yield
        except Exception as error:
            self.report(part, error)
