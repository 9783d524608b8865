import pytest

from tests.scripted_model import add_data_model


@pytest.fixture
async def model(home):
    """The data provider. Unless it is told otherwise, it proposes each message whole as a fact."""
    model = await add_data_model(home.hass)
    model.answer = lambda call: {
        "facts": [
            {"source": said["id"], "text": said["text"], "category": "device", "cues": "", "replaces": 0}
            for said in call.data.get("said", ())
        ]
    }
    await home.configure(data_provider=model.entity_id)
    return model
