"""The question that the reader is asked about one column of one event.

The reader does best with a plain question about a verb's subject or object. Where a column has no
such place, the question is made from its name.
"""

from gleanery.language import derivation, lexicon
from gleanery.language.english import DERIVED
from gleanery.miners.columns.headings import ASKING, PREPOSITIONS, Heading
from gleanery.miners.columns.slots import ENTITY, OBJECT, SUBJECT, Role, Slot
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.frames import Frame
from gleanery.miners.events.paraphrases import is_mostly_noun
from gleanery.miners.events.settings import SETTINGS


def question(heading: Heading, cue: Cue, known: PatternSet, about: str = "") -> str:
    """The question for one cell. `about` is whom the event happened to, if that is known."""
    if heading.question:
        return heading.question
    frame = _verb(cue, known)
    slot = _slot(heading.role, frame, known) if frame and heading.role else None
    owner = not frame and heading.kind == "party"
    unplaced = not (slot or owner) and (frame or heading.discovered)
    if unplaced and heading.role and known.frame.form == "verb":
        frame = known.frame  # "Who killed", for "die".
        slot = _slot(heading.role, frame, known)
    # A sentence that is only of a like meaning has nothing for the verb to refer to.
    unlike = cue.source == "sentence" and not (heading.slot or heading.discovered)
    if not (frame and slot) or unlike or heading.is_valued or heading.kind == "reason":
        return by_name(heading, cue, known)
    object = known.roles.get(frame, {}).get(OBJECT)
    if not (about and object == known.key):
        is_party = object and known.party_share(object) > SETTINGS.least_party_share
        about = "someone" if is_party else "something"
    intransitive = 4 * known.sizes(frame)[OBJECT] < known.sizes(frame)[SUBJECT] and slot == SUBJECT
    return _about_slot(heading, frame.keyword, slot, "" if intransitive else about)


def by_name(heading: Heading, cue: Cue, known: PatternSet) -> str:
    """The question that needs no role."""
    name, noun = heading.words, _noun(cue, known)
    words = name.split()
    if heading.verb and heading.slot and not heading.is_valued:
        return _about_slot(heading, heading.verb, heading.slot, "something")
    if words[:1] == ["how"] and len(words) == 2:
        return f"{name.capitalize()} was the {noun}?"
    if len(words) > 1 and words[0] in ASKING:
        return f"{name.capitalize()}?"
    plain = heading.discovered or (len(words) == 1 and words[0] in (*ASKING, *_PLAIN))
    if heading.kind == "reason" and known.frame.form == "verb" and (plain or name == "reason"):
        return f"Why was it {lexicon.participle(known.frame.keyword)}?"
    if heading.kind in _ASKING and plain:
        return f"{_ASKING[heading.kind]} was the {noun}?"
    if heading.discovered:
        return f"Whose {noun}?" if heading.kind == "party" else f"What was the {noun} of?"
    be = "were" if heading.is_plural else "was"
    if heading.kind == "party" and heading.type in ("", "Person"):
        return f"Who {be} the {name}?"
    if heading.kind in ("party", "thing"):
        return f"What {name} {be} involved?"
    own = (noun, *(frame.word for frame in known.roles))
    if len(words) > 1 or any(map(heading.pattern.search, own)):
        return f"What {be} the {name}?"
    return f"What {be} the {name} {'for' if heading.kind == 'reason' else 'of'} the {noun}?"


_ASKING = {
    "money": "How much",
    "number": "How much",
    "time": "When",
    "place": "Where",
    "reason": "Why",
}
_PLAIN = ("amount", "sum", "date", "time", "period", "place", "location")
"""Names that say no more than their question word does."""


def _verb(cue: Cue, known: PatternSet) -> Frame | None:
    """The verb to ask with. For a new wording that is the query's own, so the answer checks it."""
    own = Frame(cue.keyword, cue.keyword, "verb")
    if is_mostly_noun(own, known.by_frame) and cue.clause.frame != own:
        return None
    if known.frame.form != "verb":
        return own if cue.source == "asked" and own in known.roles else None
    return own if own in known.roles else known.frame


def _noun(cue: Cue, known: PatternSet) -> str:
    """What to call the event."""
    if cue.clause.frame.form == "noun" and cue.source in ("asked", "paraphrase"):
        return cue.clause.token.text.lower()
    if known.frame.form == "noun":
        return known.frame.word
    seen = (f.word for f in known.roles if f.form == "noun" and f.keyword == cue.keyword)
    gerund = lexicon.gerund(cue.keyword)
    nouns = DERIVED.get(cue.keyword) or derivation.derived(cue.keyword) - {gerund}
    return next(seen, None) or max(sorted(nouns), key=len, default=gerund)


def _slot(role: Role, frame: Frame, known: PatternSet) -> Slot | None:
    """Where a verb has a role, if a question can say so."""
    roles = known.roles.get(frame, {})
    slots = [slot for slot in roles if roles[slot] == role]
    if not slots and frame == known.frame and role not in roles:
        slots = [role]
    spoken = (s for s in slots if s.kind == ENTITY and s.label in (*PREPOSITIONS, "subj", "obj"))
    sizes = known.sizes(frame)
    return max(
        sorted(spoken), key=lambda s: sizes[s] * (2 if s in (SUBJECT, OBJECT) else 1), default=None
    )


def _about_slot(heading: Heading, verb: str, slot: Slot, about: str) -> str:
    asking = "Who" if heading.kind == "party" else "What"
    if nouns := _kind_of_thing(heading):
        asking = f"What {nouns}"
    if slot == SUBJECT:
        words = [asking, lexicon.past(verb), "" if nouns else about]
    else:
        done = lexicon.participle(verb)
        words = [asking, "was", *([done] if slot == OBJECT else [about, done, slot.label])]
    return " ".join(filter(None, words)) + "?"


def _kind_of_thing(heading: Heading) -> str:
    """The words of its name that narrow the answer: "condition" in "condition treated"."""
    words = heading.words.split()
    if heading.discovered or heading.kind == "party" or not ASKING.isdisjoint(words):
        return ""
    nouns = [word for word in words if lexicon.lemma(word, "verb") != heading.verb]
    doer = heading.slot and len(words) == 1 and heading.kind != "thing"
    return "" if doer or set(nouns) <= {"thing", *PREPOSITIONS} else " ".join(nouns)
