"""From what a user does to an item, to a correction that says what it means."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gleanery.core.corrections import Action, Anchor, Correction, listed
from gleanery.core.documents import Evidence
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.facts import PASSAGE, Fact, places
from gleanery.core.folding import fold
from gleanery.core.notes import Note
from gleanery.core.rows import Facts
from gleanery.core.sheets import Sheet, Texts
from gleanery.corrections import anchors, selected, timing, typed
from gleanery.corrections.anchors import Documents
from gleanery.corrections.answer import Corrected
from gleanery.corrections.finding import Finder
from gleanery.corrections.matching import anchoring, key, lacking
from gleanery.corrections.selected import Selected

MOST_ANCHORS = 10
_THERE = "{table} already has this item, with {cells}. Edit it to change that."
_NOT_ADDED = "{table} already had this item, so none was added."
_NOT_CITED = "No sentence that cites “{name}” has the words “{quote}”. Copy them exactly."


@dataclass(frozen=True)
class Item:
    """A row of a corrected answer."""

    answer: Corrected
    table: Sheet
    at: int

    @property
    def fact(self) -> Fact:
        return self.answer.facts[self.at]

    @property
    def origin(self) -> Fact:
        return self.answer.origins[self.at]


def about_item(
    action: Action,
    item: Item,
    column: str = "",
    old: str = "",
    new: Texts | None = None,
    chosen: Selected | None = None,
) -> Correction:
    if item.fact.status == PASSAGE:
        return _about_passage(action, item, column, new or {}, chosen or {})
    table, setting = item.table, item.answer.setting
    new = _spelled_as_known(item.answer, table, new or {})
    if blank := [name for name in table.keys if name in new and not new[name]]:
        raise UsageError(f"The column {blank[0]!r} can't be blank. Reject the item instead.")
    if action == "edit" and old and len(table.cells(item.fact)[column]) == 1:
        column = old = ""  # It sets the cell, whatever a later run finds for it.
    stated = places(item.origin)[:MOST_ANCHORS]
    around = [
        *places(item.fact),
        *(e for c in item.fact.fields.values() for v in c for e in v.evidence),
    ]
    cited = [anchors.anchor(setting.documents, place) for place in stated]
    mined, seen = table.identity(item.origin), table.identity(item.fact)
    of_added = item.fact.corrected == "added"
    correction = Correction(
        action,
        table.kind,
        table.name,
        mined,
        column,
        old,
        new,
        seen={} if seen == mined else seen,
        anchors=(*cited, *_support(table, setting.documents, new, around, chosen or {})),
        verbs=item.origin.found_by if table.shape.reported else (),
        types=_types(table),
        context=setting.context,
        named=table.named,
        words=table.words,
        ways=item.answer.ways(table) if new or of_added else {},
        of_added=of_added,
        query=setting.query_of(table),
    )
    if correction.query and not of_added:
        correction = replace(correction, mined=_mined(setting.documents, item.origin, stated))
    if table.shape.reported:
        correction = timing.dated(correction, setting.documents)
        apart = Finder(item.answer).apart(table, correction, item.at)
        correction = replace(correction, apart=apart)
    return replace(correction, notes=_unread(table, setting.documents, correction))


def _about_passage(
    action: Action, item: Item, column: str, new: Texts, chosen: Selected
) -> Correction:
    """Filling its cells adds a row that cites it. Rejecting it says that it reports no such
    event, and accepting it that the table has its event already."""
    table, setting, (place,) = item.table, item.answer.setting, item.fact.evidence
    if new:
        made = addition(item.answer, table, new, place.doc, place.quote, chosen)
        cited = anchors.dated(setting.documents, anchors.anchor(setting.documents, place))
        return replace(made, anchors=(*made.anchors, cited)) if made.target else made
    if action not in ("accept", "reject") or column:
        raise UsageError("This passage has no cells yet. Edit it to make it a row, or reject it.")
    blank = replace(table.blank(), evidence=(place,))
    return about_item(action, Item(Corrected.of(setting, Facts([blank])), table, 0))


def addition(
    answer: Corrected,
    table: Sheet,
    new: Texts,
    document: str | None,
    quote: str | None,
    chosen: Selected,
) -> Correction:
    """It cites the place that the user names or selects, or else one that has all its main values.

    It changes no value of an item that is there. An event that says more than a like one is
    another event. Any other item that is there is accepted, and has its blanks filled.
    """
    new = _spelled_as_known(
        answer, table, {name: new[name] for name in table.settable if new.get(name)}
    )
    written = [name for name in new if not table.role(name).unwritten]
    main = table.keys or written[:2]
    if not main or any(name not in new for name in main):
        needed = " and ".join(table.keys) or "at least one column"
        raise UsageError(f"A new item of {table.name} needs a value for {needed}.")
    setting = answer.setting
    documents, phrases = setting.documents, [new[n][0] for n in main if n in written]
    named = selected.named(documents, phrases[-1], document, quote)
    named = named or selected.central(documents, chosen.values())
    place = named or anchors.together(documents, phrases)
    if place and table.shape.reported and not quote and (own := documents.get(place.doc)):
        place = anchors.sentence(own, place)
    stated = [place] if place else []
    cited = tuple(anchors.anchor(documents, each) for each in stated)
    correction = Correction(
        "add",
        table.kind,
        table.name,
        new=new,
        anchors=(*cited, *_support(table, documents, new, stated, chosen)),
        types=_types(table),
        context=setting.context,
        named=table.named,
        words=table.words,
        ways=answer.ways(table),
        query=setting.query_of(table),
    )
    if table.shape.reported:
        correction = timing.dated(correction, documents)
    # A sentence that was only looked for may be another event's, so it doesn't say when this was.
    undated = correction if named else replace(correction, anchors=cited)
    like = [at for at in Finder(answer).like(table, undated) if not answer.facts[at].hidden]
    more = {at: lacking(table, answer.facts[at], new) for at in like}
    same = [at for at in like if not (table.shape.reported and more[at])]
    if same:
        return _instead(Item(answer, table, same[0]), more[same[0]], chosen)
    if not named and any(anchoring(table, cited, answer.facts[at]) for at in like):
        correction = replace(correction, anchors=())  # That sentence tells of the other event.
    seen = {name: texts for own in more.values() for name, texts in own.items()}
    return replace(correction, seen=seen, notes=_unread(table, documents, correction))


def _instead(item: Item, more: Texts, chosen: Selected) -> Correction:
    """For the addition of an item that is there, but for `more`."""
    table = item.table
    if filled := {name: texts for name, texts in table.texts(item.fact).items() if name in more}:
        raise UsageError(Note("item-there", _THERE, table=table.name, cells=listed(filled)))
    correction = about_item("edit" if more else "accept", item, new=more, chosen=chosen)
    return replace(correction, notes=(Note("not-added", _NOT_ADDED, table=table.name),))


def _unread(table: Sheet, documents: Documents, correction: Correction) -> tuple[Note, ...]:
    """Checks the sums and dates that it sets, and gives a note on each that stays a text."""
    cited = {each.of: documents.get(each.doc) for each in correction.anchors}
    notes = (
        typed.unread(table, name, text, document.date if document else None)
        for name, texts in correction.new.items()
        for text in texts
        for document in [cited.get(text)]
    )
    return tuple(filter(None, notes))


def about_entity(
    action: Action,
    name: str,
    other: str,
    parts: Texts,
    mentions: Sequence[Evidence],
    documents: Documents,
) -> Correction:
    """It quotes the `mentions` in its `parts`, so that it holds under other documents' ids."""
    cited: list[Anchor] = []
    for id in parts.get("documents", ()):
        own = sorted((each for each in mentions if each.doc == id), key=lambda e: e.start - e.end)
        cited += (anchors.anchor(documents, each, id) for each in own[:2])
    for quote in parts.get("quotes", ()):
        own = [each for each in mentions if f" {fold(quote)} " in f" {fold(each.quote)} "]
        if not own:
            raise GleaneryError(Note("not-cited", _NOT_CITED, name=name, quote=quote))
        cited += (anchors.anchor(documents, each) for each in own)
    target = {"name": (name,), **parts}
    return Correction(action, "entity", "", target, new={"name": (other,)}, anchors=tuple(cited))


