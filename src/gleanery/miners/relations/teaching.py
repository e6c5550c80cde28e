"""The user's corrections as known facts, as missing edges, and as merged nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from gleanery.core.corrections import Anchor
from gleanery.core.documents import Document, Evidence
from gleanery.core.folding import fold
from gleanery.core.lessons import NONE, Judged, Lessons
from gleanery.core.sheets import Texts
from gleanery.miners.relations.articles import Article
from gleanery.miners.relations.items import Triple
from gleanery.miners.relations.joints import Joints
from gleanery.miners.relations.paths import Graph
from gleanery.miners.relations.words import BUILT_IN, KIN

USER = "user"
Key = tuple[str, str, str]


class Taught:
    def __init__(self, lessons: Lessons = NONE) -> None:
        self.patterns = lessons.patterns
        self.items = lessons.of("relation")
        self._merged: dict[str, str] = {}
        for name, into in lessons.merges:
            self._merged = {
                a: into if fold(b) == fold(name) else b for a, b in self._merged.items()
            }
            self._merged[fold(name)] = into
            self._merged.pop(fold(into), None)

    def name(self, name: str) -> str:
        """What it is called after the merges."""
        return self._merged.get(fold(name), name)

    def key(self, subject: str, relation: str, object: str) -> Key:
        return fold(self.name(subject)), relation, fold(self.name(object))

    @cached_property
    def _verdicts(self) -> dict[Key, tuple[bool, Judged]]:
        verdicts = {}
        for item in self.items:
            if item.mined:
                verdicts[self.key(*_parts(item.mined))] = False, item
            verdicts[self.key(*_parts(item.cells))] = not item.rejected, item
        return verdicts

    @cached_property
    def by_subject(self) -> Mapping[str, Sequence[tuple[Key, bool, Judged]]]:
        """Each relation that was judged, and whether it holds. An edit judges two."""
        found = defaultdict(list)
        for key, (holds, item) in self._verdicts.items():
            found[key[0]].append((key, holds, item))
        return dict(found)

    @property
    def names_a_relation(self) -> bool:
        """Whether the user vouches for one that isn't built in."""
        return any(holds and key[1] not in BUILT_IN for key, (holds, _) in self._verdicts.items())

    def denies(self, fact: Triple) -> bool:
        said = self._verdicts and self._verdicts.get(self.key(*fact.key))
        return bool(said and not said[0])

    def facts(self, documents: Mapping[str, Document]) -> list[Triple]:
        """Those that the user vouches for."""
        return [fact_of(item, documents) for holds, item in self._verdicts.values() if holds]

    def is_added(self, fact: Triple) -> bool:
        said = self._verdicts.get(self.key(*fact.key))
        return bool(said and not said[1].mined)

    def graph(self, facts: Iterable[Triple], articles: Iterable[Article] = ()) -> Graph:
        """The `articles` are those that the facts were found in."""
        kept = (fact for fact in facts if not self.denies(fact))
        return Graph(kept, self.name, self.patterns, Joints(articles, self.name).allow)

    def answer(self, found: Sequence[Triple]) -> list[Triple]:
        """The corrections are applied to it later, and know a relation as it was mined. So a denied
        one stays, and an edited one is not given in its new form too."""
        mined = {_written(*t.key) for t in found} if self.items else set()
        judged = {_written(*_parts(item.mined)) for item in self.items if item.mined}
        doubled = {
            self.key(*_parts(item.cells))
            for item in self.items
            if item.mined and _written(*_parts(item.mined)) in mined
        }
        return [
            t
            for t in found
            if _written(*t.key) in judged or not (self.denies(t) or self.key(*t.key) in doubled)
        ]


UNTAUGHT = Taught()


def fact_of(item: Judged, documents: Mapping[str, Document]) -> Triple:
    subject, relation, object = _parts(item.cells)
    own = [documents[id] for id in sorted(item.documents) if id in documents]
    evidence = tuple(place for document in own for place in places(item, document, now=True))
    type = "Person" if relation in KIN else "Thing"
    return Triple(subject, relation, object, 1.0, evidence, (USER,), type)


def places(item: Judged, document: Document, *, now: bool) -> Iterator[Evidence]:
    """Where the object is written, as the user has it `now` or as it was mined."""
    is_typed = now and item.text("object") != item.was("object")
    wanted = item.text("object") if is_typed else ""
    if not item.mined and any(anchor.of == item.text("object") for anchor in item.anchors):
        wanted = item.text("object")  # The user's quote may be a whole sentence.
    for anchor in item.anchors:
        if anchor.of == wanted and (place := _found(anchor, document)):
            yield place


def _found(anchor: Anchor, document: Document) -> Evidence | None:
    if (anchor.doc, anchor.field) != (document.id, "text"):
        return None
    at = document.text.find(anchor.before + anchor.quote + anchor.after)
    start = at + len(anchor.before)
    end = start + len(anchor.quote)
    return Evidence(document.id, "text", start, end, anchor.quote) if at >= 0 else None


def _parts(cells: Texts) -> Key:
    return cells["subject"][0], cells["relation"][0], cells["object"][0]


def _written(subject: str, relation: str, object: str) -> Key:
    return fold(subject), relation, fold(object)
