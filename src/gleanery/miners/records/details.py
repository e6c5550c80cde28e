"""One record a page: which pages have the examples' template, and their records."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from gleanery.miners.looping.repeats import style
from gleanery.miners.records.cells import Scope
from gleanery.miners.records.examples import Example
from gleanery.miners.records.extractors import LABELLED
from gleanery.miners.records.templates import Record, Template
from gleanery.sites.board import ACCEPTED

Builds = Mapping[Scope, frozenset[str]]

EACH_PAGE = "each page of its kind"
_SAME, _NEAR = 0.7, 0.3
"""A page with this share of the record pages' parts is one: with any field, or with most."""
_USUAL = 0.8
"""A part that this share of the record pages have belongs to their template."""
_FOLDER_PAGES, _FOLDER_MARGIN = 5, 0.25
"""Another folder is of another kind if it lacks or adds this share of what so many pages have."""


def builds(pages: Iterable[Scope]) -> Builds:
    """Each page's kinds of cell, without those that every page has with the same text."""
    cells = {scope: set(_cells(scope)) for scope in pages}
    counts = Counter(cell for own in cells.values() for cell in own)
    return {s: frozenset(c[0] for c in own if counts[c] < len(cells)) for s, own in cells.items()}


def _cells(scope: Scope) -> Iterator[tuple[str, str]]:
    for cell, words in zip(scope.view.texts, scope.view.words, strict=True):
        element, label = cell.element, scope.view.label(cell)
        above = style(element.parent) if element.parent and element.parent.tag != "body" else ""
        yield f"{above}>{style(element)} {label.words if label.colon else ''}", words


def read_pages(examples: Sequence[Example], pages: Builds) -> Iterator[Record]:
    seeds = [example.scope for example in examples]
    cores = [_usual(seeds, pages), *(pages[scope] for scope in seeds)]
    likeness = {scope: max(_share(core, pages[scope]) for core in cores) for scope in pages}
    spots = ((e.scope.view, s) for e in examples for own in e.spots.values() for s in own[:10])
    before = (view.label(spot.cell) for view, spot in spots if spot.whole)
    labels = {label.words for label in before if label.close and label.beside}
    near = [s for s in pages if likeness[s] >= _NEAR or len(labels & {*s.view.words}) > 1]
    template = Template(examples, near, EACH_PAGE)
    mains = [own[0] for own in template.extractors.values() if own[0].rule.source != "address"]
    read, wanted = {s: found for s in pages if (found := template.read(s))}, len(mains) or 1
    # Any page has an address, and a title to fall back on.
    shown = {
        scope: sum(e in mains or e.rule.source in ("text", "link") for e, _ in captures.values())
        for scope, captures in read.items()
    }
    sure = [s for s in read if likeness[s] >= _NEAR and shown[s] > max(1, wanted / 2)]
    learned = _usual([*seeds, *sure], pages)
    likeness = {scope: max(likeness[scope], _share(learned, pages[scope])) for scope in read}

    def is_record(scope: Scope) -> bool:
        labelled = sum(extractor.safety == LABELLED for extractor, _ in read[scope].values())
        is_full = shown[scope] >= max(2, wanted / 2) and (likeness[scope] >= _NEAR or labelled > 1)
        return is_full or (likeness[scope] >= _SAME and shown[scope] > 0)

    kept = _without_strangers(seeds, {*filter(is_record, read), *seeds}, pages)
    for scope, captures in read.items():
        like, count = likeness[scope], shown[scope]
        weight = ACCEPTED * (1 + count / wanted if scope in kept else 0.9 * like)
        reason = f"{count} of {wanted} fields, and {like:.0%} of the record pages' structure"
        yield template.record(scope, captures, weight, reason)


def _without_strangers(seeds: Sequence[Scope], near: set[Scope], pages: Builds) -> set[Scope]:
    """Without the other folders that share the seeds' theme but not their parts."""
    homes = {scope.view.home for scope in seeds}
    own = {scope for scope in near if scope.view.home in homes}
    usual, seen = _usual(own, pages), _usual(own, pages, 1 - _USUAL)
    for name in {scope.view.home for scope in near} - homes if len(own) >= _FOLDER_PAGES else ():
        theirs = {scope for scope in near if scope.view.home == name}
        lacking, added = usual - _usual(theirs, pages, 1 - _USUAL), _usual(theirs, pages) - seen
        near = near - theirs if len(lacking | added) > _FOLDER_MARGIN * len(usual) else near
    return near


def _usual(scopes: Collection[Scope], pages: Builds, share: float = _USUAL) -> frozenset[str]:
    counts = Counter(part for scope in set(scopes) for part in pages[scope])
    return frozenset(part for part, count in counts.items() if count >= share * len(set(scopes)))


def _share(core: frozenset[str], build: frozenset[str]) -> float:
    return len(core & build) / len(core) if len(core) > 1 else float(core == build)
