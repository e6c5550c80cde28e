"""What training gives, and its form as plain data."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from gleanery import learn
from gleanery.core.errors import GleaneryError
from gleanery.core.notes import Note
from gleanery.miners.relations.extraction import Tagger
from gleanery.miners.relations.items import Pattern

FORMAT = 2
"""Goes up whenever the features change, since older weights would then mean something else."""
_LONGEST_PATH = 3
_MOST_PAIRS = 10**9


@dataclass(frozen=True)
class Model:
    plain: Tagger
    """For the first pass."""
    with_paths: Tagger | None = None
    """None if it was trained to do without them."""
    patterns: tuple[Pattern, ...] = ()
    replaces: Mapping[str, str] = field(default_factory=dict)
    """The built-in relations whose mentions its labels have taken over: see `taken_over`."""

    @property
    def relations(self) -> tuple[str, ...]:
        return self.plain.crf.labels.kinds

    def uses(self, feature: str) -> bool:
        return feature in self.plain.crf.vocabulary.index


def to_plain(model: Model) -> dict[str, Any]:
    return {
        "miner": "relations",
        "model": FORMAT,
        "hedged": list(map(list, model.plain.hedged)),
        "patterns": list(map(asdict, model.patterns)),
        "replaces": dict(model.replaces),
        "plain": learn.to_plain(model.plain.crf),
        "with_paths": model.with_paths and learn.to_plain(model.with_paths.crf),
    }


def from_plain(data: object) -> Model:
    if not isinstance(data, dict) or data.get("miner") != "relations" or "model" not in data:
        raise _unreadable(Note("not-a-model", "it is not one that {action.relations_export} wrote"))
    if data["model"] != FORMAT:
        raise _unreadable(f"its format is {data['model']!r}, and this version reads {FORMAT}")
    try:
        hedged = tuple((str(hedge), str(relation)) for hedge, relation in data["hedged"])
        patterns = tuple(map(_pattern, data["patterns"]))
        plain = Tagger(learn.from_plain(data["plain"]), hedged)
        second, replaces = data["with_paths"], dict(data.get("replaces", ()))
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise _unreadable(f"a part of it is missing or damaged ({error})") from error
    with_paths = None if second is None else Tagger(learn.from_plain(second), hedged)
    for crf in (tagger.crf for tagger in (plain, with_paths) if tagger):
        labels = learn.Labels.bio(plain.crf.labels.kinds)
        if crf.labels.names != labels.names:
            raise _unreadable("its labels are not those of relations")
    return Model(plain, with_paths, patterns, {str(a): str(b) for a, b in replaces.items()})


def _pattern(fields: dict[str, Any]) -> Pattern:
    path, example, given = (tuple(map(str, fields[name])) for name in ("path", "example", "given"))
    support, pairs = int(fields["support"]), int(fields["pairs"])
    if not (path and 0 < support <= pairs):
        raise ValueError("a pattern has no path or no support")
    relation, weight = str(fields["relation"]), float(fields["weight"])
    if len(path) > _LONGEST_PATH or pairs > _MOST_PAIRS or not math.isfinite(weight):
        raise ValueError("a pattern is out of range")
    "".join([relation, *path, *example, *given]).encode()  # Fails on half of a surrogate pair.
    return Pattern(relation, path, weight, support, pairs, example, given)


def _unreadable(cause: str) -> GleaneryError:
    template = "The model can't be read: {cause}. Export it again, or train a new one."
    return GleaneryError(Note("model-unreadable", template, cause=cause))
