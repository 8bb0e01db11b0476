import pytest

from gamesum.text.screening import screen


@pytest.mark.parametrize(
    ("language", "text", "reason"),
    [
        ("german", "Good game", "language"),
        ("english", "Корабли здесь прекрасные", "language"),
        ("english", "船がとても楽しい", "language"),
        (None, "Los barcos son lentos pero es un buen juego", "language"),
        (None, "", "empty"),
        (None, "For every like I will eat one more herring", "award farming"),
        (None, "If this review gets 50 likes I buy a boat", "award farming"),
        (None, "pls give me steam points", "award farming"),
        (None, "It deserves every award it got", None),
        (None, "I like every one of the boats and I will be back", None),
        (None, "The café scene in Los Puertos is a la mode", None),
        (None, "fun", None),
    ],
)
def test_screen(language, text, reason):
    assert screen(language, text) == reason
