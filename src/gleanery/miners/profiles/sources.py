"""What the other miners have stored, and profiles build on."""

from collections.abc import Iterator
from difflib import get_close_matches

from gleanery.core.errors import GleaneryError
from gleanery.core.folding import fold
from gleanery.core.notes import Note
from gleanery.core.sheets import Sheet
from gleanery.export.sheets import first, texts
from gleanery.miners.context import Context

_NO_CLASSES = "No classes have been found yet. Find them with {action.classes}, or list the names."
_NO_CLASS = "There is no class “{name}”.{near} {action.classes} lists them."


def facts(context: Context) -> Iterator[tuple[str, Sheet]]:
    """The tables of events, people, papers, records and relations."""
    yield from context.others()
    yield from context.others("relations")


def of_class(context: Context, name: str) -> tuple[dict[str, list[str]], list[str]]:
    """Its members, each with its other spellings, and its attributes: first those with values."""
    every = [fact for _, sheet in context.others("classes", "attributes") for fact in sheet.facts]
    if not every:
        raise GleaneryError(Note("no-classes", _NO_CLASSES))
    labels = {fold(label): label for fact in every if (label := first(fact, "class"))}
    label = labels.get(fold(name)) or labels.get(f"{fold(name)}s")
    if not label:
        alike = ", ".join(f"“{labels[each]}”" for each in get_close_matches(fold(name), labels))
        near = f" Did you mean {alike}?" if alike else ""
        raise GleaneryError(Note("no-class", _NO_CLASS, name=name, near=near))
    own = sorted((f for f in every if first(f, "class") == label), key=lambda f: -f.confidence)
    members = {member: texts(f, "variants") for f in own if (member := first(f, "instance"))}
    valued = sorted(own, key=lambda fact: len(fact.fields.get("examples", ())) < 2)
    return members, [attribute for fact in valued for attribute in texts(fact, "attribute")]
