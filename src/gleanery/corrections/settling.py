"""The rows that some corrections are about, made from the corrections alone."""

from collections.abc import Sequence
from dataclasses import replace

from gleanery.core.corrections import Correction
from gleanery.core.facts import Fact, Value
from gleanery.core.rows import Facts
from gleanery.core.shapes import Shape
from gleanery.core.sheets import Column, Sheet
from gleanery.corrections import anchors, matching
from gleanery.corrections.anchors import Documents
from gleanery.corrections.answer import Corrected, Setting
from gleanery.corrections.applying import applied
from gleanery.corrections.editing import Editor
from gleanery.corrections.finding import Finder

UNSURE = 0.5


def settled(made: Sequence[Correction], shape: Shape, documents: Documents) -> Corrected:
    """One table with each row as it was mined, and as the corrections leave it. Only a row that
    the user accepted or added has the confidence 1."""
    types = {name: type for each in made for name, type in each.types.items()}
    added = {name for each in made for name in each.mined if name not in each.target}
    columns = tuple(Column(name, type) for name, type in types.items())
    table = Sheet(shape.kind, shape, columns, added=tuple(added))
    made = [replace(each, table=table.name, words=(), named=(), context="") for each in made]
    answer = Corrected.of(Setting("", (table,), documents), Facts())
    finder, editor = Finder(answer), Editor(documents, {})
    for each in (matching.in_terms_of(table, each, {}) for each in made):
        if each.target and not each.of_added and (row := _as_mined(table, each, editor)):
            like = (answer.origins[at] for at in finder.find(table, each))
            if all(set(matching.disputed(table, f, each.target)) - {table.status} for f in like):
                answer.facts.append(row)
                answer.origins.append(row)
    return applied(answer.setting, Facts(answer.facts), made, documents)


def _as_mined(table: Sheet, correction: Correction, editor: Editor) -> Fact | None:
    """None if its sentences are in none of the documents."""
    stated = editor.resolved(correction, "")
    if not stated:
        return None
    fact = replace(table.blank(), confidence=UNSURE, evidence=stated)

    def value(name: str, text: str) -> Value:
        own = (a for a in correction.mined.get(name, ()) if a.of == text)
        cited = tuple(filter(None, (anchors.resolve(editor.documents, a) for a in own)))
        found = editor.restored(table, name, text, stated, "")
        return replace(found, evidence=cited or found.evidence)

    cited = {
        name: tuple(dict.fromkeys(a.of for a in own)) for name, own in correction.mined.items()
    }
    for name, texts in {**cited, **correction.target}.items():
        fact = table.put(fact, name, tuple(value(name, text) for text in texts))
    return fact
