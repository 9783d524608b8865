import pytest
from tokenizers import Tokenizer, Truncation

from custom_components.permear.facts.tokenizer import MAX_TOKENS, load_tokenizer

TEXTS = (
    "",
    "  \n",
    "Das Fenster im Gästezimmer ist offen.",
    "A faxineira vem às terças, não é?",
    "A faxineira vem a\N{COMBINING GRAVE ACCENT}s quintas",
    "冷蔵庫のドアが開いています",
    "Пароль от Wi-Fi — AB-7734…",
    'ﬁve ½ m² at 25 °C 😀\t„x“ "y" \\ ] ["a", 1]',
    "Desk 歳 attic beagle",
    "No piece has 𓀀𓀀 in it",
    "Hauptwasserhahn " * 200,
    "x" * 4_000,
)


@pytest.fixture(scope="module")
def ids_of(multilingual_tokenizer):
    return load_tokenizer(multilingual_tokenizer)


def test_the_pieces_in_a_text_give_the_ids_that_the_whole_vocabulary_does(multilingual_tokenizer, ids_of):
    whole = Tokenizer.from_file(str(multilingual_tokenizer)).compile()
    for text in TEXTS:
        assert ids_of(text) == whole.encode(text, padding=None, truncation=Truncation(max_length=MAX_TOKENS)).ids, text


def test_words_beside_invisible_characters_and_markup_are_still_read(ids_of):
    assert set(ids_of("Fenster")) < set(ids_of("a\N{ZERO WIDTH SPACE}b <unk> <mask> Fenster"))
