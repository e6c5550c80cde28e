import pytest

from gleanery.language.mentions import describe


@pytest.mark.parametrize(
    ("words", "running"),
    [
        ("Alder has raised $24 million in total to date.", [True]),
        ("Alder has now borrowed a total of $24m.", [True]),
        ("To date, Alder has given $24m.", [True]),
        ("Alder raised $5m, bringing the total raised to date to $24m.", [False, True]),
        ("The $5m gift brings its total giving to $24m.", [False, True]),
        ("Alder gave $5m and has given $24m so far.", [False, True]),
        ("Alder was fined a total of $5m.", [False]),
        ("Alder paid $5m in its largest deal to date.", [False]),
    ],
)
def test_a_running_total_is_marked(parsed, words, running):
    sentence = parsed(words)
    assert [describe(sentence, t).cumulative for t in sentence.tokens if t.is_money] == running


@pytest.mark.parametrize(
    ("words", "vague"),
    [("the affected product", True), ("the above product", True), ("the dairy product", False)],
)
def test_a_phrase_that_only_points_back_is_vague(parsed, words, vague):
    sentence = parsed(f"Alder Corp is recalling {words}.")
    [noun] = [token for token in sentence.tokens if token.text == "product"]
    assert describe(sentence, noun).vague == vague
