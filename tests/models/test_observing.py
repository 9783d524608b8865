from custom_components.permear.models.observing import EntityDay, observe
from custom_components.permear.storage.tables.observations import Observation

DAY = [
    EntityDay("switch.dryer", "Dryer", "on 2 times, first at 09:10, for 95 min in all"),
    EntityDay("lock.safe", "Safe", "unlocked 7 times"),
]


async def test_only_notes_that_rest_on_an_exposed_entitys_counts_are_kept(provider, model, add):
    add("switch.dryer", "Dryer", exposed=True)
    add("lock.safe", "Safe", exposed=False)
    notes = [
        ("switch.dryer", "Long Run", "The dryer ran for 95 min."),
        ("switch.dryer", "long run", "The dryer ran 2 times."),
        ("switch.dryer", "count", "The dryer ran 7 times."),
        ("switch.dryer", "habit", "The dryer usually starts at 09:10."),
        ("switch.dryer", "habit", "Der Trockner läuft immer um 09:10."),
        ("switch.dryer", "the kind", "<the note>"),
        ("lock.safe", "count", "Unlocked 7 times."),
        ("light.other", "count", "On 2 times."),
    ]
    model.say({"observations": [dict(zip(("entity_id", "key", "text"), note, strict=True)) for note in notes]})
    assert await observe(provider, DAY, "en") == [Observation("switch.dryer", "long_run", "The dryer ran for 95 min.")]
    assert [entry["name"] for entry in model.calls[0].data["day"]] == ["Dryer"]


async def test_a_failure_is_not_an_empty_day(provider, model, add):
    add("switch.dryer", "Dryer", exposed=True)
    model.say({"observations": []})
    assert await observe(provider, DAY, "en") == []
    assert await observe(provider, DAY, "en") is None
