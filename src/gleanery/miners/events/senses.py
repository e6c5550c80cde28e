"""Telling a word's senses apart by the types of its fillers: buying a company or buying wheat.

A sense with fewer than 3 rows, or under 4% of the first table's, is counted among the doubtful
rows.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention
from gleanery.language.names import UNTYPED
from gleanery.miners.columns.slots import CAUSE, ENTITY, SITE, SUBJECT, Role
from gleanery.miners.events.reports import Report
from gleanery.miners.events.settings import SETTINGS

_ACTORS = frozenset(["Person", "Organization", "Country"])
_CAUSES = frozenset(["Event", "Product", "Substance", "Nature", "Facility", UNTYPED])
_SUFFERERS = _ACTORS | {"Facility", "Place"}
_NAMES = "name"
Shares = dict[str, float]
"""How usual each kind of filler is in a role, as a share of the commonest; and names, of all."""


def split(
    reports: Sequence[Report], key: Role, types: Hierarchy, counts: Counter[str]
) -> dict[str, list[Report]]:
    """The reports of the main sense under "", and the others under their key filler's kind.

    A filler of a kind that its role doesn't take is dropped from the main sense's reports.
    """
    kinds = Counter(_kind(m, types) for report in reports for m in report.cells.get(key, ()))
    if key != SUBJECT and 2 * sum(kinds[kind] for kind in _SUFFERERS) > kinds.total():
        _set_causes_apart(reports, types)
    asked = [report for report in reports if not report.learned]
    roles = {role for report in reports for role in report.cells if role.kind == ENTITY}
    usual = {r: _shares(asked, r, types) or _shares(reports, r, types) for r in roles}
    happens_to_sites = usual.get(key, {}).get("Facility", 0) > SETTINGS.least_site_share
    senses: defaultdict[str, list[Report]] = defaultdict(list, {"": []})
    for report in reports:
        kept = {
            role: [m for m in cell if role not in usual or _fits(m, usual[role], report, types)]
            for role, cell in report.cells.items()
        }
        if happens_to_sites and not kept.get(key) and SITE in kept:
            kept[key] = kept.pop(SITE)  # "Exploded at the embassy" as "bombed the embassy".
        if key in kept and not kept[key]:
            kind = _kind(report.cells[key][0], types) if key in report.cells else UNTYPED
            if report.learned:
                counts["other senses of learned wordings left out"] += 1
            else:
                senses["other" if kind == UNTYPED else kind].append(report)
        else:
            report.cells = {role: cell for role, cell in kept.items() if cell}
            senses[""].append(report)
    return senses


def _set_causes_apart(reports: Sequence[Report], types: Hierarchy) -> None:
    """Moves subjects that are causes to their own role: "the blast", but not "gunmen"."""
    for report in reports:
        subjects = report.cells.get(SUBJECT, [])
        causes = [m for m in subjects if m.form == "phrase" and _kind(m, types) in _CAUSES]
        if causes and len(causes) == len(subjects):
            report.cells[CAUSE] = report.cells.pop(SUBJECT)


def _kind(mention: Mention, types: Hierarchy) -> str:
    if mention.type == "Number":
        return "Person"  # "46 were wounded."
    return mention.type if mention.type == "Country" else types.root(mention.type)


def _shares(reports: Sequence[Report], role: Role, types: Hierarchy) -> Shares:
    """How usual each kind of filler is, as a geometric mean over the query's words."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for report in reports:
        for mention in report.cells.get(role, ()):
            if not mention.guessed:
                counts[report.clause.frame.keyword][_kind(mention, types)] += 1
    every = sum(counts.values(), Counter[str]())
    seen = [count for _, count in sorted(counts.items()) if count.total() >= 50] or [every]
    shares = {
        kind: math.exp(sum(math.log((c[kind] + 0.5) / c.total()) for c in seen) / len(seen))
        for kind in every
    }
    top = max(shares.values(), default=0)
    # In a small table one odd filler has a large share, and is odd all the same.
    strict = every.total() >= 5 and every.most_common(1)[0][0] in _ACTORS
    usual = (k for k in shares if every[k] > 1 or not strict or k in (*_ACTORS, "Facility"))
    fillers = [mention for report in reports for mention in report.cells.get(role, ())]
    named = sum(mention.form == "name" for mention in fillers) / max(len(fillers), 1)
    return {kind: shares[kind] / top for kind in usual} | ({_NAMES: named} if shares else {})


def _fits(mention: Mention, shares: Shares, report: Report, types: Hierarchy) -> bool:
    kind = _kind(mention, types)
    if not shares or (mention.guessed and shares[_NAMES] > SETTINGS.least_name_share):
        return True
    if kind == UNTYPED and mention.value and shares.get("Person") == 1:
        return True  # Where people are counted, so are "200 squatters".
    least = SETTINGS.least_sense_share
    if kind == "Country" and shares.get("Organization") == 1 and not report.learned:
        return True  # A state is sued and fined as a firm is.
    if any(shares.get(actor) == 1 for actor in _ACTORS) and kind not in _ACTORS:
        # Where people or organisations are the rule, an abstract noun is mostly a misparse, and
        # a paraphrase has other senses of its own: "sold shares", "sold land".
        concrete = kind in ("Place", "Product", "Asset") and not report.learned
        least = least if concrete or kind == "Facility" else 0.5
    return shares.get(kind, 0) >= least
