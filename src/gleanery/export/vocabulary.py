"""What other vocabularies call the things that Gleanery finds."""

from collections.abc import Mapping

from gleanery.core.data import load
from gleanery.language.english import items
from gleanery.language.hierarchy import BUILT_IN, built_in_lineage

_DATA = load("export/vocabulary.toml")
_VENUES = {kind: [f" {sign} " for sign in items(signs)] for kind, signs in _DATA["venues"].items()}
_TYPES: Mapping[str, str] = _DATA["types"]


def venue_kind(folded: str) -> str:
    """The kind of publication that a venue's name tells, if any."""
    kinds = (kind for kind, signs in _VENUES.items() if any(s in f" {folded} " for s in signs))
    # "Proceedings of the Royal Society" is a journal.
    return next(kinds, "inproceedings" if {"proceedings", "proc"} & set(folded.split()) else "")


def schema_type(entity_type: str) -> str:
    lineage = built_in_lineage(entity_type) if entity_type in BUILT_IN else ()
    return next((_TYPES[each] for each in lineage if each in _TYPES), "Thing")
