"""More of a kind from a few examples: by shared lists, shared labels and like contexts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import log

from gleanery.core.facts import Result
from gleanery.core.notes import Note
from gleanery.miners.classes import labels, phrasebook, table
from gleanery.miners.classes.assembly import Assembly
from gleanery.miners.classes.beliefs import Support, Supports, combined, fit
from gleanery.miners.classes.labels import Group
from gleanery.miners.classes.options import Options
from gleanery.miners.classes.phrasebook import Phrasebook
from gleanery.miners.classes.settings import SETTINGS
from gleanery.miners.classes.statements import Label
from gleanery.miners.classes.survey import Survey
from gleanery.miners.classes.words import plural, singular

LEAST_CONFIDENCE = 0.5
"""Lower than for classes, since the user reads one short list from the top."""
LISTED = 0.75
"""The belief in a phrase that is listed with all of the examples."""
LABELLED = 0.55
"""And in one that only shares their label. It rises to `LISTED` with their narrower label."""
NARROWER = 1.5
"""How much a longer label is preferred: "search engines" to "engines"."""
UNLIKE = 0.7
"""What is left of a belief if none of the phrase's peers is of the kind."""


def spellings(examples: Sequence[str]) -> list[str]:
    """What to search the documents for."""
    ends = (text.lower().rpartition(" ") for text in examples)
    return [
        f"{before} {e}".strip()
        for before, _, last in ends
        for e in (last, singular(last), plural(last))
    ]


def expand(survey: Survey, examples: Sequence[str]) -> Result:
    statements, _ = survey.statements()
    book = phrasebook.compile_from(survey, statements, examples, ())
    found = {text: [p for p in book.find(text) if book.mentions[p]][:1] for text in examples}
    seeds = {phrase for own in found.values() for phrase in own}
    notes = []
    if missing := [text for text, own in found.items() if not own]:
        template = "No document mentions {examples}. Check the spelling."
        notes.append(Note("examples-absent", template, examples=", ".join(map(repr, missing))))
    assembly = Assembly(book, (), Options())
    family = _family(assembly.supports(), seeds)
    members = _members(book, family, seeds)
    if not members:
        if seeds:
            notes.append(
                Note(
                    "nothing-alike",
                    "Nothing more of the kind was found: no list has the examples, and nothing "
                    "else shares a label with them. Give other examples, or add more documents.",
                )
            )
        return Result((), notes)
    label = family[-1].label if family else f"like {', '.join(examples)}"
    return table.result([assembly.build(label, members)], notes, assembly.counts)


def _family(supports: Supports, seeds: Collection[int]) -> list[Group]:
    """The head that covers the examples best, and then its best longer label if that is better."""

    def cover(group: Group) -> float:
        beliefs = [combined(group.members.get(seed, ())) for seed in seeds]
        return float(sum(beliefs) ** 2 / log(len(group.members) + SETTINGS.established))

    families = [
        [group for group in labels.groups(head, own) if not labels.is_empty(group)]
        for head, own in supports.items()
        if sum(combined(own.get(seed, ())) for seed in seeds) > LEAST_CONFIDENCE * len(seeds) / 2
    ]
    usable = [[g for g in groups if g.members.keys() - seeds] for groups in families]
    best = max(filter(None, usable), key=lambda groups: max(map(cover, groups)), default=[])
    narrow = max(best, key=lambda g: cover(g) * (NARROWER if g.modifiers else 1), default=None)
    return [best[0], narrow] if narrow else []


def _members(
    book: Phrasebook, family: Sequence[Group], seeds: Collection[int]
) -> dict[int, list[Support]]:
    found: defaultdict[int, list[Support]] = defaultdict(list)
    for group, belief in zip(family[::-1], (LISTED, LABELLED), strict=False):
        for phrase, own in group.members.items():
            if phrase not in found:
                best = max(own, key=lambda support: support.belief)
                found[phrase].append(best._replace(belief=belief * combined(own)))
    seen = set()
    for claim in (*book.claims, *book.lists):
        share = sum(phrase in seeds for phrase in claim.phrases) / max(len(seeds), 1)
        for phrase in claim.phrases if share else ():
            if (claim.statement.doc, phrase) not in seen:
                seen.add((claim.statement.doc, phrase))
                listed = claim._replace(statement=claim.statement._replace(pattern="list"))
                found[phrase].append(Support(listed, Label((), "", ""), LISTED * (1 + share) / 2))
    has = {p: combined(own) for p, own in found.items()} | dict.fromkeys(seeds, 1.0)
    shapes = {book.text(seed).islower() for seed in seeds}
    members = {}
    for phrase, own in found.items():
        near, mates = fit(book, phrase, has)
        alike = min((near + mates) / 2 if book.near.of(phrase) else mates, SETTINGS.list_share)
        factor = UNLIKE + (1 - UNLIKE) * alike / SETTINGS.list_share
        factor *= 1 if book.text(phrase).islower() in shapes else UNLIKE
        weighed = [support._replace(belief=support.belief * factor) for support in own]
        if phrase not in seeds and combined(weighed) >= LEAST_CONFIDENCE:
            members[phrase] = weighed
    return members
