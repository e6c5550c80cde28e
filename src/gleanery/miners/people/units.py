"""The loop's units that find people, in the order in which they run."""

from collections.abc import Sequence

from gleanery.core.works import Library
from gleanery.miners.people import (
    learned_patterns,
    markup,
    members,
    page_details,
    profiles,
    roster_details,
    rosters,
    seeds,
)
from gleanery.sites.units import Unit


def units(
    staff: Sequence[str], patterns: Sequence[str], libraries: Sequence[Library], tag: seeds.Tagger
) -> list[Unit]:
    return [
        seeds.NameShapes(),
        seeds.LinkedNames(),
        seeds.GeneralPatterns(),
        learned_patterns.LearnedPatterns(tuple(patterns)),
        markup.Markup(),
        seeds.StaffList(tuple(staff)),
        seeds.Search(),
        seeds.Gazetteer(),
        seeds.EntityTagger(tag),
        *([seeds.LibraryCounts(libraries)] if libraries else []),
        profiles.Leaders(),
        profiles.HomePages(),
        rosters.Wrappers(),
        members.Members(),
        roster_details.RosterDetails(),
        page_details.HomePageDetails(),
        page_details.NamedAddresses(),
    ]
