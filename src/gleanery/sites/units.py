"""The two kinds of unit. One that is a dataclass declares its settings as its fields.

To build a unit in, add it to `units()` of `miners/people` or `miners/papers`, or to both lists in
`miners/records/miner.py`. Of several proposals for one detail the highest weight wins, and the
built-in ones are from 1 to 2.5. A verdict against one spelling of a member removes the person.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import ClassVar, Literal

from gleanery.core.errors import UsageError
from gleanery.sites.board import Board, Candidate, Proposal, Verdict
from gleanery.sites.steps import Declaration


class Unit:
    name: ClassVar[str]
    inputs: ClassVar[tuple[str, ...]] = ()

    outputs: ClassVar[tuple[str, ...]] = ()

    @property
    def declaration(self) -> Declaration:
        """Its name and settings. A field with `repr=False`, such as a key, is left out."""
        names: list[str] = [f.name for f in fields(self) if f.repr] if is_dataclass(self) else []
        settings = {name: str(getattr(self, name)) for name in names}
        role: Literal["strategy", "oracle"] = "oracle" if isinstance(self, Oracle) else "strategy"
        return Declaration(self.name, role, tuple(self.inputs), tuple(self.outputs), settings)


class Strategy(Unit, ABC):
    """Runs in the first round, and again whenever the accepted items of its `inputs` change."""

    @abstractmethod
    def propose(self, board: Board) -> Iterable[Proposal]:
        """All that it now proposes. What it proposed before and leaves out is withdrawn."""


class Oracle(Unit, ABC):
    """Judges each candidate of its `inputs` whenever the proposals for it change."""

    costly: ClassVar[bool] = False
    """A costly oracle is asked at the end of a round, once for each candidate that is in doubt."""

    def prepare(self, candidates: Sequence[Candidate], board: Board) -> None:
        """Called with the candidates that `judge` is about to get, for work in batches."""

    @abstractmethod
    def judge(self, candidate: Candidate, board: Board) -> Verdict | None:
        """Its verdict, or None if it has no opinion."""


@dataclass(frozen=True)
class Choice:
    """The user's changes to a miner's units."""

    added: Sequence[Unit] = ()
    """One with the name of a built-in unit takes its place."""
    without: Sequence[str] = ()

    def check(self, built_in: Iterable[str]) -> None:
        names = dict.fromkeys([*built_in, *(unit.name for unit in self.added)])
        for name in self.without:
            if name not in names:
                raise UsageError(f"There is no unit {name!r}. The units are: {', '.join(names)}.")

    def of(self, built_in: Iterable[Unit]) -> list[Unit]:
        units = {unit.name: unit for unit in [*built_in, *self.added]}
        return [unit for name, unit in units.items() if name not in self.without]
