import pytest

from custom_components.permear.core.fact import Category, Fact
from custom_components.permear.language.reading.statements import completes, grounded
from custom_components.permear.models.extraction import Extracted, Message, extract
from custom_components.permear.models.task import MAX_PROMPT


def fact(fact_id, text):
    return Fact(text, Category.DEVICE, id=fact_id, at=0, strength=1)


@pytest.mark.parametrize(
    "said",
    [
        "The light is red right now",
        "The window is open.",
        "I'm baking a cake",
        "Dinner was delicious",
        "Ich bin total müde",
        "Estou fazendo o jantar",
        "Das Licht ist gerade rot",
        "A luz está vermelha agora",
        "Is 25 degrees normal for the lounge",
        "The boiler is in the cellar?",
        "Wie warm ist das Bad",
        "Qual a temperatura da sala",
        "Please turn on the kitchen light",
        "Don't forget to water the plants",
        "Schalte das Licht ein",
        "Desliga a luz da sala",
    ],
)
def test_questions_commands_and_passing_states_are_no_facts(said):
    assert grounded(said, said) is None
    assert grounded(said, f"We have a cat. {said}") is None


@pytest.mark.parametrize(
    "said",
    [
        "Bedtime is 22:30 now.",
        "When the dryer runs, the cellar gets damp.",
        "At night the hall light is always on.",
        "Set point for the lounge is 21.",
        "Our vet is Dr. Example.",
        "Die Mülltonne wird am 3. Mai geleert.",
        "A chave reserva está na garagem.",
        "冷蔵庫は台所にある",
    ],
)
def test_lasting_statements_are_facts(said):
    assert grounded(said, said) == said


@pytest.mark.parametrize(
    ("said", "proposed"),
    [
        ("The filter is model AB-7734.", "The filter is model AB 7734."),
        ("The filter is model AB-7734.", "The filter is model ab-7734."),
        ("The freezer is normally at -18.", "The freezer is normally at 18."),
        ("100 is normal for the NOx sensor.", "100 to 200 is normal for the NOx sensor."),
        ("I don't like the blinds closed.", "I like the blinds closed."),
        ("I love cold bedrooms.", "I hate cold bedrooms."),
        ("I am allergic to nuts.", "The resident is allergic to nuts."),
    ],
)
def test_a_fact_that_strays_gives_way_to_the_residents_sentence(said, proposed):
    assert grounded(proposed, f"Hello there. {said} Thanks!") == said


@pytest.mark.parametrize(
    ("proposed", "is_taken"),
    [
        ("Our dog Rex is allergic to chicken.", True),
        ("Rex is allergic to chicken.", True),
        ("Our dog Rex is allergic to beef.", False),
        ("Our dog Rex is not allergic to chicken.", False),
        ("Our dog Rex is 4 and allergic to chicken.", False),
        ("Our dog is called Rex.", False),
    ],
)
def test_earlier_words_may_only_fill_in_what_a_statement_leaves_out(proposed, is_taken):
    assert completes(proposed, "He is allergic to chicken.", ["Our dog is called Rex."]) == is_taken


async def test_facts_are_judged_by_the_residents_words_and_never_by_confidence(provider, model):
    said = ["What is normal for the NOx sensor?", "By the way, the filter is model AB-7734.", "Bedtime is 22:30."]
    facts = [
        {"source": 0, "text": "Up to 50 is normal for the NOx sensor.", "confidence": 1},
        {"source": 1, "text": "The piano tuner comes in October.", "confidence": 1},
        {"source": 1, "text": "The filter is model AB-7734.", "category": "device", "cues": "part, x", "replaces": 5},
        {"source": 3, "text": "Bedtime is 22:30.", "category": "pattern", "replaces": "4", "confidence": 0.3},
    ]
    model.say({"facts": facts})
    assert await extract(provider, [*map(Message, said)], [fact(4, "Bedtime is 23:00.")], "en") == [
        Extracted(1, "The filter is model AB-7734.", Category.DEVICE, ("part", "x")),
        Extracted(2, "Bedtime is 22:30.", Category.PATTERN, replaces=4),
    ]


async def test_speech_is_batched_whole_and_unscreened(provider, model, add):
    add("lock.safe", "Safe", exposed=False)
    said = ["温" * 4096, *(f"The safe holds {n} coins. " * 30 for n in range(20))]
    model.answer = {"facts": []}
    assert (
        await extract(provider, [*map(Message, said)], [fact(n, f"Fact number {n}.") for n in range(1000)], "en") == []
    )
    assert [entry["text"] for call in model.calls for entry in call.data["said"]] == said
    assert all(len(prompt.encode()) <= MAX_PROMPT for prompt in model.prompts)


async def test_a_command_costs_no_call_and_a_failure_is_not_an_empty_answer(provider, model):
    assert await extract(provider, [Message("Turn on the light")], [], "en") == []
    assert not model.calls
    assert await extract(provider, [Message("We have a cat.")], [], "en") is None
