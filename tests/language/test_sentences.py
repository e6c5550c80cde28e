import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.language.sentences import LONGEST_SENTENCE, label, split

PIECES = ["Mr. ", "Ada", " ", ". ", "\n", "\n\n", "it", "🙂", '"', "U.S. ", "3.5", "? ", "TARN — A"]
PIECES += ["Due date: ", ":"]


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
        "Crane withdrawn due to worn cable |Notice date: April 2, 2019 |Reason for notice: Wear - "
        "Cable |Owner / Operator: Veskey Hoists Ltd. |Region: Tarn",
        "Cargo: Oats, 600kg |Lot Code: 17 |Country Of Origin: Peru |Best Before: 2 May",
        "name: Ada Quill\n|place of birth: Tarn\n|post held: clerk",
        "Vessel:\nThe Marigold\n|Home Port:\nTarn\n|Master:\n\nAda Quill",
        "It sold one thing to Alder: Birch. |The price was low.",
        "Later Quill said: never. |Then Tarbet said: yes. |It went to Alder: a firm.",
        "Alder (NYSE: ALD), Birch (NYSE: BIR) and Cedar (NYSE: CED) rose.",
    ],
)
def test_boundaries(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in split(text)] == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Owner / Operator: Veskey Hoists Ltd.", ("Owner / Operator", "Veskey Hoists Ltd.")),
        ("- Home port:\n Tarn", ("Home port", "Tarn")),
        ("Time of call: 10:30", ("Time of call", "10:30")),
        ("Quill said: no.", None),
        ("The sizes are: small and large.", None),
        ("Doors open at 10:30 today.", None),
        ("Home port:", None),
    ],
)
def test_the_label_and_the_value_of_a_field(words, expected):
    found = label(words)
    assert (found and (found[0], words[found[1] :])) == expected


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from([1, 60]))
def test_every_character_is_in_one_sentence_of_bounded_length(piece, times):
    text = piece * times
    spans = split(text)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(
        text.split()
    )
    assert all(0 < end - start <= LONGEST_SENTENCE for start, end in spans)
