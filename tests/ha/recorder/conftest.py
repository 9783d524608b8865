import logging

import pytest

from tests.telegram_server import add_bot


@pytest.fixture
async def home(recorder_mock, bare_home):
    """With a recorder and a bot, and no PERMEAR yet."""
    logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)  # the pytest plugin has it print each query
    await add_bot(bare_home.hass, bare_home.telegram)
    return bare_home
