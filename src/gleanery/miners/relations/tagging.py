"""The first pass over the biographies, which the workers make from the text to the findings."""

import pickle
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from gleanery.core.batching import by_size
from gleanery.core.documents import Document
from gleanery.core.protocols import Progress
from gleanery.language.analyser import Analyser, Text
from gleanery.miners.relations import articles, parsing, reading, self_training, signs, skimming
from gleanery.miners.relations.articles import Article
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.extraction import Finding, Found, Tagger
from gleanery.miners.relations.identities import People
from gleanery.miners.relations.model import Model
from gleanery.miners.relations.parsing import Life
from gleanery.miners.relations.questions import Wanted
from gleanery.miners.relations.reading import Question, Reader
from gleanery.miners.relations.relabelling import Marks
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.skimming import Skimmer
from gleanery.miners.relations.subjects import Subject
from gleanery.miners.relations.teaching import Taught

CHARACTERS_A_SENTENCE = 150
"""For guessing how many more biographies make enough sentences to train on."""
_LEFT_BEHIND = Document("", "")
"""In an article that a worker gives back, as its document needn't travel."""


class Packed(NamedTuple):
    """A biography to learn from. Its features pass through the command unopened."""

    life: Life
    data: bytes
    sentences: int
    questions: list[Question]

    def opened(self) -> Article:
        article: Article = pickle.loads(self.data)
        return replace(article, document=self.life.document)


class Tagged(NamedTuple):
    article: Article
    trained: list[Finding]
    general: list[Finding]
    questions: list[Question]


class Learned(NamedTuple):
    tagger: Tagger | None
    skimmer: Skimmer | None
    sample: list[Tagged]


