"""Entities across documents: one identity for a name's aliases, where only one can be meant.

A bare surname never joins a full name. A person's full name is one entity in the documents that
also share another name near it, and agree on the age.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from gleanery.core.documents import Document
from gleanery.language import namesakes
from gleanery.language.companies import is_legal_form
from gleanery.language.hierarchy import BY_NAME
from gleanery.language.mentions import Mention
from gleanery.miners.events.events import Event


class Identities:
    """Gives each name an identity: its fullest form, with the document if that is needed."""

    def __init__(self, mentions: Iterable[Mention], merge: bool) -> None:
        self._merge = merge
        self._namesakes: dict[tuple[str, str], str] = {}
        """By name and document, the identity of someone who only shares another's name."""
        spellings: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._people: set[tuple[str, ...]] = set()
        others: set[tuple[str, ...]] = set()
        for mention in mentions:
            if mention.form == "name":
                spellings[mention.key][mention.text] += 1
                (self._people if mention.type == "Person" else others).add(mention.key)
        self._people -= others  # The tagger often takes an unknown firm for a person.
        self._names = {
            key: max(
                sorted(seen), key=lambda text: (not text.isupper(), len(text.split()), seen[text])
            )
            for key, seen in spellings.items()
        }
        self._fuller: defaultdict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
        for key in self._names:
            if key in self._people:
                shorter: list[tuple[str, ...]] = [(key[0], key[-1])] if len(key) > 2 else []
            else:
                shorter = [key[:size] for size in range(1, len(key))]
            for short in shorter:
                self._fuller[short].append(key)

    def of(self, mention: Mention) -> str:
        name = self._fullest(mention)
        return self._namesakes.get((name, mention.evidence[0].doc), name)

    def tell_apart(self, events: Iterable[Event]) -> None:
        """Gives people of one name an identity each, where nothing else joins their documents."""
        named: defaultdict[str, list[dict[str, Document]]] = defaultdict(list)
        for event in events:
            documents = {text.document.id: text.document for text in event.texts}
            own: defaultdict[str, dict[str, Document]] = defaultdict(dict)
            for mention in (m for cell in event.cells.values() for m in cell):
                if mention.form == "name" and mention.key in self._people:
                    id = mention.evidence[0].doc
                    own[self._fullest(mention)][id] = documents[id]
            for name, its in own.items():
                named[name].append(its)
        for name, rows in named.items():
            if len(rows) > 1:
                every = {id: document for row in rows for id, document in row.items()}
                sketches = {id: namesakes.sketch(each, name) for id, each in every.items()}
                for ids in namesakes.bearers(sketches, rows)[1:]:
                    self._namesakes |= {(name, id): f"{name} ({ids[0]})" for id in ids}

    def _fullest(self, mention: Mention) -> str:
        key = mention.key
        if key not in self._names:  # A name in a column that was added to the finished table.
            return mention.text
        surname = key in self._people or (mention.type == "Person" and not mention.guessed)
        surname = surname and len(key) == 1 and not self._is_complete(key)
        if not self._merge or surname:
            return f"{mention.text} ({mention.evidence[0].doc})"
        fuller = self._fuller.get(key, [])
        if len(fuller) == 1 and not self._is_complete(key):
            return self._names[fuller[0]]
        return self._names[key]

    def _is_complete(self, key: tuple[str, ...]) -> bool:
        name = self._names[key]
        return name in BY_NAME or is_legal_form(name.split()[-1])
