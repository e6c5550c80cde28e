"""The question that the reader is asked about one column of one event.

The reader does best with a plain question about a verb's subject or object. Where a column has no
such place, the question is made from its name.
"""

from gleanery.language import derivation, lexicon
from gleanery.tables.alignment import PatternSet
from gleanery.tables.cues import Cue
from gleanery.tables.frames import Frame
from gleanery.tables.headings import ASKING, Heading
from gleanery.tables.slots import DATE, ENTITY, OBJECT, PLACE, SITE, SUBJECT, Role, Slot

_UNSPOKEN = ("poss", "nn", "owner", "organization", "undergoer", "cause", "share")


def question(heading: Heading, cue: Cue, known: PatternSet, about: str = "") -> str:
    """`about` is whom the event happened to, if that is known."""
    if heading.question:
        return heading.question
    frame = verb_frame(cue, known)
    slot = _slot(heading.role, frame, known) if frame and heading.role else None
    if frame and slot and heading.kind not in ("money", "number", "time", "reason"):
        object = known.roles.get(frame, {}).get(OBJECT)
        if not (about and object == known.key):
            about = "someone" if object and known.party_share(object) > 0.4 else "something"
        if known.key == SUBJECT and slot == SUBJECT:
            about = ""
        return _about_slot(heading, frame.keyword, slot, about)
    return by_name(heading, cue, known)


def by_name(heading: Heading, cue: Cue, known: PatternSet) -> str:
    words, frame = heading.words, verb_frame(cue, known)
    noun = _noun(cue, known)
    if heading.discovered:
        return _about_value(heading, noun, frame)
    if words.split()[:1] and words.split()[0] in ASKING and " " in words and not heading.slot:
        done = f" was it {_participle(frame.keyword)}" if frame and len(words.split()) < 3 else ""
        return f"{words.capitalize()}{done}?"
    if heading.verb and heading.slot:
        return _about_slot(heading, heading.verb, heading.slot)
    if heading.kind == "party":
        return f"Who {'are' if heading.is_plural else 'is'} the {words}?"
    if heading.kind == "thing":
        return f"Which {words}?"
    if heading.kind == "reason":
        return f"What is the {words} for the {noun}?"
    own = noun in words.split() or lexicon.lemma(noun, "noun") in words.split()
    return f"What is the {words}{'' if own else f' of the {noun}'}?"


def verb_frame(cue: Cue, known: PatternSet) -> Frame | None:
    """The verb to ask with. For a new wording that is the query's own, so the answer checks it."""
    own = Frame(cue.keyword, cue.keyword, "verb")
    if known.frame.form != "verb" and cue.clause.frame != own:
        derived = cue.clause.frame.word != cue.keyword and lexicon.has(cue.keyword, "verb")
        return own if derived and cue.source == "asked" else None
    if own in known.roles:
        return own
    return known.frame if known.frame.form == "verb" else None


def _noun(cue: Cue, known: PatternSet) -> str:
    frame = cue.clause.frame
    if frame.form == "noun" and cue.source in ("asked", "paraphrase"):
        return cue.clause.token.text.lower()
    if known.frame.form == "noun":
        return known.frame.word
    nouns = derivation.derived(cue.keyword) - {lexicon.gerund(cue.keyword)}
    return max(sorted(nouns), key=len, default=lexicon.gerund(cue.keyword))


def _slot(role: Role, frame: Frame, known: PatternSet) -> Slot | None:
    if role.kind != ENTITY or role in (PLACE, SITE):
        return None
    roles = known.roles.get(frame, {})
    slots = [s for s in roles if roles[s] == role and not s.is_open and s.label not in _UNSPOKEN]
    if not slots:
        return role if role not in roles and not role.is_open and role.label not in _UNSPOKEN else None
    return min(slots, key=lambda slot: (slot not in (SUBJECT, OBJECT), slot != role, slot))


def _about_slot(heading: Heading, verb: str, slot: Slot, about: str = "something") -> str:
    first = heading.words.split()[:1]
    asking = "Who" if heading.kind == "party" else "What"
    nouns = [w for w in heading.words.split() if lexicon.lemma(w, "verb") != heading.verb]
    plain = heading.discovered or heading.kind == "party" or ASKING.intersection(heading.words.split())
    if not plain and nouns and first != ["thing"] and (heading.kind == "thing" or not heading.slot or len(nouns) < len(heading.words.split())) and nouns[-1] != slot.label:
        asking = f"What {' '.join(nouns)}"
    if slot == SUBJECT:
        base, _, particle = verb.partition(" ")
        done = f"{lexicon.past(base)} {particle}".strip()
        return f"{asking} {done}{f' {about}' if about and asking in ('Who', 'What') else ''}?"
    if slot == OBJECT:
        return f"{asking} was {_participle(verb)}?"
    return f"{asking} was {about} {_participle(verb)} {slot.label}?"


def _about_value(heading: Heading, noun: str, frame: Frame | None) -> str:
    """For a discovered column that is no slot of a verb."""
    if heading.role == DATE:
        return f"When was the {noun}?"
    if heading.role in (PLACE, SITE):
        return f"Where was the {noun}?"
    if heading.kind in ("money", "number"):
        return f"How much was the {noun}?"
    return f"Whose {noun}?" if heading.kind == "party" else f"What is the {noun} of?"


def _participle(verb: str) -> str:
    base, _, particle = verb.partition(" ")
    return f"{lexicon.participle(base)} {particle}".strip()
