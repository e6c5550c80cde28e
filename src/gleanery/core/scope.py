"""Which documents a question is about."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Scope:
    where: tuple[tuple[str, str], ...] = ()
    """(field, value) pairs. Values of one field are alternatives; different fields all hold."""
    since: str | None = None
    until: str | None = None
    """ISO dates of any precision, both included: until `2024-03` takes in all of March."""
