"""A name in a list, with what its entry says. Some of that only the whole list shows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gleanery.miners.people import positions
from gleanery.miners.people.contacts import Contact, contacts, is_named_after
from gleanery.miners.people.entries import Entry
from gleanery.miners.people.positions import Position
from gleanery.miners.people.roles import role_column
from gleanery.miners.people.scans import PageScan
from gleanery.miners.people.sections import Section
from gleanery.miners.people.spots import Spot
from gleanery.miners.people.wrappers import Wrapper


@dataclass(eq=False)
class Listing:
    """A name in a list. With no wrapper, it has a line to itself or is in a run of names."""

    scan: PageScan
    entry: Entry
    section: Section
    wrapper: Wrapper | None
    number: int = 0
    """From 1, if the list has several people of this name."""
    beside: Position | None = None
    """The words beside the name, where nothing but that place shows them to be a position."""

    @property
    def spot(self) -> Spot:
        return self.entry.spot

    @property
    def in_run(self) -> bool:
        return len(self.scan.spots.get(self.spot.line, ())) > 1

    @property
    def about(self) -> str:
        return self.spot.name.full + (f" ({self.number})" if self.number else "")

    @cached_property
    def contacts(self) -> list[Contact]:
        return contacts(self.scan.page, self.entry.start, self.entry.end, self.entry.links)

    @cached_property
    def position(self) -> Position | None:
        """The position that the entry itself gives, after the name or else before."""
        page, entry = self.scan.page, self.entry
        after = positions.stated(page, self.spot.stop, entry.end)
        before = positions.stated(page, entry.start, self.spot.with_titles.start)
        return next(after, None) or next(before, None)

    @cached_property
    def told(self) -> Position | None:
        """The position that a sentence of the entry gives."""
        return positions.told(self.scan.page, self.spot.stop, self.entry.end)

    @property
    def is_described(self) -> bool:
        return bool(self.position or self.told)


def compare(listed: Sequence[Listing]) -> None:
    """Settle what depends on the other entries of one rule's list."""
    _number_namesakes(listed)
    column = role_column([listing.entry for listing in listed])
    is_told = 2 * sum(bool(listing.position) for listing in listed) > len(listed)
    if not column or (column.is_doubtful and is_told):
        return
    for listing in listed:
        if value := column.values.get(listing.entry):
            said, own = listing.position, Position(positions.singular(value.quote), value)
            line = said and listing.scan.page.line_at(said.evidence.start)
            is_nearer = line is None or abs(line - listing.spot.line) > column.distance
            if column.is_doubtful:
                listing.beside = own
            elif is_nearer or value.start < listing.entry.start:  # What follows is then another's.
                listing.position = own


def _number_namesakes(listed: Sequence[Listing]) -> None:
    """Numbers the entries that have one name, but their own email addresses or telephones."""
    bearers: defaultdict[object, list[Listing]] = defaultdict(list)
    for listing in listed:
        bearers[listing.spot.name.full, bool(listing.section.alumni)].append(listing)
    for same in (same for same in bearers.values() if len(same) > 1):
        is_together = len({one.section.headings[:1] for one in same}) == 1
        found = ({each.text for each in one.contacts} for one in same)
        name = same[0].spot.name
        own = [{e for e in texts if is_together or is_named_after(e, name)} for texts in found]
        if all(own) and len(set().union(*own)) == sum(map(len, own)):
            for number, listing in enumerate(same, 1):
                listing.number = number
