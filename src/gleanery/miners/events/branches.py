"""From a predicate's arguments to its branches: fillers resolved, typed and given a slot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.language import clauses, coreference, phrases
from gleanery.language.english import RECIPROCAL
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention, describe
from gleanery.language.tree import Token
from gleanery.language.values import day_number, resolve_date
from gleanery.language.verbs import Argument
from gleanery.miners.columns.slots import (
    DATE,
    EMPLOYER,
    OBJECT,
    OWNER,
    SHARE,
    SUBJECT,
    Slot,
    slot_of,
)
from gleanery.miners.events.frames import Branch, Clause

Filler = tuple[str, phrases.Referent]


def fillers_of(predicate: Token, found: Sequence[Argument]) -> Iterator[Filler]:
    # A board that buys acts for its company, and one that resigns does not.
    acts = not predicate.is_verb or any(label in ("obj", "for", "with") for label, _ in found)
    for label, argument in found:
        speaker = clauses.speaker(argument) if argument.lemma == "they" else None
        if speaker and speaker.name and speaker.child("conj"):
            argument = speaker  # "Alder and Birch said they..."
        for referent in phrases.referents(argument):
            if label == "as" and referent.token is argument.head:
                yield label, phrases.Referent(argument)  # "Elected Ada Quill its chairman"
            elif referent.token is not predicate:
                is_actor = acts and label in ("subj", "to")
                yield label, phrases.actor(referent) if is_actor else referent


def attach(
    clause: Clause, fillers: Sequence[Filler], resolver: coreference.Resolver, types: Hierarchy
) -> None:
    for label, referent in fillers:
        clause.branches += _branches(clause, label, referent, resolver, types)
    _join_dates(clause)
    clause.branches += _employer(clause, fillers, resolver, types)
    if clause.frame.keyword in RECIPROCAL:
        _take_sides(clause)


def _branches(
    clause: Clause,
    label: str,
    referent: phrases.Referent,
    resolver: coreference.Resolver,
    types: Hierarchy,
) -> Iterator[Branch]:
    mention = resolver.resolve(clause.number, referent.token)
    slot = slot_of(label, mention, types) if mention else None
    if not mention or not slot or mention.cumulative:
        return
    mention = after_predicate(mention, clause)
    if slot == DATE:
        mention = replace(mention, value=date(mention.text, label, clause))
    share = referent.share
    if share and label not in ("obj", "for"):
        return
    yield Branch(slot, mention, ("share" if share.value else share.lemma) if share else "")
    if share and phrases.is_partial(share) and (part := describe(clause.sentence, share, False)):
        size = next(
            (t.value for t in share.children if t.value and t.value.type == "Percent"), None
        )
        part = replace(part, type=size.type, value=size.value) if size else part
        yield Branch(SHARE, replace(part, vague=False))
    if slot == OBJECT and referent.owner:
        owner = resolver.resolve(clause.number, referent.owner)
        if owner and owner.form == "name" and owner.type == "Company":
            yield Branch(OWNER, owner)


def after_predicate(mention: Mention, clause: Clause) -> Mention:
    """Cuts the predicate off a phrase: "homes" of "flood-damaged homes"."""
    sentence, verb, place = clause.sentence, clause.token, mention.evidence[0]
    start, end = sentence.offsets(place)
    inside = mention.form == "phrase" and start <= verb.start and verb.end + 1 < end
    if not (inside and verb.is_verb and sentence.text[verb.start - 1] == "-"):
        return mention
    text = sentence.words(verb.end + 1, end)
    return replace(mention, text=text, evidence=(sentence.evidence(verb.end + 1, end),))


def date(words: str, label: str, clause: Clause) -> str | None:
    """Resolves a date. One with no year is the next or last by the tense, or else the nearer."""
    written = clause.text.date(clause.number)
    past, coming = (resolve_date(words, written, ahead) for ahead in (False, True))
    ahead = clauses.is_future(clause.token)
    if (ahead is None or label == "effective") and past and coming and written:
        return min(past, coming, key=lambda day: abs(day_number(day) - day_number(written)))
    return coming if ahead else past


def _join_dates(clause: Clause) -> None:
    """Joins a year and a day that stand apart: "In 1998 it was sold on March 3"."""
    dates = [branch for branch in clause.branches if branch.slot == DATE]
    years = [branch for branch in dates if branch.mention.text.isdigit()]
    if len(dates) != 2 or len(years) != 1:
        return
    year, day = years[0].mention, next(b for b in dates if b is not years[0]).mention
    if value := resolve_date(f"{day.text} {year.text}", None):
        joined = replace(day, value=value, evidence=day.evidence + year.evidence)
        clause.branches = [b for b in clause.branches if b.slot != DATE] + [Branch(DATE, joined)]


def _employer(
    clause: Clause, fillers: Sequence[Filler], resolver: coreference.Resolver, types: Hierarchy
) -> Iterator[Branch]:
    """The organisation that a position is in: the one named with it, or the company that speaks."""
    offices = [referent for label, referent in fillers if label == "as"]
    stated = [office.token.object_of("of", "at") or office.owner for office in offices]
    bodies = (referent.token for label, referent in fillers if label in ("to", "from"))
    stated += [name for body in bodies for name in body.each("compound", "poss") if name.name]
    if any(branch.mention.type == "Person" for branch in clause.branches):
        for token in filter(None, (*stated, clauses.speaker(clause.token))):
            employer = resolver.resolve(clause.number, token)
            wanted = "Organization" if token in stated else "Company"
            if employer and employer.form == "name" and types.is_a(employer.type, wanted):
                yield Branch(EMPLOYER, employer)
            if employer:
                return


def _take_sides(clause: Clause) -> None:
    """Give "A and B merge", "A merges with B" and "the merger of A and B" a subject and object."""
    sides = (SUBJECT, OBJECT, Slot("between"), Slot("poss"))
    parties = [b for b in clause.branches if b.slot in sides]
    partners = [b for b in clause.branches if b.slot in (Slot("with"), Slot("into"))]
    others = [b for b in clause.branches if b not in parties and b not in partners]
    if partners and clause.has(OBJECT):
        first, second = partners, [b for b in parties if b.slot == OBJECT]
    elif partners:
        first, second = parties, partners
        if partners[0].slot.label == "into":
            first, second = second, first
    elif len(parties) > 1 and len({b.slot for b in parties}) == 1:
        first, second = parties[:1], parties[1:]
    else:
        return
    clause.branches = [
        *(replace(b, slot=SUBJECT) for b in first),
        *(replace(b, slot=OBJECT) for b in second),
        *(b for b in others if not b.slot.is_open and b.slot != OWNER),
    ]
