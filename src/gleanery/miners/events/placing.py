"""Which role of the patterns each named column stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gleanery.core.errors import UsageError
from gleanery.core.sheets import Column
from gleanery.language.english import SUFFERERS
from gleanery.language.hierarchy import PARTIES, Hierarchy
from gleanery.language.names import UNTYPED
from gleanery.miners.columns import headings
from gleanery.miners.columns.headings import Heading, Kind
from gleanery.miners.columns.slots import DATE, ENTITY, OBJECT, PLACE, SUM, Role
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.settings import SETTINGS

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
    """Gives a role to each heading whose name shows one. Patterns discovered those `found`."""
    placed, taken = [], set(taken)
    for heading in headings:
        same = (role for role, column in found.items() if column.name == heading.words)
        role = None if heading.question else _stated(heading, known) or next(same, None)
        role = role or _BY_KIND.get(heading.kind)
        placed.append(replace(heading, role=None if role in taken else role))
        taken |= {role} if role else set()
    return placed


def _stated(heading: Heading, known: PatternSet) -> Role | None:
    """The role of the slot that its name stands for, if the name's verb is one of the set's."""
    frames = [frame for frame in known.roles if frame.keyword == heading.verb]
    if not (frames and heading.slot):
        return None
    roles = next((known.roles[frame] for frame in frames if frame.form == "verb"), {})
    if heading.slot == OBJECT and heading.words in SUFFERERS:
        return known.key  # The victim of "die" is its subject.
    return roles.get(heading.slot) or (None if heading.slot in roles.values() else heading.slot)


def by_fit(
    headings: Sequence[Heading], fits: Mapping[tuple[str, Role], float], taken: set[Role]
) -> list[Heading]:
    """Gives the other headings the free roles that fit best. `fits` is by name and role."""
    roles = {heading.name: heading.role for heading in headings}
    for name, role in sorted(fits, key=lambda pair: (-fits[pair], pair)):
        if not roles[name] and role not in {*taken, *roles.values()}:
            roles[name] = role
    return [replace(heading, role=roles[heading.name]) for heading in headings]


def by_type(
    headings: Sequence[Heading], found: Mapping[Role, Column], types: Hierarchy
) -> dict[tuple[str, Role], float]:
    """Scores, without a reader, how each role's values fit the type that a name implies."""
    fits = {}
    for heading in headings:
        for at, (role, column) in enumerate(found.items()):
            root = types.root(column.type)
            if heading.type and root == types.root(heading.type) != "Value":
                fit = 2 + types.is_a(column.type, heading.type)
            elif heading.kind == "number":
                fit = role.kind not in (ENTITY, "Date")
            else:
                fit = heading.kind == "thing" and role == OBJECT and root not in PARTIES
            if fit:
                fits[heading.name, role] = fit - at / 100
    return fits


def with_kind(heading: Heading, known: PatternSet) -> Heading:
    """Gives a heading that doesn't say what its values are the kind of its role's fillers."""
    is_party = heading.role and known.party_share(heading.role) > SETTINGS.least_party_share
    return replace(heading, kind="party") if heading.kind == "any" and is_party else heading


def own_role(heading: Heading) -> Role:
    """The role that a column's values are kept under."""
    return heading.role or Role(f"column {heading.name}")


def typed(columns: Sequence[str | Heading], known: PatternSet) -> list[Heading]:
    verbs = list(dict.fromkeys(frame.keyword for frame in known.roles))
    found = [headings.read(each, verbs) if isinstance(each, str) else each for each in columns]
    for each in found:
        if not (each.question or any(map(str.isalnum, each.name))):
            raise UsageError(f"The column {each.name!r} needs a word in its name, or a question.")
    return found


def added(columns: Sequence[str], known: PatternSet, present: Sequence[str]) -> list[Heading]:
    """The columns to add to a table that has the `present` ones."""
    new = typed(columns, known)
    for heading in new:
        if heading.name.casefold() in map(str.casefold, present):
            raise UsageError(f"The table already has a column {heading.name!r}. Give another name.")
    return new


def without_reader(
    named: Sequence[str | Heading],
    more: Sequence[str],
    known: PatternSet,
    found: dict[Role, Column],
    types: Hierarchy,
) -> dict[Role, Column]:
    """The user's columns, each filled by the role that its name or its type shows, or blank."""
    chosen = {} if named else dict(found)

    def place(wanted: Sequence[Heading]) -> None:
        placed = by_name(wanted, known, found, set(chosen))
        for heading in by_fit(placed, by_type(placed, found, types), set(chosen)):
            column = found.get(role := own_role(heading), Column("", heading.type or UNTYPED))
            chosen[role] = replace(column, name=heading.name)

    place(typed(named, known))
    place(added(more, known, [column.name for column in chosen.values()]))
    return chosen
