import pytest

from .story import Story


@pytest.fixture
def story(tmp_path):
    return Story(tmp_path)
