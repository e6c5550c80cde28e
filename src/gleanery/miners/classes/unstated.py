"""Classes for a corpus that states few, from its own terms: by the reader, and by head words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from gleanery.compute.pool import Pool
from gleanery.core.documents import MarkedUp
from gleanery.language.model import Model
from gleanery.language.neural.oracle import Oracle
from gleanery.miners.classes import terms, variants, words
from gleanery.miners.classes.assembly import ranked, surest_first
from gleanery.miners.classes.items import Class, Instance
from gleanery.miners.classes.known import Vocabulary
from gleanery.miners.classes.options import Options
from gleanery.miners.classes.settings import SETTINGS, TEACHING
from gleanery.miners.classes.teaching import Teaching
from gleanery.miners.classes.terms import Noun, Term


@dataclass(frozen=True)
class Unstated:
    documents: Iterable[MarkedUp]
    """In the order in which to sample them."""
    model: Model
    pool: Pool
    oracle: Callable[[], Oracle] | None
    """Without it, only head words count."""

    def added_to(
        self, stated: Sequence[Class], known: Vocabulary, options: Options, counts: Counter[str]
    ) -> list[Class]:
        """The stated classes and more, unless they are plenty."""
        if sum(len(each.instances) >= SETTINGS.established for each in stated) >= TEACHING.plenty:
            return list(stated)
        classes = {each.name: each for each in stated}
        for noun, instances in self._instances(counts).items():
            label = words.plural(noun)
            old = classes.get(label, Class(label, (), 0, new=known.lacks(label)))
            had = {variants.key(t.lower()) for i in old.instances for t in (i.text, *i.variants)}
            new = [
                replace(each, new=known.lacks(each.text, *each.variants))
                for each in instances
                if each.confidence >= options.min_confidence
                and had.isdisjoint(variants.key(t.lower()) for t in (each.text, *each.variants))
            ]
            every = surest_first([*old.instances, *new])
            if len(every) >= (options.min_instances or SETTINGS.fewest_instances):
                counts["instances that no sentence states"] += len(new)
                confidence = round(fmean(each.confidence for each in every), 3)
                classes[label] = replace(old, instances=every, confidence=confidence)
        return ranked(list(classes.values()))

    def _instances(self, counts: Counter[str]) -> dict[str, list[Instance]]:
        found = terms.collect(self.model, self.documents, self.pool)
        nouns = terms.nouns(found)
        by_head = {noun.text: own for noun in nouns if (own := list(_compounds(noun, found)))}
        if not self.oracle or len(found) < TEACHING.fewest_terms or len(nouns) < TEACHING.rivals:
            return by_head
        teaching = Teaching(found, self.oracle())
        taught = teaching.instances(nouns)
        counts["questions to the reader"] = teaching.questions
        return by_head | taught


def _compounds(noun: Noun, found: Sequence[Term]) -> Iterator[Instance]:
    """The terms that end in a noun, if it is often plural and mostly narrowed by technical words.

    So "glial cells" are cells, while "a hard game" and "heparin therapy" name no kind.
    """
    own = [term for term in found if term.head == noun.text and " " in term.text]
    technical = [term for term in own if terms.is_technical(term.text.split()[:-1])]
    if noun.plural >= TEACHING.plural and len(technical) >= max(
        TEACHING.fewest_seeds, len(own) / 2
    ):
        for term in own:
            if term in technical or term.documents > 1:
                yield term.instance(TEACHING.by_head, ("head word",))
