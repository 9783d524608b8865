"""Turning the stores' own errors into refusals."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from ..core import fact
from ..core.engine.rulebook import MOST_RULES, TooManyRulesError
from ..core.refusal import RefusalError


@contextmanager
def refusing() -> Iterator[None]:
    """Raise a `RefusalError` for whatever the block could not store."""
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
    except sqlite3.Error as error:
        raise RefusalError("storage") from error
