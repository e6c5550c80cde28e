from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.store.passages import LONGEST_PASSAGE, split

PIECES = ["word", "é", "😀", " ", ". ", "\n", "\n\n", "\r\n \r\n", "Many words. " * 70, "x" * 900]


def test_a_blank_line_ends_a_passage_and_a_line_break_does_not():
    text = "One\nline.\n \nTwo."
    assert [text[start:end] for start, end in split(text)] == ["One\nline.", "Two."]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_passages_are_ordered_bounded_and_hold_everything(text):
    spans = list(split(text))
    edges = [offset for span in spans for offset in span]
    assert edges == sorted(edges)
    assert all(0 < end - start <= LONGEST_PASSAGE for start, end in spans)
    assert "".join("".join(text[a:b] for a, b in spans).split()) == "".join(text.split())
