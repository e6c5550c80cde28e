import random

import numpy as np
import pytest
import spacy

from gleanery.core.protocols import quiet
from gleanery.language.inference.batch import NEAR_TIE, Batch
from gleanery.language.inference.encoder import Linear
from gleanery.language.inference.pipeline import NumpyPipeline, Pipeline, load, running
from gleanery.language.model import find

INFERENCE = "gleanery.language.inference"
INVENTED = [
    "Alder Mining Corp said on Monday that it would buy Birch Foods Inc for $5.2 million.",
    "Ada Quill, who was born in Tarn in 1921, didn't marry until she'd left Elm College.",
    "Which of the two firms did the board think that Mr. Hazel wanted to merge with?",
    "A report came out yesterday on the talks.  Nobody read it.\nThe U.S. unit can't be sold!",
    "What did she say the money was for?",
    "ROWAN STEEL <RWN> TO CUT 300 JOBS",
    "Café Zoë’s owner 🙂 wrote to help@example.org (twice).",
    " ",
    "Yes",
]


def jumbled(count):
    """Nonsense takes the parser through its repairs, breaks and crossing arcs."""
    rng, words = random.Random(0), " ".join(INVENTED).split(" ")
    starts = (rng.randrange(len(words)) for _ in iter(int, 1))
    return [
        " ".join(word for _ in range(rng.randint(1, 9)) for word in words[next(starts) :][:4])
        for _ in range(count)
    ]


@pytest.fixture(scope="module")
def plain(model):
    return spacy.load(model.folder, exclude=["attribute_ruler", "lemmatizer"])


def test_the_parses_are_spacys(model, plain):
    texts = [*INVENTED, "", *jumbled(120)]
    with running(model) as pipeline:
        assert isinstance(pipeline, NumpyPipeline)
        ours = pipeline.parse(texts)
        assert pipeline.parse([""]) == [[]]
    theirs = Pipeline(plain).parse(texts)
    assert ours == theirs


def test_the_tags_of_given_words_are_spacys(model, plain):
    sentences = [text.split() for text in INVENTED]
    with running(model) as pipeline:
        assert pipeline.tag(sentences) == Pipeline(plain).tag(sentences)
        assert pipeline.tag([[]]) == [[]]


def test_a_batch_moves_scores_by_far_less_than_a_near_tie(model, plain):
    docs = [plain.make_doc(text) for text in [*jumbled(20), *INVENTED]]
    with running(model) as pipeline:
        together = pipeline._score_tags(pipeline._encode(Batch(docs)))
        alone = [pipeline._score_tags(pipeline._encode(Batch([doc]))) for doc in docs]
    assert abs(together - np.concatenate(alone)).max() < NEAR_TIE / 10


def test_near_ties_are_settled_alone_however_a_batch_rounds(model, monkeypatch):
    texts, rng, exact = jumbled(40), np.random.default_rng(0), Linear.__call__

    def rounded_badly(layer, rows):
        scores = exact(layer, rows)
        is_last = scores.shape[1] != 64  # The other linear layers only narrow the vectors.
        return scores + is_last * rng.uniform(-0.2, 0.2, scores.shape) * (len(batches[-1]) > 1)

    batches = []
    with running(model) as pipeline:
        alone = [pipeline.parse([text])[0] for text in texts]
        monkeypatch.setattr(Linear, "__call__", rounded_badly)
        monkeypatch.setattr(f"{INFERENCE}.pipeline.Batch", lambda d: batches.append(d) or Batch(d))
        assert pipeline.parse(texts) != alone
        monkeypatch.setattr(f"{INFERENCE}.batch.NEAR_TIE", 0.4)
        assert pipeline.parse(texts) == alone


def test_a_pipeline_of_another_build_is_run_by_spacy_and_cached_apart(model, tmp_path):
    nlp = spacy.load(model.folder)
    ruler = nlp.add_pipe("entity_ruler", before="ner")
    ruler.add_patterns([{"label": "DRUG", "pattern": "zorbex"}])
    nlp.to_disk(tmp_path)
    [words] = load(tmp_path).parse(["She took zorbex."])
    assert words[2] == (9, 15, words[2][2], "dobj", 1, "BDRUG")
    assert find(str(tmp_path), quiet).name != model.name
