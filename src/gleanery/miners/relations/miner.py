"""The relation miner: its three ways to learn, and extraction."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from gleanery.core.documents import Document
from gleanery.core.errors import GleaneryError
from gleanery.core.folding import fold
from gleanery.core.notes import Note
from gleanery.core.protocols import Progress, quiet
from gleanery.language.analyser import Analyser
from gleanery.language.neural.oracle import Oracle
from gleanery.miners.relations import (
    articles,
    biography,
    dates,
    extraction,
    implicit,
    labelling,
    parsing,
    questions,
    relabelling,
    sampling,
    self_training,
    sexes,
    signs,
    subjects,
    supervision,
    tagging,
    training,
)
from gleanery.miners.relations.articles import Article
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.identities import People
from gleanery.miners.relations.items import Labelled, Skipped, Triple
from gleanery.miners.relations.labelling import Annotation
from gleanery.miners.relations.model import Model
from gleanery.miners.relations.parsing import Life
from gleanery.miners.relations.reading import Reader
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.teaching import UNTAUGHT, USER, Taught


@dataclass(frozen=True)
class Course:
    """What there is to learn from."""

    annotations: list[Annotation]
    known: list[Triple]
    """The facts that supply paths, with their names resolved."""
    biographies: int
    labels: dict[str, int]
    """How many each relation has."""
    notes: list[Note]
    replaces: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RelationFinder:
    analyser: Analyser
    known: Sequence[Triple] = ()
    """The facts that come from anywhere but this miner."""
    settings: Settings = field(default_factory=Settings)
    progress: Progress = quiet
    taught: Taught = UNTAUGHT
    oracle: Oracle | None = None

    def from_labels(self, labelled: Sequence[Labelled]) -> Course:
        """A course from labelled biographies. One with links is also learned without them."""
        lives, skipped = self.lives_of(labelled)
        by_id, people = {each.document.id: each for each in labelled}, self._people(lives)
        used = [by_id[life.document.id] for life in lives]
        counts = Counter(label.relation for each in used for label in each.labels)
        only_links = labelling.only_links_are_labelled(labelled)

        def annotations(parsed: Biography) -> list[Annotation]:
            views = [parsed, biography.without_links(parsed)] if parsed.links else [parsed]
            own, relations = by_id[parsed.document.id], frozenset(counts)
            return [
                labelling.from_labels(_described(view, people), own, relations, only_links)
                for view in views
            ]

        made = list(
            chain.from_iterable(parsing.each(lives, self.analyser, annotations, self.progress))
        )
        learned = {f.relation for own in training.taught(made).values() for f in own}
        if not learned:
            raise GleaneryError(
                "No label is on a name, a noun or a date in a biography with a subject. "
                'Give each biography its subject as "title", and check the offsets.'
            )
        notes = [
            Note(
                "biography-skipped",
                "Skipped {document}: {reason}. Give it a title.",
                document=each.doc,
                reason=each.reason,
            )
            for each in skipped
        ]
        if unmet := sorted(counts.keys() - learned):
            notes.append(
                Note(
                    "labels-unusable",
                    "Not learned, as their labels are on no name, noun or date, or overlap another "
                    "label: {relations}.",
                    relations=", ".join(unmet),
                )
            )
        labels = {name: count for name, count in counts.most_common() if name in learned}
        once = {each.article.document.id: each for each in reversed(made)}
        replaces = training.taken_over(list(once.values()), self.settings.least_seeds)
        return Course(made, self._resolved(lives), len(lives), labels, notes, replaces)

    def from_facts(self, documents: Sequence[Document]) -> Course:
        lives, _ = parsing.sort(documents, self.analyser, self.progress)
        people, known = self._people(lives), self._resolved(lives)
        facts: defaultdict[str, list[Triple]] = defaultdict(list)
        for fact in (each for each in known if each.found_by != (USER,)):
            facts[fold(fact.subject)].append(fact)
        wanted = _shuffled([life for life in lives if fold(life.subject.name) in facts])
        relations = frozenset(f.relation for life in wanted for f in facts[fold(life.subject.name)])
        relations |= {fact.relation for fact in known if fact.found_by == (USER,)}

        def annotation(parsed: Biography) -> Annotation:
            article = _described(parsed, people)
            return supervision.label(article, facts[fold(article.subject)], relations)

        labelled = parsing.each(wanted, self.analyser, annotation, self.progress)
        annotations, used = sampling.thinned(labelled, self.settings.most_sentences)
        annotations = supervision.corroborated(annotations)
        counts = Counter(f.relation for own in training.taught(annotations).values() for f in own)
        if not counts and self.taught.items:
            return self._from_seeds(lives)
        if not counts:
            raise GleaneryError(
                Note(
                    "no-fact-found",
                    "No fact was found in the stored documents: {biographies:,} of {documents:,} "
                    "are biographies, and {with_facts:,} of those have a subject with facts. "
                    "Add biographies whose titles are the facts' subjects, with {action.add}.",
                    biographies=len(lives),
                    documents=len(documents),
                    with_facts=len(wanted),
                )
            )
        notes = []
        if used < len(wanted):
            template = "A sample of {used:,} of {biographies:,} biographies was enough to train on."
            notes.append(Note("training-sampled", template, used=used, biographies=len(wanted)))
        if bare := sorted(
            life.subject.name for life in lives if fold(life.subject.name) not in facts
        ):
            notes.append(
                Note(
                    "subjects-without-facts",
                    "Left out {count:,} of {biographies:,} biographies, whose subjects have no "
                    "facts under that name, such as {example}.",
                    count=len(bare),
                    biographies=len(lives),
                    example=bare[0],
                )
            )
        if unmet := sorted(
            {f.relation for f in self.known if not self.taught.denies(f)} - counts.keys()
        ):
            template = "Not learned, as no biography read mentions them: {relations}."
            notes.append(Note("relations-unmentioned", template, relations=", ".join(unmet)))
        course = self._corrected(
            Course(annotations, known, used, dict(counts.most_common()), notes), lives
        )
        traits = supervision.traits(course.annotations)
        return replace(course, annotations=supervision.narrowed(course.annotations, traits))

    def corrected(self, course: Course, documents: Sequence[Document]) -> Course:
        """The course with the corrections of these documents as further labels."""
        return self._corrected(course, parsing.sort(documents, self.analyser, self.progress)[0])

    def _corrected(self, course: Course, lives: Sequence[Life]) -> Course:
        if not self.taught.items:
            return course
        people, own = self._people(lives), list(filter(self._is_judged, _shuffled(lives)))
        marked = list(parsing.each(own, self.analyser, lambda parsed: _described(parsed, people)))
        right = (each for one in marked for each in relabelling.Marks(one, self.taught).right)
        labels = Counter(course.labels) + Counter(label.relation for label in right)
        annotations = relabelling.corrected(
            course.annotations, marked, self.taught, frozenset(labels)
        )
        if not any(training.taught(annotations).values()):
            raise GleaneryError("You have rejected every label, which leaves nothing to train on.")
        return replace(course, annotations=annotations, labels=dict(labels.most_common()))

    def _from_seeds(self, lives: Sequence[Life]) -> Course:
        """A course from corrections and the general patterns, so that it has all relations."""
        sample = [each.opened() for each in self._first_pass(self._judged_first(lives)).sample()]
        annotations = self_training.annotations({each: [] for each in sample}, 1, self.taught)
        taught = training.taught(annotations[: len(sample)])
        counts = Counter(finding.relation for own in taught.values() for finding in own)
        if not counts:
            raise GleaneryError(
                "No corrected relation is mentioned in its subject's biography, and the general "
                "patterns find none either. Add biographies, or give a file of labelled ones."
            )
        note = Note(
            "only-corrections",
            "With only corrections to learn from, the general patterns labelled the rest.",
        )
        return Course(
            annotations, self._resolved(lives), len(sample), dict(counts.most_common()), [note]
        )

    def train(self, course: Course) -> Model:
        model = training.fit(
            course.annotations, course.known, self.settings, self.progress, self.taught
        )
        return replace(model, replaces=course.replaces)

    def extract(
        self, lives: Sequence[Life], model: Model | None
    ) -> tuple[list[Triple], dict[str, int]]:
        """The relations by subject, and counts of the work that they took."""
        settings, known, passes = self.settings, self._resolved(lives), 0
        named = list(map(questions.named, settings.named))
        replaced = dict(model.replaces if model else {}) | {w.relation: w.relation for w in named}
        unwanted = [relation for relation, name in replaced.items() if not name]
        reader = Reader(self.oracle, named, unwanted)
        found, general, skimmed = self._first_pass(self._judged_first(lives)).found(model, reader)
        if settings.paths and model and model.with_paths:
            found, passes = extraction.construct(
                found, model.with_paths, known, settings, self.taught
            )
        found = extraction.confident(found, settings.min_confidence)
        general = extraction.consistent(sexes.told(general, self.oracle))
        general = extraction.with_synonyms(general, model.relations if model else ())
        found = extraction.together(found, general, replaced)
        if barred := self.taught.patterns:
            found = {a: [f for f in own if f.found_by not in barred] for a, own in found.items()}
        triples = extraction.triples(extraction.confident(found, settings.min_confidence))
        if settings.paths and (not model or model.with_paths):
            triples = list(implicit.corroborated(triples))
            triples += implicit.infer(
                found, triples, known, model.patterns if model else (), settings, self.taught
            )
        counts = {"passes with paths": passes, "biographies skimmed": skimmed, **reader.counts}
        return sorted(self.taught.answer(dates.merged(triples)), key=_order), counts

    def lives_of(self, labelled: Sequence[Labelled]) -> tuple[list[Life], list[Skipped]]:
        """Whoever labelled a document has vouched that its title is its subject."""
        documents = [each.document for each in labelled]
        lives, skipped = parsing.sort([d for d in documents if not d.title], self.analyser)
        lives += [Life(d, subjects.named(d.title, d)) for d in documents if d.title]
        return _shuffled(parsing.agreed(lives)), skipped

    def _first_pass(self, lives: Sequence[Life]) -> tagging.FirstPass:
        return tagging.FirstPass(
            lives, self.analyser, self._people(lives), self.settings, self.taught, self.progress
        )

    def _judged_first(self, lives: Sequence[Life]) -> list[Life]:
        return sorted(_shuffled(lives), key=lambda life: not self._is_judged(life))

    def _is_judged(self, life: Life) -> bool:
        return fold(self.taught.name(life.subject.name)) in self.taught.by_subject

    def _people(self, lives: Sequence[Life]) -> People:
        return People(
            [*(life.subject.name for life in lives), *(f.subject for f in self._resolved(lives))]
        )

    def _resolved(self, lives: Sequence[Life]) -> list[Triple]:
        """The known facts, with people under the names that their biographies have."""
        people = People(life.subject.name for life in lives)

        def resolve(name: str, but: str = "") -> str:
            """ "Quill, Ada" is turned round only to meet a subject: "Tarn, Georgia" is a place."""
            ordered = subjects.in_order(name)
            found = people.resolve(ordered, but)
            return found if fold(found) in names else people.resolve(name, but)

        names = {fold(life.subject.name) for life in lives}
        users = self.taught.facts({life.document.id: life.document for life in lives})
        resolved = (
            replace(
                fact,
                subject=(subject := resolve(fact.subject)),
                object=resolve(fact.object, subject),
                named=fact.named and fact.object[:1].isupper() and not fact.object[-1].isdigit(),
            )
            for fact in (*self.known, *users)
        )
        return [fact for fact in resolved if not self.taught.denies(fact)]


def _described(parsed: Biography, people: People) -> Article:
    return signs.as_features(articles.of(parsed, people))


def _shuffled(lives: Sequence[Life]) -> list[Life]:
    return sorted(lives, key=lambda life: (training.digest(life.document.text), life.document.id))


def _order(triple: Triple) -> tuple[object, ...]:
    return (
        fold(triple.subject),
        bool(triple.because),
        triple.relation,
        -triple.confidence,
        triple.object,
    )
