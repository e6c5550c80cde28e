"""Which role of the patterns each named column stands for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from gleanery.core.results import Column
from gleanery.language.hierarchy import Hierarchy
from gleanery.tables import headings
from gleanery.tables.alignment import PatternSet
from gleanery.tables.frames import Frame
from gleanery.tables.headings import Heading, Kind
from gleanery.tables.settings import SETTINGS, Options
from gleanery.tables.slots import DATE, ENTITY, PLACE, SUBJECT, SUM, Role

_BY_KIND: dict[Kind, Role] = {"money": SUM, "time": DATE, "place": PLACE}


def discovered(role: Role, column: Column, known: PatternSet) -> Heading:
    kind: Kind = "any"
    if role.kind != ENTITY:
        kind = "time" if role == DATE else "money" if column.kind == "money" else "number"
    elif role == PLACE:
        kind = "place"
    elif known.party_share(role) > SETTINGS.least_party_share:
        kind = "party"
    type = role.kind if role.kind not in (ENTITY, "Share") else ""
    return Heading(column.name, kind=kind, type=type, role=role, discovered=True)


def by_name(
    headings: Sequence[Heading], known: PatternSet, found: Mapping[Role, Column], taken: set[Role]
) -> list[Heading]:
    """With a role wherever the name shows it. `found` are the columns that patterns discovered."""
    placed, taken = [], set(taken)
    for heading in headings:
        role = next((r for r, column in found.items() if column.name == heading.words), None)
        if heading.slot and heading.verb:
            frames = (f for f in known.roles if f.keyword == heading.verb and f.form == "verb")
            if frame := next(frames, None):
                role = known.roles[frame].get(heading.slot)
                role = role or (heading.slot if heading.slot not in known.roles[frame].values() else None)
            elif any(frame.keyword == heading.verb for frame in known.roles):
                role = heading.slot
        role = role or _BY_KIND.get(heading.kind)
        role = None if role in taken or heading.question and heading.kind not in _BY_KIND else role
        taken |= {role} if role else set()
        placed.append(replace(heading, role=role))
    return placed


def by_fit(
    headings: Sequence[Heading], fits: Mapping[tuple[str, Role], float], taken: set[Role]
) -> list[Heading]:
    """The others take the free roles that fit them best. `fits` is by column name and role."""
    roles = {heading.name: heading.role for heading in headings}
    for name, role in sorted(fits, key=lambda pair: (-fits[pair], pair)):
        if not roles[name] and role not in {*taken, *roles.values()}:
            roles[name] = role
    return [replace(heading, role=roles[heading.name]) for heading in headings]


def by_type(
    headings: Sequence[Heading], found: Mapping[Role, Column], types: Hierarchy
) -> dict[tuple[str, Role], float]:
    """Without a reader, a column fits a role whose values are of the type that its name implies."""
    fits: defaultdict[tuple[str, Role], float] = defaultdict(float)
    for heading in headings:
        for at, (role, column) in enumerate(found.items()):
            root = types.root(column.type)
            if heading.type and root == types.root(heading.type) and root != "Value":
                fits[heading.name, role] = 2 + types.is_a(column.type, heading.type) - at / 100
            elif heading.kind == "number" and role.kind not in (ENTITY, "Date"):
                fits[heading.name, role] = 1 - at / 100
            elif heading.kind == "thing" and role == next(iter(found.keys() - {SUBJECT}), None) and root not in ("Person", "Organization", "Value"):
                fits[heading.name, role] = 1 - at / 100
    return fits


def with_kind(heading: Heading, known: PatternSet) -> Heading:
    """A name that doesn't say what its values are takes the kind of its role's fillers."""
    if heading.kind == "any" and heading.role and known.party_share(heading.role) > SETTINGS.least_party_share:
        return replace(heading, kind="party")
    return heading


def own_role(heading: Heading) -> Role:
    """The role that a column's values are kept under."""
    return heading.role or Role(f"column {heading.name}")


def typed(columns: Sequence[str | Heading], known: PatternSet) -> list[Heading]:
    verbs = sorted({known.frame.keyword, *(frame.keyword for frame in known.roles)})
    return [headings.read(each, verbs) if isinstance(each, str) else each for each in columns]


def without_reader(
    options: Options, known: PatternSet, found: dict[Role, Column], types: Hierarchy
) -> dict[Role, Column]:
    """The user's columns, each filled by the role that its name or its type shows, or blank."""
    chosen = {} if options.columns else dict(found)
    for group in (options.columns, options.add_columns):
        named = by_name(typed(group, known), known, found, set(chosen))
        for heading in by_fit(named, by_type(named, found, types), set(chosen)):
            column = found.get(role := own_role(heading), Column("", heading.type or "Thing"))
            chosen[role] = replace(column, name=heading.name)
    return chosen
