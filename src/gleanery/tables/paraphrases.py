"""Step 4, paraphrase discovery: which frames form a set, by shared keywords and entity pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from gleanery.language import derivation, lexicon, terms
from gleanery.language.english import (
    ACHIEVING,
    CANCELLING,
    DENYING,
    EVENT_ANAPHORS,
    PLANNING,
    REPORTING,
    STATIVE,
)
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.reading import Reader
from gleanery.tables import alignment, predicates
from gleanery.tables.alignment import PatternSet
from gleanery.tables.predicates import Clause, Frame
from gleanery.tables.retrieval import Place, Retrieval
from gleanery.tables.settings import SETTINGS

NO_EVENT = REPORTING | STATIVE | PLANNING | CANCELLING | DENYING | ACHIEVING | EVENT_ANAPHORS
"""Verbs that speak of an event, as "reject the merger" does, or of a state. None is a paraphrase."""


def is_event(frame: Frame) -> bool:
    return frame.form == "verb" and frame.keyword not in NO_EVENT


def by_frame(clauses: Iterable[Clause]) -> dict[Frame, list[Clause]]:
    frames = defaultdict(list)
    for clause in clauses:
        if clause.branches:
            frames[clause.frame].append(clause)
    return frames


def by_keyword(
    clauses: Sequence[Clause], keywords: Sequence[str], types: Hierarchy, together: bool
) -> list[PatternSet]:
    """A set for each keyword's family or, `together`, one for all that fit the first."""
    frames = by_frame(clauses)
    most = max(map(len, frames.values()), default=0)

    def precedence(frame: Frame) -> tuple[bool, bool, int, int, Frame]:
        size = len(frames[frame])
        return 10 * size < most, frame.form != "verb", keywords.index(frame.keyword), -size, frame

    sets: list[PatternSet] = []
    for frame in sorted(frames, key=precedence):
        for known in sets:
            related = any(other.keyword == frame.keyword for other in known.roles)
            if related or together:
                roles = known.align(frame, frames[frame])
                if related or known.fits(roles, frames[frame]):
                    reason = f"a form of {frame.keyword}" if related else "a word of the query"
                    known.add(frame, frames[frame], roles, reason)
                    break
        else:
            sets.append(PatternSet(frame, frames[frame], types))
    return sets


def extend(known: PatternSet, asked: Sequence[str], reader: Reader, retrieval: Retrieval) -> None:
    """Add the frames that report the set's entity pairs in other words, and retrieve by them."""
    for frame, via in _candidates(known, asked, reader, retrieval):
        words = _words(frame)
        documents = retrieval.rank(words)
        if via:
            with_noun = set(retrieval.rank(lexicon.inflections(via, "noun")))
            documents = [id for id in documents if id in with_noun]
        places = retrieval.sentences(documents, words)
        if via:
            noun = terms.pattern(lexicon.inflections(via, "noun"))
            places = [(text, n) for text, n in places if noun.search(text.words(n))]
        sample = _spread(places, SETTINGS.candidate_sample)
        if _verdict(known, _clauses(reader, sample, frame, via, "Testing paraphrases")):
            clauses = _clauses(reader, places, frame, via, f"Reading sentences with “{frame.word}”")
            if reason := _verdict(known, clauses):
                roles = alignment.elect(known.pair_votes(clauses))
                slots = {branch.slot for clause in clauses for branch in clause.branches}
                if known.key in roles.values():
                    joined = clauses[0].frame
                    known.add(joined, clauses, alignment.complete(roles, slots, frame), reason)
                    known.learned.add(joined)


def _candidates(
    known: PatternSet, asked: Sequence[str], reader: Reader, retrieval: Retrieval
) -> list[tuple[Frame, str]]:
    """Frames, each with the noun that it needs ("raise" a "stake"), by the pairs they share."""
    best = set(retrieval.documents[: SETTINGS.learning_documents])
    places: list[Place] = []
    for clause in known.clauses:
        text = clause.text
        for _, *pair in alignment.pairs(clause) if text.document.id in best else ():
            words = [branch.mention.key[0] for branch in pair if branch.mention.form != "value"]
            places += [
                (text, number)
                for number in range(min(len(text.spans), 40))
                if all(word in text.words(number).lower() for word in words) and len(words) == 2
            ]

    def wanted(frame: Frame) -> bool:
        eventive = frame.form == "verb" or derivation.verb_of(frame.word)
        return bool(eventive) and frame.keyword not in asked

    shared: defaultdict[tuple[Frame, str], set[object]] = defaultdict(set)
    for clause in predicates.find(reader, places, wanted, "Looking for paraphrases"):
        via = next((b.via for b in clause.branches if b.slot == predicates.OBJECT), "")
        if clause.frame.keyword not in NO_EVENT - ({"take"} if via else set()):
            shared[clause.frame, via] |= {pair for pair, _ in known.shared(clause)}
    plain = {frame for frame, via in shared if not via and len(shared[frame, via]) > 1}
    counts = Counter[tuple[Frame, str]]()
    for (frame, via), found in shared.items():
        mostly_plain = frame in plain and 3 * len(shared[frame, ""]) >= len(found)
        counts[frame, "" if mostly_plain else via] += len(found)
    ranked = sorted(counts, key=lambda candidate: (-counts[candidate], candidate))
    return [c for c in ranked if counts[c] >= SETTINGS.fewest_shared][: SETTINGS.most_candidates]


def _clauses(
    reader: Reader, places: list[Place], frame: Frame, via: str, step: str
) -> list[Clause]:
    clauses = predicates.find(reader, places, frame.__eq__, step)
    if via:
        clauses = [c for c in clauses if any(branch.via == via for branch in c.branches)]
        for clause in clauses:
            clause.frame = Frame(f"{frame.keyword} {via}", f"{frame.word} {via}", frame.form)
    return clauses


def _verdict(known: PatternSet, clauses: Sequence[Clause]) -> str | None:
    """Why the clauses are a paraphrase of the set, if they are."""
    own, shared = set(), set()
    for clause in clauses:
        for pair, first, second in alignment.pairs(clause):
            if first.mention.form == second.mention.form == "name":
                own.add(pair)
        shared |= {pair for pair, _ in known.shared(clause)}
    own |= shared
    import os, sys

    if os.environ.get("DBG") and clauses:
        print("  verdict", clauses[0].frame, len(clauses), len(shared), len(own), file=sys.stderr)
    if len(shared) < max(SETTINGS.fewest_shared, SETTINGS.least_shared_rate * len(own)):
        return None
    return f"shares {len(shared)} of its {len(own)} entity pairs with the set"


def _words(frame: Frame) -> frozenset[str]:
    if frame.form == "verb":
        return lexicon.inflections(frame.word.split(" ")[0], "verb")
    return frozenset([frame.word])  # The plural tells of no one event: "sales rose".


def _spread(places: list[Place], size: int) -> list[Place]:
    return places[:: max(len(places) // size, 1)]
