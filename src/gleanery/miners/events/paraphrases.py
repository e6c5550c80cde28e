"""Step 4, paraphrase discovery: which frames form a set, by shared keywords and entity pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import replace
from typing import NamedTuple

from gleanery.language import derivation, lexicon, terms
from gleanery.language.analyser import Analyser
from gleanery.language.english import (
    ACHIEVING,
    BIDDING,
    CANCELLING,
    DENYING,
    DOING,
    PLANNING,
    REPORTING,
    STATIVE,
    UNDERGOING,
)
from gleanery.language.hierarchy import BY_HEAD, Hierarchy, is_instrument, root_of_noun
from gleanery.miners.columns.slots import FROM, OBJECT, SUBJECT, TO, Slot
from gleanery.miners.events import alignment, predicates
from gleanery.miners.events.alignment import Pair, PatternSet
from gleanery.miners.events.frames import Clause, Frame
from gleanery.miners.events.retrieval import Place, Retrieval
from gleanery.miners.events.settings import SETTINGS

_NO_EVENT = REPORTING | STATIVE | PLANNING | CANCELLING | DENYING | ACHIEVING | UNDERGOING
"""Verbs that speak of an event, as "reject the merger" does, or of a state."""


class Candidate(NamedTuple):
    frame: Frame
    via: str
    """The noun that it needs, if any: "raise" means "buy" only with "stake"."""


def is_event(frame: Frame) -> bool:
    return frame.form == "verb" and frame.keyword not in _NO_EVENT


def is_contentful(clause: Clause) -> bool:
    """Whether the verb is an event: "launched Birch", not "filed a suit" or "according to"."""
    named = any(mention.form == "name" for mention in clause.fillers(OBJECT))
    return clause.token.dep != "prep" and (clause.frame.keyword not in DOING or named)


def by_keyword(
    clauses: Iterable[Clause],
    keywords: Sequence[str],
    types: Hierarchy,
    together: bool,
    one: bool = False,
) -> list[PatternSet]:
    """A set for each keyword's family or, `together`, one for all that fit the first. With `one`,
    they need not fit."""
    frames = defaultdict(list)
    for clause in clauses:
        if clause.branches:
            frames[clause.frame].append(clause)
    for frame, own in frames.items():
        _find_recipients(own if frame.form == "verb" else [])
    told = {f: sum(c.has(SUBJECT) or c.has(OBJECT) for c in own) for f, own in frames.items()}
    most = max(told.values(), default=0)

    def precedence(frame: Frame) -> tuple[bool, bool, int, int, Frame]:
        rare = 5 * told[frame] < most or is_mostly_noun(frame, frames)
        return rare, frame.form != "verb", keywords.index(frame.keyword), -told[frame], frame

    sets: list[PatternSet] = []
    for frame in sorted(frames, key=precedence):
        for known in sets:
            related = any(other.keyword == frame.keyword for other in known.roles)
            if related or together:
                roles = known.align(frame, frames[frame])
                if related or one or known.fits(roles, frames[frame]):
                    reason = f"a form of {frame.keyword}" if related else "asked for"
                    known.add(frame, frames[frame], roles, reason)
                    break
        else:
            sets.append(PatternSet(frame, frames[frame], types))
    return sets


def is_mostly_noun(verb: Frame, clauses: Mapping[Frame, Sized]) -> bool:
    """Whether a verb, such as "stock", is rare beside the query's nouns."""
    own = len(clauses.get(verb, ()))
    noun = len(clauses.get(verb._replace(form="noun"), ()))
    most = max((len(clauses[frame]) for frame in clauses if frame.form == "noun"), default=0)
    return verb.form == "verb" and (noun > 6 * own or most > 20 * own)


def _find_recipients(clauses: Sequence[Clause]) -> None:
    """Relabels Alder in "lent Alder $5m" as the recipient, if the verb often takes "to"."""
    paid = [clause for clause in clauses if any(_is_amount(b.slot) for b in clause.branches)]
    if 5 * sum(clause.has(TO) for clause in clauses) > len(clauses):
        for clause in paid:
            if not clause.has(TO):
                clause.branches = [
                    replace(b, slot=TO) if b.slot == OBJECT else b for b in clause.branches
                ]


