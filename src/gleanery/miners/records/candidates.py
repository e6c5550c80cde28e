"""Every rule that would give a known value from one of its places."""

from collections.abc import Iterator
from itertools import islice

from gleanery.miners.records.cells import Cell, Scope
from gleanery.miners.records.cuts import Cut, cuts
from gleanery.miners.records.examples import Example, Spot, agreement, listed
from gleanery.miners.records.rules import Capture, Reach, Rule, extend, neighbour, reaches
from gleanery.miners.records.traits import Trait, matching, values

_MOST_CUTS, _MOST_MARKS, _LONGEST_LIST = 8, 4, 30
_WORDED = ("label", "opening", "header", "caption")
_CONTEXTS = (*_WORDED, "target", "column", "shape", "next", "child", "line")


def rules_for(example: Example, column: str) -> Iterator[Rule]:
    """From its plainest places. Where it fills a cell, its mentions in long texts don't count."""
    spots = sorted(example.spots[column], key=lambda spot: spot.rest)
    for is_datum, most in ((False, 6), (True, 3)):
        own = [spot for spot in spots if is_datum == (spot.cell.source == "datum")]
        own = [s for s in own if s.rest <= 25 or not own[0].whole or s.cell.element.within("h1")]
        for spot in own[:most]:
            yield from _rules(example.known[column], example.scope, spot)


def _rules(value: str, scope: Scope, spot: Spot) -> Iterator[Rule]:
    view, head, line = scope.view, spot.cell, scope.view.line(spot.cell)
    for _ in range(_LONGEST_LIST if head.source == "text" else 0):
        before = neighbour(view, head, -1)
        head = before if before and before.start >= scope.start else head
    starts = [(head, [Reach()])] if head != spot.cell else []
    starts.append((spot.cell, reaches(view, spot.cell, spot.end)))
    if scope.root and head.source == "text" and line.start >= scope.start:
        starts.append((view.texts[view.page.piece_at(line.start)], [Reach("lines", 1)]))
    for cell, options in starts:
        ways = list(islice(_ways(value, scope, spot, cell, options), _MOST_CUTS))
        for traits in _conditions(scope, cell) if ways else ():
            found = matching(scope, cell.source, traits)
            leads = view.of(next(iter(found), cell)) == view.of(cell)
            for reach, cut in ways:
                is_filter = cut.form or (cut.left and cut.left.wordy)
                if leads or scope.root or (is_filter and len(found) <= _LONGEST_LIST):
                    yield Rule(cell.source, traits, reach, cut)


def _ways(
    value: str, scope: Scope, spot: Spot, cell: Cell, options: list[Reach]
) -> Iterator[tuple[Reach, Cut]]:
    view, text = scope.view, scope.view.page.text
    if cell.source in ("link", "address") or cell.name == "src":
        yield Reach(), Cut()
        return
    seen: set[tuple[Reach, Cut]] = set()
    for reach in options:
        stretches = extend(scope, cell, reach)
        outer = next((s for s in stretches if s[0] <= spot.start and spot.end <= s[1]), None)
        for cut in cuts(text, outer, (spot.start, spot.end)) if outer else [Cut()]:
            spans = [span for stretch in stretches for span in cut.apply(text, *stretch)]
            if cut.split and spot.whole and len(listed(value)) <= len(listed(view.of(cell))):
                continue
            is_repeat = reach.unit == "pieces" and not reach.amount and len(spans) == 1 and seen
            if is_repeat and (cut != Cut() or not spot.whole):
                continue
            texts = Capture(cell, spans).texts(view)
            if texts and texts[-1].endswith(".") and not value.endswith("."):
                cut = cut._replace(unstopped=True)
            if (reach, cut) not in seen and agreement(value, texts):
                seen.add((reach, cut))
                yield reach, cut


def _conditions(scope: Scope, cell: Cell) -> list[tuple[Trait, ...]]:
    def traits(kind: str) -> list[Trait]:
        found = values(scope, cell, kind)[: 1 if kind == "label" else None]
        return [Trait(kind, each) for each in found if kind != "caption" or cell.source == "link"]

    if cell.source == "address":
        return [()]
    path, marks, name = traits("path")[0], traits("mark")[:_MOST_MARKS], Trait("datum", cell.name)
    if cell.source == "heading" or cell.element.tag in ("meta", "title", "script"):
        return [(name,)]
    if cell.source == "datum":
        return [(name, path), *((name, each) for each in (*marks, *traits("child")))]
    inner = path if scope.root else traits("tail")[0]
    places: list[tuple[Trait, ...]] = [(mark, path) for mark in marks]
    places += [(mark, inner) for mark in marks] + [(marks[0], mark, inner) for mark in marks[1:]]
    places += [(path,), (inner,), *((mark,) for mark in marks[:2])]
    places += [(block,) for block in traits("block") if scope.root]
    told = [trait for kind in _CONTEXTS for trait in traits(kind)]
    contexts: list[tuple[Trait, ...]] = [(trait,) for trait in told]
    columns = (trait for trait in told if scope.root and trait.kind in ("header", "column"))
    contexts += [(trait, *traits("line")) for trait in columns]
    worded = [(trait,) for trait in told if trait.kind in (*_WORDED, "target")]
    found: list[tuple[Trait, ...]] = []
    for place in places:
        is_enough = len(matching(scope, cell.source, place)) == 1 and place != (path,)
        found += [(*place, *context) for context in [(), *(worded if is_enough else contexts)]]
    alone = [(trait,) for trait in (*told, *traits("main")) if trait.kind in (*_WORDED, "main")]
    return list(dict.fromkeys([*found, *([*contexts, ()] if scope.root else alone)]))
