"""A loaded pipeline: run in NumPy if it is built like spaCy's own English ones, else by spaCy."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps
from threadpoolctl import ThreadpoolController

from gleanery.core.errors import GleaneryError
from gleanery.core.notes import Note
from gleanery.language import model as models
from gleanery.language.inference.batch import Batch, Floats
from gleanery.language.inference.dependencies import Dependencies, tree_ends
from gleanery.language.inference.encoder import MOST_WORDS, Encoder, Linear
from gleanery.language.inference.entities import Entities
from gleanery.language.parser import Row

Item = TypeVar("Item")

_UNUSED = ["attribute_ruler", "lemmatizer", "senter"]
"""Lemmas come from the lexicon, so these would be a fifth of the time for nothing."""
_ENCODER = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {"@architectures": "spacy.MultiHashEmbed.v2"},
    "encode": {"@architectures": "spacy.MaxoutWindowEncoder.v2", "window_size": 1},
}
_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1"}
_MOVES = {
    "@architectures": "spacy.TransitionBasedParser.v2",
    "extra_state_tokens": False,
    "use_upper": True,
}
_USUAL = {
    "tok2vec": {"factory": "tok2vec", "model": _ENCODER},
    "tagger": {
        "factory": "tagger",
        "model": {"@architectures": "spacy.Tagger.v2", "tok2vec": _LISTENER},
    },
    "parser": {
        "factory": "parser",
        "learn_tokens": False,
        "model": _MOVES | {"state_type": "parser", "tok2vec": _LISTENER},
    },
    "ner": {"factory": "ner", "model": _MOVES | {"state_type": "ner", "tok2vec": _ENCODER}},
}
"""The settings that `NumpyPipeline` relies on."""
_OF_THE_WORD = {"ORTH", "LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}
"""The features that let an embedding be kept for the next use of its word."""
_turn = threading.Lock()


class Pipeline:
    """Any pipeline, run by spaCy: a sentence at a time, or its batch could sway a near tie."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp

    def parse(self, texts: Sequence[str]) -> list[list[Row]]:
        return [
            [
                (
                    t.idx,
                    t.idx + len(t),
                    t.tag_,
                    t.dep_,
                    t.head.i,
                    t.ent_iob_.strip("O") + t.ent_type_,
                )
                for t in doc
            ]
            for doc in map(self._nlp, texts)
        ]

    def tag(self, sentences: Sequence[list[str]]) -> list[list[str]]:
        """Runs the tagger alone, on sentences that are already split into words."""
        docs = (Doc(self._nlp.vocab, words) for words in sentences)
        unused = [name for name in self._nlp.pipe_names if name in ("parser", "ner")]
        return [[token.tag_ for token in self._nlp(doc, disable=unused)] for doc in docs]


class NumpyPipeline(Pipeline):
    """Runs the model's weights in NumPy. spaCy still splits the words and embeds new ones."""

    def __init__(self, nlp: Language) -> None:
        super().__init__(nlp)
        if hasattr(nlp.tokenizer, "max_cache_size"):
            nlp.tokenizer.max_cache_size = MOST_WORDS  # A word that it hasn't kept costs tenfold.
        parts: dict[str, Any] = dict(nlp.pipeline)
        self._encode = Encoder(parts["tok2vec"].model)
        self._tags = np.array(parts["tagger"].labels, object)
        self._score_tags = Linear(parts["tagger"].model.get_ref("softmax"))
        self._dependencies = Dependencies(parts["parser"])
        self._encode_names = Encoder(parts["ner"].model.get_ref("tok2vec").layers[0])
        self._entities = Entities(parts["ner"])

    def parse(self, texts: Sequence[str]) -> list[list[Row]]:
        return _by_sentence(self._tokens, [self._nlp.make_doc(text) for text in texts])

    def tag(self, sentences: Sequence[list[str]]) -> list[list[str]]:
        docs = [Doc(self._nlp.vocab, words) for words in sentences]
        return _by_sentence(lambda batch: self._tagged(batch, self._encode(batch)), docs)

    def _tokens(self, batch: Batch) -> Iterable[Row]:
        vectors = self._encode(batch)
        heads, labels = self._dependencies(batch, vectors)
        return zip(
            batch.offsets.tolist(),
            (batch.offsets + batch.sizes).tolist(),
            self._tagged(batch, vectors),
            labels,
            (heads - batch.starts.repeat(batch.lengths)).tolist(),
            self._entities(batch, self._encode_names(batch), tree_ends(heads)),
            strict=True,
        )

    def _tagged(self, batch: Batch, vectors: Floats) -> list[str]:
        best = batch.choose(self._score_tags(vectors), np.arange(len(vectors)))
        tags: list[str] = self._tags[best].tolist()
        return tags


def _by_sentence(run: Callable[[Batch], Iterable[Item]], docs: Sequence[Doc]) -> list[list[Item]]:
    """Runs the sentences as a batch, and then alone each that had a near tie."""
    found: list[list[Item]] = [[] for _ in docs]
    if filled := [at for at, doc in enumerate(docs) if len(doc)]:
        items = iter(run(batch := Batch([docs[at] for at in filled])))
        for number, at in enumerate(filled):
            found[at] += islice(items, len(docs[at]))
            if number in batch.near_ties and len(filled) > 1:
                found[at] = list(run(Batch([docs[at]])))
    return found


@contextmanager
def running(model: models.Model) -> Iterator[Pipeline]:
    """Lends the pipeline to one thread at a time, and leaves the other cores to other workers."""
    with _turn:
        pipeline = load(models.locate(model))
        with _libraries().limit(limits=1):
            yield pipeline


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


@cache
def load(folder: Path) -> Pipeline:
    try:
        nlp = spacy.load(folder, exclude=_UNUSED)
    except (OSError, ValueError) as error:
        raise GleaneryError(
            Note(
                "model-not-loaded",
                "spaCy can't load the model in {folder} ({cause}). If it is the downloaded one, "
                "delete that folder to have it fetched again; otherwise name another with "
                "{option.model}.",
                folder=folder,
                cause=str(error),
            )
        ) from error
    ops = NumpyOps(use_blis=False)  # NumPy's matrix products are several times faster.
    for _, component in nlp.pipeline:
        if isinstance(model := getattr(component, "model", None), Model):
            for layer in model.walk():
                layer.ops = ops
    _warm_blas()
    return NumpyPipeline(nlp) if _is_usual(nlp) else Pipeline(nlp)


def _warm_blas() -> None:
    """Makes one wide product, so that OpenBLAS has written to all of its buffer.

    Until then the parser's narrow products can take three times as long, as they do on some virtual
    machines with AMD processors.
    """
    with _libraries().limit(limits=1):
        np.ones((64, 512), np.float32) @ np.ones((512, 2048), np.float32)


def _is_usual(nlp: Language) -> bool:
    settings = nlp.config["components"]
    return (
        nlp.pipe_names == list(_USUAL)
        and _includes(settings, _USUAL)
        and all(settings[name]["model"]["maxout_pieces"] > 1 for name in ("parser", "ner"))
        and all(
            set(encoder["embed"]["attrs"]) <= _OF_THE_WORD
            for encoder in (settings["tok2vec"]["model"], settings["ner"]["model"]["tok2vec"])
        )
    )


def _includes(settings: Any, wanted: Any) -> bool:
    if not isinstance(wanted, dict):
        return bool(settings == wanted)
    return all(key in settings and _includes(settings[key], wanted[key]) for key in wanted)
