import pytest

from custom_components.permear.language.reading.search import Row, Search

DATE = "Monday 2 February 2026 08:10 Score 4"


def finds(typed, shown, language="en"):
    return Search(typed, [language]).finds(Row([shown, None], lambda: [DATE]))


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "engineer", "Engineers"),
        ("en", "battery", "batteries"),
        ("en", "leaking", "leaked"),
        ("de", "Tür", "TUREN"),
        ("de", "Haus", "Häuser"),
        ("de", "Straße", "strassen"),
        ("pt-BR", "portão", "portões"),
        ("pt-BR", "garagem", "garagens"),
        ("pt-BR", "aberta", "abertos"),
        ("en", "-12.5", "\u221212,5"),
        ("en", "CO₂", "co2"),
        ("en", "12°C", "12 °C"),
    ],
)
def test_two_forms_of_a_word_find_each_other(language, one, other):
    assert finds(one, f"({other}).", language)
    assert finds(other, f"({one}).", language)


@pytest.mark.parametrize("typed", ["Kühlraum unter \u221212,5 °C", "sensor.freezer_2", "冷蔵庫が開いています"])
def test_a_row_stays_found_while_its_words_are_typed(typed):
    shown = "Kühlraum: unter -12,5 °C, sensor.freezer_2, 冷蔵庫が開いています"
    assert [end for end in range(len(typed) + 1) if not finds(typed[:end], shown, "de")] == []


@pytest.mark.parametrize(
    ("typed", "shown", "is_found"),
    [
        ("melder", "Rauchmelder", True),
        ("Türen", "Haustür", True),
        ("12", "-12 °C", True),
        ("7734", "AB-7734", True),
        ("8:10", "at 08:10", True),
        ("%", "12 %", True),
        ("-12", "12 °C", False),
        ("12", "112", False),
        ("%", "12 °C", False),
        ("Rauch Keller", "Rauchmelder Flur", False),
        ("sensor.flur", "sensor.keller Flur", False),
        ("Box 2 Feb", "Box 7", True),
        ("score 4", "Box 7", True),
        ("8:10", "Box 7", True),
        ("Box 2", "Box 7", False),
        ("Box 202", "Box 7", False),
        ("day", "Box 7", False),
    ],
)
def test_every_word_must_be_there(typed, shown, is_found):
    assert finds(typed, shown, "de") is is_found
