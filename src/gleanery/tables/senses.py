"""Telling a word's senses apart by the types of its fillers: buying a company or buying wheat."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from gleanery.language.hierarchy import BY_NAME, Hierarchy
from gleanery.language.mentions import Mention
from gleanery.language.names import UNTYPED
from gleanery.tables.alignment import Role
from gleanery.tables.predicates import ENTITY
from gleanery.tables.reports import Report
from gleanery.tables.settings import SETTINGS

_ACTORS = frozenset(["Person", "Organization"])


def split(reports: Sequence[Report], key: Role, types: Hierarchy) -> dict[str, list[Report]]:
    """The reports of the main sense under "", and the others under their key filler's type.

    A filler whose type its role doesn't take is dropped from the main sense's reports.
    """
    asked = [report for report in reports if not report.learned]
    roles = {role for report in reports for role in report.cells if role.kind == ENTITY}
    usual = {
        role: _usual_types(asked, role, types) or _usual_types(reports, role, types)
        for role in roles
    }
    senses: defaultdict[str, list[Report]] = defaultdict(list, {"": []})
    for report in reports:
        kept = {
            role: [m for m in mentions if role not in usual or _fits(m, usual[role], types)]
            for role, mentions in report.cells.items()
        }
        if key in kept and not kept[key]:
            root = types.root(report.cells[key][0].type)
            if not report.learned and root != UNTYPED:
                senses[root].append(report)
        else:
            report.cells = {role: mentions for role, mentions in kept.items() if mentions}
            senses[""].append(report)
    return senses


def _usual_types(reports: Sequence[Report], role: Role, types: Hierarchy) -> set[str]:
    """The root types that all the query's words take in this role, not just one of them."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for report in reports:
        for mention in report.cells.get(role, ()):
            if not _is_guessed(mention, types):
                counts[report.clause.frame.keyword][types.root(mention.type)] += 1
    every = sum(counts.values(), Counter[str]())
    well_seen = [count for count in counts.values() if count.total() >= 50] or [every]
    shares = {
        root: math.exp(
            sum(math.log((count[root] + 0.5) / count.total()) for count in well_seen)
            / len(well_seen)
        )
        for root in every
    }
    top = max(shares.values(), default=0)
    usual = {root for root, share in shares.items() if share >= SETTINGS.least_sense_share * top}
    if top in (shares.get(root) for root in _ACTORS):
        # Where people or organisations are the rule, an unknown noun is more often a misparse.
        usual -= {r for r in (UNTYPED, "Event", "Concept") if shares.get(r, 0) < 0.5 * top}
    return usual


def _is_guessed(mention: Mention, types: Hierarchy) -> bool:
    """The tagger's type for a bare name is too often wrong to put a row out."""
    root = types.root(mention.type)
    return mention.form == "name" and mention.text not in BY_NAME and root in (UNTYPED, "Place")


def _fits(mention: Mention, usual: set[str], types: Hierarchy) -> bool:
    if mention.form == "name" and mention.text not in BY_NAME:
        return True
    return mention.type == "Number" and "Person" in usual or types.root(mention.type) in usual