@dataclass(frozen=True)
class FirstPass:
    lives: Sequence[Life]
    """Those to learn from come first."""
    analyser: Analyser
    people: People
    settings: Settings
    taught: Taught
    progress: Progress

    def found(self, model: Model | None, reader: Reader) -> tuple[Found, Found, int]:
        """What the trained model finds, what is found without one, and how many biographies were
        skimmed. The seeds and the reader label the first ones, which teach how to read the rest."""
        settings, sample = self.settings, self.sample(reader.named)
        rest, rate = self.lives[len(sample) :], settings.characters_a_token
        built_in = not (model or reader.named or self.taught.names_a_relation)
        skims = bool(rest) and built_in and not settings.thorough
        open = {Article(each.life.document, "", (), ()): each.questions for each in sample}
        answers = reader.findings(open, settings.least_tokens + _size(open) // rate)
        learn = partial(_learned, model, settings, self.taught, skims)
        sent = [each._replace(questions=[]) for each in sample]
        self.progress("Learning their wording", 0, None)
        (learned,) = self.analyser.parser.pool.map(
            learn, [list(zip(sent, answers.values(), strict=True))]
        )
        tag = partial(_tagged, model, learned.tagger, settings, reader.named)
        tagged = [
            each._replace(article=replace(each.article, document=life.document))
            for each, life in zip(
                [*learned.sample, *self._rest(rest, tag, learned.skimmer)], self.lives, strict=True
            )
        ]
        open = {each.article: each.questions for each in tagged if each.questions}
        rate = settings.skimmed_a_token if skims else rate
        late = reader.findings(open, _size(open) // rate)
        general = {t.article: t.general + late.get(t.article, []) for t in tagged}
        return {each.article: each.trained for each in tagged}, general, len(rest) * skims

    def sample(self, named: Sequence[Wanted] = ()) -> list[Packed]:
        """The first biographies that are enough to train on."""
        first: list[Packed] = []
        lacking, pack = self.settings.most_sentences, partial(_packed, self._describer(), named)
        while lacking > 0 and (lives := self.lives[len(first) :]):
            some = next(by_size(lives, lacking * CHARACTERS_A_SENTENCE, parsing.size))
            made = parsing.each(some, self.analyser, pack, self._progress_before(lives))
            for life, each in zip(some, made, strict=True):
                if lacking > 0:
                    first.append(Packed(life, *each))
                    lacking -= first[-1].sentences
        return first

    def _describer(self) -> Callable[[Biography], Article]:
        return partial(articles.of, people=self.people, rejected=self.taught.patterns)

    def _progress_before(self, rest: Sequence[Life]) -> Progress:
        total = len(self.lives)
        return lambda step, done, _: self.progress(step, total - len(rest) + done, total)

    def _rest(
        self,
        lives: Sequence[Life],
        tag: Callable[[Sequence[Article]], list[Tagged]],
        skimmer: Skimmer | None,
    ) -> Iterator[Tagged]:
        describe, progress = self._describer(), self._progress_before(lives)
        return parsing.by_batch(
            lives, self.analyser, lambda parsed: tag(list(map(describe, parsed))), progress, skimmer
        )


def _size(read: Iterable[Article]) -> int:
    return sum(len(article.document.text) for article in read)


def _packed(
    describe: Callable[[Biography], Article], named: Sequence[Wanted], parsed: Biography
) -> tuple[bytes, int, list[Question]]:
    article = describe(parsed)
    data = pickle.dumps(replace(article, document=_LEFT_BEHIND))
    return data, len(article.sentences), list(reading.questions(article, named))


def _learned(
    model: Model | None,
    settings: Settings,
    taught: Taught,
    skims: bool,
    sample: Sequence[tuple[Packed, list[Finding]]],
) -> Learned:
    """From biographies, each with the reader's findings."""
    read, skimmer = {each.opened(): own for each, own in sample}, None
    if skims:
        skimmer, read = _skimmed(read, [each.life.subject for each, _ in sample], taught)
    tagger = self_training.fit(read, settings, taught)
    tagged = _tagged(model, tagger, settings, None, list(read))
    for each, own in zip(tagged, read.values(), strict=True):
        each.general.extend(own)
    return Learned(tagger, skimmer, tagged)


def _skimmed(read: Found, subjects: Sequence[Subject], taught: Taught) -> tuple[Skimmer, Found]:
    """What their findings teach of where to look, and them without the other sentences, so that
    the CRF learns from such sentences as it will be given."""
    known = []
    for (article, own), subject in zip(read.items(), subjects, strict=True):
        text, marks = Text(article.document), Marks(article, taught)
        starts = [each.start for each in (*self_training.seeded(article), *own)]
        starts += [each.start for each in (*marks.right, *marks.wrong)]
        after = (bisect_right(text.spans, at, text.body, key=attrgetter("start")) for at in starts)
        known.append((text, subject, {number - 1 for number in after}))
    skimmer, thinned = skimming.fit(known), {}
    for (article, own), (text, subject, stating) in zip(read.items(), known, strict=True):
        kept = {text.spans[number].start for number in (*stating, *skimmer.wanted(text, subject))}
        sentences = tuple(each for each in article.sentences if each.span[0] in kept)
        thinned[replace(article, sentences=sentences)] = own
    return skimmer, thinned


def _tagged(
    model: Model | None,
    tagger: Tagger | None,
    settings: Settings,
    named: Sequence[Wanted] | None,
    read: Sequence[Article],
) -> list[Tagged]:
    """With the questions that are left, unless `named` is None. The features are kept only if a
    pass with paths will need them."""
    least = min(settings.min_confidence, settings.edge_confidence)
    described = list(map(signs.as_features, read)) if model else read
    trained = model.plain.find(described, least) if model else {}
    learned = tagger.find(read, settings.sure) if tagger else {}
    uses = model.uses if model and model.with_paths and settings.paths else None
    tagged = []
    for each, own in zip(read, described, strict=True):
        kept = articles.with_features(own, uses) if uses else articles.only_names(own)
        general = self_training.findings(each, learned.get(each, ()))
        open = [] if named is None else list(reading.promising(each, named, general))
        kept = replace(kept, document=_LEFT_BEHIND)
        tagged.append(Tagged(kept, trained.get(own, []), general, open))
    return tagged
