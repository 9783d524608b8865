"""A request that cannot be met, with the reason in words."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as StorageError

from ..language.writing.words import Words
from . import fact
from .engine.rulebook import MOST_RULES, TooManyRulesError


class RefusalError(Exception):
    """`key` names a sentence under `refusal` in the catalogues."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self._values = values

    def text(self, words: Words) -> str:
        return words.say(f"refusal.{self.key}", **self._values)


class UnclearError(RefusalError):
    """A name could mean several entities."""

    def __init__(self, phrase: str, names: dict[str, str]) -> None:
        super().__init__("which")
        self.phrase = phrase
        self.names = names

    def text(self, words: Words) -> str:
        *others, last = self.names.values()
        return words.say("refusal.which", others=", ".join(others), last=last)


@contextmanager
def refusing() -> Iterator[None]:
    """Turn the stores' own errors into refusals."""
    try:
        yield
    except fact.TooLongError as error:
        raise RefusalError("too_long", limit=error.limit) from error
    except fact.MemoryFullError as error:
        raise RefusalError("memory_full", limit=error.limit) from error
    except fact.FactError as error:
        keys = {fact.EmptyFactError: "empty", fact.DuplicateFactError: "duplicate", fact.ForgottenError: "forgotten"}
        raise RefusalError(keys.get(type(error), "no_such_fact")) from error
    except TooManyRulesError as error:
        raise RefusalError("too_many_rules", limit=MOST_RULES) from error
    except StorageError as error:
        raise RefusalError("storage") from error