def _mined(
    documents: Documents, fact: Fact, stated: Sequence[Evidence]
) -> dict[str, tuple[Anchor, ...]]:
    """For each value and each document that states the row, the nearest words that it cites."""
    return {
        name: tuple(
            anchors.anchor(documents, place, value.text)
            for value in cell
            for id in dict.fromkeys(each.doc for each in stated)
            if (place := anchors.nearest((e for e in value.evidence if e.doc == id), stated))
        )
        for name, cell in fact.fields.items()
    }


def _types(table: Sheet) -> dict[str, str]:
    return {column.name: column.type for column in table.columns if table.shape.reported}


def _support(
    table: Sheet, documents: Documents, new: Texts, around: Sequence[Evidence], chosen: Selected
) -> Iterator[Anchor]:
    texts = (text for name, own in new.items() if not table.role(name).unwritten for text in own)
    for text in dict.fromkeys(texts):
        if place := chosen.get(text) or anchors.near(documents, text, around):
            yield replace(anchors.anchor(documents, place), of=text)


def _spelled_as_known(answer: Corrected, table: Sheet, new: Texts) -> Texts:
    """So that "ada quill" and "Ada Quill" don't become two subjects or classes."""
    grouping = [name for name in table.keys[:-1] if new.get(name)]
    known = {
        (name, key(cell[0].text)): cell[0].text
        for _, fact in (answer.items(table) if grouping else ())
        for name, cell in table.cells(fact).items()
        if name in grouping
    }
    return {**new, **{n: (known.get((n, key(new[n][0])), new[n][0]),) for n in grouping}}
