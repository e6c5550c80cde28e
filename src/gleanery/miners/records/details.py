"""One record a page: which pages have the examples' template, and their records."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from gleanery.miners.looping.repeats import style
from gleanery.miners.records.cells import Scope
from gleanery.miners.records.examples import Example
from gleanery.miners.records.extractors import LABELLED
from gleanery.miners.records.settings import Settings
from gleanery.miners.records.templates import Captures, Record, Template
from gleanery.sites.board import ACCEPTED
from gleanery.sites.site import same_address

Build = frozenset[str]

_DOUBTFUL = 0.9
"""A page of another kind stays below acceptance, however like a record's it is."""
_SPOTS_READ = 10
_USUAL = 0.8
"""A part that this share of the record pages have belongs to their template."""


def builds(pages: Mapping[str, Scope]) -> dict[Scope, Build]:
    """Each page's kinds of cell, without those that every page has with the same text."""
    cells = {scope: set(_cells(scope)) for scope in pages.values()}
    counts = Counter(cell for own in cells.values() for cell in own)
    return {
        scope: frozenset(cell[0] for cell in own if counts[cell] < len(cells))
        for scope, own in cells.items()
    }


def _cells(scope: Scope) -> Iterable[tuple[str, str]]:
    view = scope.view
    for cell in view.texts:
        element, label = cell.element, view.label(cell)
        above = style(element.parent) if element.parent and element.parent.tag != "body" else ""
        kind = f"{above}>{style(element)} {label.words if label.colon else ''}"
        yield kind, view.words[cell.piece]


def read_pages(
    examples: Sequence[Example], open_pages: Mapping[Scope, Build], settings: Settings
) -> list[Record]:
    seeds = [example.scope for example in examples]
    likeness = _likeness(seeds, open_pages)
    near = [scope for scope in open_pages if likeness[scope] >= settings.near_template]
    far = [scope for scope in open_pages if likeness[scope] < settings.near_template]
    template = Template(examples, [*near, *_with_labels(examples, far)], settings)
    read = {scope: found for scope in open_pages if (found := template.read(scope))}
    wanted = (
        sum(extractors[0].rule.source != "address" for extractors in template.extractors.values())
        or 1
    )
    shown = {scope: _shown(template, captures) for scope, captures in read.items()}
    full = {scope for scope, count in shown.items() if count >= max(2, wanted / 2)}
    sure = [scope for scope in near if scope in full and shown[scope] > wanted / 2]
    learned = _likeness([*seeds, *sure], open_pages, together=True)
    likeness = {scope: max(likeness[scope], learned[scope]) for scope in read}

    def is_record(scope: Scope) -> bool:
        labelled = sum(extractor.safety == LABELLED for extractor, _ in read[scope].values())
        is_known = likeness[scope] >= settings.near_template or labelled >= 2
        is_same = likeness[scope] >= settings.same_template and (shown[scope] > 0 or scope in seeds)
        return is_same or (scope in full and is_known)

    chosen = list(filter(is_record, read))
    kept = {*chosen, *seeds} - _strangers(seeds, chosen, open_pages, settings)
    records = []
    for scope, captures in read.items():
        like, count = likeness[scope], shown[scope]
        weight = ACCEPTED * (1 + count / wanted if scope in kept else _DOUBTFUL * like)
        reason = f"{count} of {wanted} fields, and {like:.0%} of the record pages' structure"
        records.append(template.record(scope, captures, weight, reason, "each page of its kind"))
    return records


def _with_labels(examples: Sequence[Example], pages: Sequence[Scope]) -> list[Scope]:
    """The pages in other markup that have several of the words before the known values."""
    labels = {
        label.words
        for example in examples
        for spots in example.spots.values()
        for spot in spots[:_SPOTS_READ]
        if spot.whole and (label := example.scope.view.label(spot.cell)).close and label.beside
    }
    return [scope for scope in pages if len(labels.intersection(scope.view.words)) >= 2]


def _shown(template: Template, captures: Captures) -> int:
    """How many fields speak for the page. Any page has an address, and a title to fall back on."""
    return sum(
        capture.cell.source in ("text", "link")
        or (capture.cell.source == "datum" and extractor is template.extractors[column][0])
        for column, (extractor, capture) in captures.items()
    )


def folder(address: str) -> str:
    """The first one of its path."""
    steps = same_address(address.partition("?")[0]).split("/")
    return steps[1] if len(steps) > 2 else ""


def _strangers(
    seeds: Sequence[Scope], near: Sequence[Scope], pages: Mapping[Scope, Build], settings: Settings
) -> set[Scope]:
    """The pages of other folders that share the seeds' theme but not their parts, as news items
    may share a title, an author and a date with articles."""
    folders: defaultdict[str, list[Scope]] = defaultdict(list)
    for scope in dict.fromkeys([*seeds, *near]):
        folders[folder(scope.view.page.address)].append(scope)
    homes = {folder(scope.view.page.address) for scope in seeds}
    own = [scope for name in homes for scope in folders[name]]
    if len(own) < settings.folder_pages:
        return set()
    usual, seen = _usual(own, pages), _usual(own, pages, 1 - _USUAL)
    strangers = set()
    for name in folders.keys() - homes:
        theirs, had = _usual(folders[name], pages), _usual(folders[name], pages, 1 - _USUAL)
        if len(usual - had) + len(theirs - seen) > settings.folder_margin * len(usual):
            strangers.update(folders[name])
    return strangers


def _usual(scopes: Collection[Scope], pages: Mapping[Scope, Build], share: float = _USUAL) -> Build:
    counts = Counter(part for scope in scopes for part in pages[scope])
    return frozenset(part for part, count in counts.items() if count >= share * len(scopes))


def _likeness(
    models: Sequence[Scope], pages: Mapping[Scope, Build], together: bool = False
) -> dict[Scope, float]:
    """The share that each page has of the parts common to the models, or of those of one."""
    usual = _usual(set(models), pages)
    cores = [usual] if together else [usual, *(pages[scope] for scope in models)]
    cores = [core for core in cores if len(core) > 1 or core == pages[models[0]]]
    return {
        scope: max((len(core & build) / len(core) if core else 1 for core in cores), default=0)
        for scope, build in pages.items()
    }
