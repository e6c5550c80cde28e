"""The sightings of the documents and of the log, gathered on disk."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from sys import intern
from typing import Any

from gleanery.core.documents import Evidence, MarkedUp
from gleanery.miners.classes.attributes import mentions
from gleanery.miners.classes.attributes.candidates import Sighting, remainders
from gleanery.miners.classes.attributes.frames import Frames
from gleanery.miners.classes.attributes.instances import Instances, Numbers
from gleanery.miners.classes.attributes.phrases import gist
from gleanery.miners.context import Context

Packed = tuple[Any, ...]
"""A sighting as plain values, which are quicker to send and to store."""


def said(context: Context, instances: Instances, room: int) -> tuple[Iterator[Sighting], int]:
    """With how many more there was no room for."""
    batches = context.batches(shuffled=True)

    def found() -> Iterator[Packed]:
        work = partial(_scan, instances.numbers)
        for done, own in enumerate(context.pool.map(work, batches), 1):
            context.progress("Finding attributes", done, len(batches))
            yield from own

    kept, left_out = _gathered(context, found(), room)
    named = mentions.named(list(kept))
    return (seen for seen in named if not instances.is_a(seen.instance, seen.phrase)), left_out


def asked(context: Context, instances: Instances, room: int) -> tuple[Iterator[Sighting], int]:
    """The same for the log, which is never sent to a worker."""
    return _gathered(context, map(_packed, remainders(context.queries(), instances)), room)


def _gathered(
    context: Context, found: Iterable[Packed], room: int
) -> tuple[Iterator[Sighting], int]:
    entries = ((each, None, 1) for each in found)
    kept, left_out = context.scratch.shortlist(entries, room, _marks, _worth)
    return map(_unpacked, kept), left_out


def _scan(numbers: Numbers, documents: Iterable[MarkedUp]) -> list[Packed]:
    return [_packed(seen) for document in documents for seen in Frames(document, numbers)]


def _packed(seen: Sighting) -> Packed:
    places = ((at.doc, at.start, at.end, at.quote) for at in (seen.evidence, seen.value) if at)
    return seen.instance, seen.phrase, seen.template, seen.times, seen.whose, *places


def _unpacked(packed: Packed) -> Sighting:
    instance, phrase, template, times, whose, *places = packed
    cited = (Evidence(intern(doc), "text", *rest) for doc, *rest in places)
    evidence, value = next(cited, None), next(cited, None)
    return Sighting(
        instance, intern(phrase), intern(template), times, evidence, value, intern(whose)
    )


def _marks(packed: Packed) -> tuple[str, str]:
    """Its candidate, and that with its instance."""
    instance, phrase, *_ = packed
    return gist(phrase), f"{instance} {gist(phrase)}"


def _worth(_: Packed, times: Sequence[int]) -> float:
    """Most if its candidate is common with other instances, and not yet with this one."""
    in_all, with_instance = times
    return float(min(in_all - with_instance + 0.1, 30) / with_instance**0.5)
