"""Slots, where a filler stands in a clause, and roles, which become columns."""

from typing import NamedTuple

from gleanery.language.english import CIRCUMSTANCES, items
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention

ENTITY = "entity"
_WHEN = frozenset(["when", "on", "in", "during", "nn", "at", "effective"])
_NEAR = frozenset(["at", "near", "outside", "inside"])
_WHERE = _NEAR | items("in on across throughout within off around under into onto")


class Slot(NamedTuple):
    label: str
    kind: str = ENTITY
    """Or the type of value: money never shares a slot with a name."""

    @property
    def is_open(self) -> bool:
        """Whether the grammar leaves its role open, as in "the Alder acquisition"."""
        return self.kind == ENTITY and (self.label in ("poss", "nn") or self.label[0] in "<>")


Role = Slot

SUBJECT, OBJECT, TO, FROM, AS = map(Slot, ("subj", "obj", "to", "from", "as"))
DATE, PLACE, SITE = Slot("when", "Date"), Slot("place"), Slot("site")
SHARE = Slot("share", "Share")
"""How much of the object: a 20% stake."""
OWNER = Slot("owner")
"""Whose the object is."""
EMPLOYER = Slot("organization")
"""Where the position is that someone takes or leaves."""
CAUSE = Role("cause")
"""A subject that is no person or organisation, beside others that are."""
SUM = Role("", "Money")


def slot_of(label: str, mention: Mention, types: Hierarchy) -> Slot | None:
    if mention.type == "Date":
        relative = mention.text.endswith(("later", "earlier", "before"))  # To some other event.
        return DATE if label in _WHEN and not relative else None
    if mention.form == "value":
        return None if mention.type == "Time" or label[0] in "<>" else Slot(label, mention.type)
    if label in CIRCUMSTANCES:
        return None
    if mention.type == "Number" and label not in ("subj", "obj", "undergoer"):
        return None  # "Two were hurt" counts people, while "fell to 77,000" doesn't.
    root = types.root(mention.type)
    if (label in _WHERE or label[0] == ">") and (root == "Place" or mention.type == "Road"):
        return PLACE if label not in ("under", "into", "onto") else None
    if label == "for" and root == "Place" and mention.type != "Country":
        return None
    built = root == "Facility" or types.is_a(mention.type, "Vehicle")
    premises = root == "Organization" and (label in _NEAR or mention.type in ("Court", "School"))
    if (label in _WHERE and (built or premises)) or (label in _NEAR - {"at"} and root == "Thing"):
        return SITE
    return Slot(label)


def plain_role(slot: Slot) -> Role | None:
    """The role that grammar gives a slot. A sum has one, as the object or after "for" or "at"."""
    if slot.kind == ENTITY or slot in (DATE, SHARE):
        return slot
    direct = slot.label in ("obj", "for", "at", "nn", "worth", "to", "by")
    return Role("", slot.kind) if direct else None