def _is_amount(slot: Slot) -> bool:
    return slot.label == "obj" and slot != OBJECT


def extend(
    known: PatternSet, asked: Sequence[str], analyser: Analyser, retrieval: Retrieval
) -> None:
    """Add the frames that report the set's events in other words, and retrieve by them."""
    accepted: list[tuple[list[Clause], str]] = []
    for candidate in _candidates(known, asked, analyser, retrieval):
        places = _places(candidate, retrieval)
        if reason := _verdict(known, candidate, places, analyser):
            accepted.append((_clauses(analyser, places, candidate), reason))
            if candidate.frame.form == "verb" and not candidate.via:
                accepted += _nouns_of(candidate.frame.keyword, analyser, retrieval)
    for frame, word in _siblings(known):
        sibling = Candidate(Frame(derivation.verb_of(word) or word, word, "noun"), "")
        if sibling.frame.keyword not in asked:
            clauses = _clauses(analyser, _places(sibling, retrieval, plural=True), sibling)
            known.add(sibling.frame, clauses, known.roles[frame], f"stands where {frame.word} does")
    for clauses, reason in accepted:
        if clauses and (frame := clauses[0].frame) not in known.roles:
            roles = known.align(frame, clauses)
            if all(other.keyword != frame.keyword for other in known.learned):
                # "Offered for Birch" is an acquisition, which "offered shares" is not.
                seen = known.by_pairs(clauses)
                roles = {s: role for s, role in roles.items() if role != known.key or s in seen}
            known.add(frame, clauses, roles, reason)
            known.learned.add(frame)


def _candidates(
    known: PatternSet, asked: Sequence[str], analyser: Analyser, retrieval: Retrieval
) -> list[Candidate]:
    """The frames of other sentences that have a pair of the set, by how many pairs they share."""
    best = set(retrieval.documents[: SETTINGS.learning_documents])
    places: list[Place] = []
    for clause in known.clauses:
        text = clause.text
        for _, *pair in alignment.pairs(clause) if text.document.id in best else ():
            words = [b.mention.key[0] for b in pair if b.mention.form != "value" and b.mention.key]
            near = range(max(clause.number - 20, 0), min(clause.number + 20, len(text.spans)))
            places += [
                (text, number)
                for number in (near if len(words) == 2 else ())
                if all(word in text.words(number).lower() for word in words)
            ]

    def wanted(frame: Frame) -> bool:
        happening = root_of_noun(frame.word) == "Event" and derivation.verb_of(frame.word)
        return (frame.form == "verb" or bool(happening)) and frame.keyword not in asked

    shared: defaultdict[Candidate, set[object]] = defaultdict(set)
    for clause in predicates.find(analyser, places, wanted, "Looking for paraphrases"):
        keyword = clause.frame.keyword
        via = next((b.via for b in clause.branches if b.slot == OBJECT), "")
        light = keyword in DOING or keyword == "take"
        if keyword in BIDDING or (light and via) or not (light or keyword in _NO_EVENT):
            candidate = Candidate(clause.frame, via if light else "")
            shared[candidate] |= {pair for pair, _ in known.shared(clause)}
    ranked = sorted(shared, key=lambda candidate: (-len(shared[candidate]), candidate))
    enough = [c for c in ranked if len(shared[c]) >= SETTINGS.fewest_shared]
    return enough[: SETTINGS.most_candidates]


def _siblings(known: PatternSet) -> list[tuple[Frame, str]]:
    """Nouns of a keyword's type that do what it does: a grenade explodes as a bomb does."""
    verbs = (clause for clause in known.clauses if clause.frame.form == "verb")
    subjects = Counter(mention.head for clause in verbs for mention in clause.fillers(SUBJECT))
    return [
        (frame, word)
        for frame in known.roles
        if frame.form == "noun" and is_instrument(frame.word)
        if subjects[frame.word] >= SETTINGS.fewest_values
        for word in sorted(BY_HEAD.keys() & subjects.keys() - {frame.word})
        if BY_HEAD[word] == BY_HEAD.get(frame.word)
    ]


