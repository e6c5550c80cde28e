import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.language.sentences import LONGEST_SENTENCE, split

PIECES = ["Mr. ", "Ada", " ", ". ", "\n", "\n\n", "it", "🙂", '"', "U.S. ", "3.5", "? ", "TARN — A"]


@pytest.mark.parametrize(
    "marked",
    [
        "It rained. |Nobody came.",
        "Mr. J. Quill of Alder Inc. bought 3.5 tonnes in the U.S. last year.",
        "It bought Birch Inc. |The price was low.",
        'She said, "No." |He left.',
        "The company that made the offer last week is\nAlder Mining, which is based in the north.",
        "Mill shuts\n|The old mill on the river closed its doors on Monday after ninety years.",
        "They sold:\n|- Birch\n|- Cedar",
        "Old Mill Shuts for Good |TARN — The mill closed.",
    ],
)
def test_boundaries(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in split(text)] == [s.strip() for s in marked.split("|")]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from([1, 60]))
def test_every_character_is_in_one_sentence_of_bounded_length(piece, times):
    text = piece * times
    spans = split(text)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(
        text.split()
    )
    assert all(0 < end - start <= LONGEST_SENTENCE for start, end in spans)
