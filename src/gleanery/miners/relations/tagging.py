"""The first pass over the biographies, which the workers make from the text to the findings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from gleanery.core.documents import Document
from gleanery.core.protocols import Progress
from gleanery.language.analyser import Analyser
from gleanery.miners.relations import articles, parsing, reading, self_training, signs
from gleanery.miners.relations.articles import Article
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.extraction import Finding, Found, Tagger
from gleanery.miners.relations.identities import People
from gleanery.miners.relations.model import Model
from gleanery.miners.relations.parsing import Life
from gleanery.miners.relations.questions import Wanted
from gleanery.miners.relations.reading import Question, Reader
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.teaching import Taught

CHARACTERS_A_SENTENCE = 150
"""For guessing how many more biographies make enough sentences to train on."""


class Tagged(NamedTuple):
    article: Article
    trained: list[Finding]
    general: list[Finding]
    questions: list[Question]


@dataclass(frozen=True)
class FirstPass:
    lives: Sequence[Life]
    """Those to learn from come first."""
    analyser: Analyser
    people: People
    settings: Settings
    taught: Taught
    progress: Progress

    def found(self, model: Model | None, reader: Reader) -> tuple[Found, Found]:
        """What the trained model finds, and what is found without one. For that the seeds and the
        reader label the first biographies for a CRF, and the reader is then asked of the rest."""
        wanted, (first, read) = reader.named, self.sample()
        open = {article: list(reading.questions(article, wanted)) for article in first}
        answers = self._answers(reader, open, self.settings.least_tokens)
        tagger = self_training.fit(answers, self.settings, self.taught)
        tag = partial(_tagged, model, tagger, self.settings, wanted)
        tagged = tag(read)
        for at, own in enumerate(answers.values()):
            tagged[at] = tagged[at]._replace(general=tagged[at].general + own, questions=[])
        del read, first, open, answers
        tagged += self._rest(len(tagged), tag)
        late = self._answers(reader, {t.article: t.questions for t in tagged if t.questions}, 0)
        general = {t.article: t.general + late.get(t.article, []) for t in tagged}
        return {each.article: each.trained for each in tagged}, general

    def sample(self) -> tuple[list[Article], list[Article]]:
        """The first biographies that are enough to train on, and all that were read for them."""
        read: list[Article] = []
        first: list[Article] = []
        lacking, describe = self.settings.most_sentences, self._describer()
        while lacking > 0 and len(first) < len(self.lives):
            if (done := len(read)) == len(first):
                some = next(parsing.batches(self.lives[done:], lacking * CHARACTERS_A_SENTENCE))
                read += parsing.each(some, self.analyser, describe, self._progress_from(done))
            first.append(read[len(first)])
            lacking -= len(first[-1].sentences)
        return first, read

    def _answers(self, reader: Reader, open: dict[Article, list[Question]], least: int) -> Found:
        size = sum(len(article.document.text) for article in open)
        tokens = least + size // self.settings.characters_a_token
        return reader.findings(open, tokens)

    def _describer(self) -> Callable[[Biography], Article]:
        return partial(articles.of, people=self.people, rejected=self.taught.patterns)

    def _progress_from(self, start: int) -> Progress:
        return lambda step, done, total: self.progress(step, start + done, len(self.lives))

    def _rest(
        self, start: int, tag: Callable[[Sequence[Article]], list[Tagged]]
    ) -> Iterator[Tagged]:
        lives, describe = self.lives[start:], self._describer()

        def work(parsed: Sequence[Biography]) -> list[Tagged]:
            """Runs on a worker. The documents needn't travel back."""
            return [_of(each, Document("", "")) for each in tag(list(map(describe, parsed)))]

        results = parsing.by_batch(lives, self.analyser, work, self._progress_from(start))
        return map(_of, results, (life.document for life in lives))


def _of(tagged: Tagged, document: Document) -> Tagged:
    return tagged._replace(article=replace(tagged.article, document=document))


def _tagged(
    model: Model | None,
    tagger: Tagger | None,
    settings: Settings,
    wanted: Sequence[Wanted],
    read: Sequence[Article],
) -> list[Tagged]:
    """The features are kept only if a pass with paths will need them."""
    least = min(settings.min_confidence, settings.edge_confidence)
    described = list(map(signs.as_features, read)) if model else read
    trained = model.plain.find(described, least) if model else {}
    learned = tagger.find(read, settings.sure) if tagger else {}
    return [
        Tagged(
            articles.with_features(own, model.uses)
            if model and model.with_paths and settings.paths
            else articles.only_names(each),
            trained.get(own, []),
            self_training.findings(each, learned.get(each, ())),
            list(reading.questions(each, wanted)),
        )
        for each, own in zip(read, described, strict=True)
    ]
