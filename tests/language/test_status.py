import pytest

from gleanery.language.factuality import status


@pytest.mark.parametrize(
    ("words", "word", "expected"),
    [
        ("We describe quilparin-induced hepatitis.", "induced", "happened"),
        ("We describe possible quilparin-induced hepatitis.", "induced", "possible"),
        ("There was no evidence of quilparin-induced hepatitis.", "induced", "denied"),
        ("The cream may cause rashes.", "rashes", "possible"),
        ("The boy did not develop hepatitis.", "hepatitis", "denied"),
        ("Alder Corp is issuing a recall of its kettles.", "recall", "happened"),
        ("Alder Corp is considering a recall of its kettles.", "recall", "planned"),
        ("There may be a leak.", "leak", "possible"),
        ("Crews checked a suspected leak.", "leak", "possible"),
        ("The crew did not believe the leak was large.", "leak", "happened"),
        ("The leak may affect the town.", "leak", "happened"),
        ("The owner may be liable.", "liable", "possible"),
        ("The owner was not legally liable.", "liable", "denied"),
        ("The flour may be contaminated with lead.", "contaminated", "possible"),
        ("The owner could be fined up to $900.", "fined", None),
    ],
)
def test_any_word_has_a_status(parsed, words, word, expected):
    [token] = [token for token in parsed(words).tokens if token.text == word]
    assert status(token) == expected
