"""What `profiles` returns."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from gleanery.core.facts import Value
from gleanery.core.sequences import Noted
from gleanery.core.sheets import Column
from gleanery.export import json
from gleanery.export.answer import Answer, Remark, section
from gleanery.export.flat import Grid
from gleanery.miners.profiles.options import SUBJECT
from gleanery.miners.views import Item


class Profile(Item):
    """One document or named thing."""

    @property
    def cells(self) -> Mapping[str, tuple[Value, ...]]:
        """The filled ones, each with its best value first."""
        return {name: cell for name, cell in self.fact.fields.items() if name != SUBJECT}


class Profiles(Answer, Noted[Profile]):
    @cached_property
    def items(self) -> tuple[Profile, ...]:
        return tuple(Profile(fact, self.sheets[0].shape) for fact in self.sheets[0].facts)

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.sheets[0].columns[1:]

    def to_dict(self) -> dict[str, Any]:
        table = json.table(self.sheets[0], self.cited, {})
        profiles = list(map(_plain, table["rows"]))
        about = {"notes": list(self.notes), "counts": self.counts}
        found = {"columns": table["columns"][1:], "profiles": profiles}
        return {"miner": self.miner, "id": self.id, **found, **about}

    def explanation(self, most: int) -> Iterator[Remark | Grid]:
        asked = ((column.name, column.question) for column in self.columns if column.question)
        yield from section("Questions", Grid.of("", ["column", "what the reader was asked"], asked))


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    """Its own evidence is where its subject is named, if anywhere."""
    [subject] = row["cells"].pop(SUBJECT)
    rest = {n: own for n, own in row.items() if n not in ("status", "patterns", "evidence")}
    named = {"evidence": subject["evidence"]} if subject["evidence"] else {}
    return {SUBJECT: subject["text"], **rest, **named}
