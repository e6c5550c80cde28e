from itertools import pairwise
from random import Random

import pytest

from gleanery.core.documents import Document
from gleanery.miners.relations import articles, parsing, pieces, syntax
from gleanery.miners.relations.identities import People

BIOGRAPHY = "Ada Quill (born 4 March 1931) is a botanist. She lives in Perth."


@pytest.mark.parametrize(
    ("title", "text", "subject"),
    [
        ("Ada Quill", "She lives in Perth.", "Ada Quill"),
        ("Ada Quill (botanist)", BIOGRAPHY, "Ada Quill (botanist)"),
        ("Ada Quill | Tarn College", BIOGRAPHY, "Ada Quill"),
        ("Tarnwick Bush", "He was a banker.", "Tarnwick Bush"),
        ("", BIOGRAPHY, "Ada Quill"),
        ("About our director", BIOGRAPHY, "Ada Quill"),
        ("Obituary: Mary Quill", "She lived in Perth.", "Mary Quill"),
        ("Quill, Ada, 1931-2009", "She lived in Perth.", "Ada Quill (1931-2009)"),
        ("Quill, Ada (botanist)", "She lived in Perth.", "Ada Quill (botanist)"),
        ("Ada Quill, Baroness Tarn", "She lived in Perth.", "Ada Quill, Baroness Tarn"),
        ("Mary, Queen of Tarn", "She lived in Perth.", "Mary, Queen of Tarn"),
        ("Albert, Prince Consort", "He lived in Perth.", "Albert, Prince Consort"),
        ("Tom Quill, Jr.", "He lived in Perth.", "Tom Quill, Jr."),
        ("", "Born in Leeds in 1950, Colin Quill studied law.", "Colin Quill"),
    ],
)
def test_the_subject_is_the_title_or_else_in_the_first_sentence(analyser, title, text, subject):
    (life,), _ = parsing.sort([Document("d", text, title)], analyser)
    assert life.subject.name == subject


@pytest.mark.parametrize(
    ("title", "text", "reason"),
    [
        ("Tarnwick", "Tarnwick is a band from Perth. He sings.", "no person (band)"),
        ("Ada and Tom Quill", "Ada Quill and Tom Quill were painters.", "several subjects"),
        ("Quill wins vote", "Ada Quill said on Monday that she had won.", "neither its title"),
        ("Ada Quill", "", "no text"),
        ("Mary Quill", "Mary Quill is a novel by Tom Marsh. She weds.", "no person (novel)"),
    ],
)
def test_a_document_with_no_single_subject_is_skipped(analyser, title, text, reason):
    lives, (skipped,) = parsing.sort([Document("d", text, title)], analyser)
    assert not lives
    assert reason in skipped.reason


def test_namesakes_are_told_apart_by_their_years_of_birth(analyser):
    texts = [
        ("John Quill", "John Quill (1801–1870) was a farmer."),
        ("John Quill", "Biography\n\nJohn Henry Quill was born in Ohio in 1975."),
        ("Ada Quill", BIOGRAPHY),
        ("Ada Quill", "Ada Quill (1931–2009) was a botanist."),
        ("Ada Quill", "Mary Quill (born 1960) is her daughter."),
    ]
    lives, _ = parsing.sort([Document(text, text, title) for title, text in texts], analyser)
    names = [life.subject.name for life in lives]
    assert names == ["John Quill (born 1801)", "John Quill (born 1975)", *["Ada Quill"] * 3]


def test_pronouns_stand_for_the_subject_until_another_is_the_topic(read):
    text = "Ada Quill was a poet. Her mother lived in Perth, where she taught. Quill met him."
    (parsed,) = read([Document("d", text, "Ada Quill")])
    own = [t.text for s in parsed.sentences for t in s.tokens if parsed.is_subject(t)]
    assert own == ["Ada Quill", "Her", "Quill"]


@pytest.mark.parametrize(
    ("text", "hedge"),
    [
        ("He played for Tarnside United.", ""),
        ("He never played for Tarnside United.", "denied"),
        ("It is a myth that he was born in Paris.", "denied"),
        ("He read a book about Tarnside United.", "about"),
    ],
)
def test_hedges(read, text, hedge):
    (parsed,) = read([Document("d", text, "Tom Quill")])
    assert syntax.hedge(parsed.sentences[0].tokens[-2], {}) == hedge


def test_pieces_are_in_order_and_match_the_text_whatever_the_links(read):
    random = Random(5)
    words = ["Dr Ada Quill", "4 March 1931", "1931–2009", "Irish-Canadian", "(", ")", ",", "\n"]
    words += ["Alder Mining Corp", "$5 million", "was born in", "Zoë 😀", ". She", "[12]", " "]
    for _ in range(40):
        text = " ".join(random.choices(words, k=14)) + " end."
        cuts = sorted(random.sample(range(len(text)), 6))
        links = [{"start": a, "end": b, "entity": "X"} for a, b in pairwise(cuts)][::2]
        document = Document("d", text, "Ada Quill", fields={"links": links})
        (parsed,) = read([document])
        cut = [piece for sentence in parsed.sentences for piece in pieces.cut(parsed, sentence)]
        assert all(piece.text == text[piece.start : piece.end] != "" for piece in cut)
        assert all(one.end <= following.start for one, following in pairwise(cut))
        mentions = articles.of(parsed, People([])).mentions()
        assert {(m.start, m.end) for m in mentions} <= {(p.start, p.end) for p in cut}