def _nouns_of(
    verb: str, analyser: Analyser, retrieval: Retrieval
) -> list[tuple[list[Clause], str]]:
    nouns = sorted(derivation.derived(verb) - {verb, lexicon.gerund(verb)})
    candidates = [Candidate(Frame(verb, noun, "noun"), "") for noun in nouns]
    return [(_clauses(analyser, _places(c, retrieval), c), f"a form of {verb}") for c in candidates]


def _places(candidate: Candidate, retrieval: Retrieval, plural: bool = False) -> list[Place]:
    """The sentences with its words. A noun's plural tells of no one event: "sales rose"."""
    frame, via = candidate
    if frame.form == "verb":
        words = lexicon.inflections(frame.word.split(" ")[0], "verb")
    else:
        words = lexicon.inflections(frame.word, "noun") if plural else frozenset([frame.word])
    places = retrieval.sentences(retrieval.rank(words), words)
    if via or " " in frame.word:
        other = terms.pattern(terms.spellings(via or frame.word.split(" ")[1]))
        places = [(text, number) for text, number in places if other.search(text.words(number))]
    return places


def _clauses(analyser: Analyser, places: list[Place], candidate: Candidate) -> list[Clause]:
    frame, via = candidate
    clauses = predicates.find(analyser, places, frame.__eq__, f"Reading the wording “{frame.word}”")
    if via:
        clauses = [c for c in clauses if any(branch.via == via for branch in c.branches)]
        for clause in clauses:
            clause.frame = Frame(f"{frame.keyword} {via}", f"{frame.word} {via}", frame.form)
    return clauses


def _verdict(
    known: PatternSet, candidate: Candidate, places: list[Place], analyser: Analyser
) -> str | None:
    """Why the candidate is a paraphrase of the set, if it is.

    The sentences that could share a pair are all read; of the others, only a sample.
    """
    likely = [place for place in places if known.may_share(*place)]
    clauses = _clauses(analyser, likely, candidate)
    roles = known.by_pairs(clauses)
    shared = {pair for clause in clauses for pair, _ in known.shared(clause)}
    aligned = [
        (pair, shape)
        for pair, shape in _shapes(clauses)
        if all(slot in roles for slot, _ in shape) and known.key in (roles[s] for s, _ in shape)
    ]
    # The commoner a word, the more pairs it shares by chance.
    fewest = max(SETTINGS.fewest_shared, len(places) ** 0.25)
    if len(shared & {pair for pair, _ in aligned}) < fewest:
        return None
    # Like is compared with like: "bought wheat" could never share a pair with "acquired Birch".
    [(usual, _)] = Counter(
        shape for pair, shape in dict.fromkeys(aligned) if pair in shared
    ).most_common(1)
    read = set(likely)
    rest = [place for place in places if place not in read]
    step = max(len(rest) // SETTINGS.candidate_sample, 1)
    sample = _clauses(analyser, rest[::step], candidate)
    alike = {pair for pair, shape in aligned if shape == usual}
    own = len(alike) + step * len({p for p, shape in _shapes(sample) if shape == usual} - shared)
    common = len(alike & shared)
    # Two verbs seldom agree by chance on three roles, or with their parties reversed.
    if len(set(roles.values())) > 2 or SUBJECT in (roles.get(TO), roles.get(FROM)):
        least = SETTINGS.least_converse_rate
    else:
        least = SETTINGS.least_shared_rate * min(1, (SETTINGS.fewest_shared / common) ** 0.5)
    if common < least * own:
        return None
    return f"shares {common} of about {own} entity pairs with the set"


def _shapes(clauses: Sequence[Clause]) -> Iterator[tuple[Pair, frozenset[tuple[Slot, str]]]]:
    """Each pair, with its fillers' slots and whether they are names, phrases or values."""
    for clause in clauses:
        for pair, *sides in alignment.pairs(clause):
            yield pair, frozenset((side.slot, side.mention.form) for side in sides)
