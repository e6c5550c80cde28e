"""The table of profiles."""

from gleanery.core.shapes import Role, Shape
from gleanery.core.sheets import Sheet
from gleanery.miners.profiles.options import SUBJECT

PROFILE = Shape(
    "profile",
    ("profile", "profiles"),
    {SUBJECT: Role("Thing", key=True, names="capitalised", term="schema:name")},
    others=Role(several=True, names="capitalised"),
    predicate="profile",
    node="Profile",
)
TABLE = Sheet.of("profiles", PROFILE)
