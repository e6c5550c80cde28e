"""Step 2: the clauses of the wanted predicates, which patterns are cut from."""

from collections.abc import Callable, Sequence

from gleanery.language import arguments, coreference, factuality, gapping
from gleanery.language.analyser import Analyser
from gleanery.language.english import DOING
from gleanery.language.factuality import Status
from gleanery.language.tree import Token
from gleanery.miners.events import branches
from gleanery.miners.events.frames import Clause, Frame, frame_of
from gleanery.miners.events.retrieval import Place


def find(
    analyser: Analyser,
    places: Sequence[Place],
    wanted: Callable[[Frame], bool],
    step: str,
    context: bool = True,
) -> list[Clause]:
    """The clauses of the wanted frames. With `context`, other sentences help to resolve them."""

    def frame_if_wanted(token: Token) -> Frame | None:
        return frame if (frame := frame_of(token)) and wanted(frame) else None

    return of_tokens(analyser, places, frame_if_wanted, context, step)


def of_tokens(
    analyser: Analyser,
    places: Sequence[Place],
    frame_for: Callable[[Token], Frame | None],
    context: bool = True,
    step: str = "Reading the sentences",
) -> list[Clause]:
    """The clauses of the tokens that are given a frame."""
    found = [
        (Clause(text, number, token, frame, status, []), list(branches.fillers_of(token, own)))
        for text, number in analyser.parsing(places, step)
        for token in text.parsed[number].tokens
        if (frame := frame_for(token)) and (status := _status(token))
        for own in gapping.separate(token, arguments.arguments(token))
    ]
    if context:
        needed = [
            (clause.text, other)
            for clause, fillers in found
            for label, referent in fillers
            if label in ("subj", "obj", "poss", "undergoer") or referent.token.name
            for other in coreference.context(clause.text, clause.number, referent.token)
        ]
        analyser.parse(needed, "Reading the sentences they refer to")
    for clause, fillers in found:
        branches.attach(
            clause, fillers, coreference.resolver(clause.text, analyser.types), analyser.types
        )
    return [clause for clause, _ in found]


def _status(predicate: Token) -> Status | None:
    """The status, which a deep noun takes from its verb: "may file for protection from debt"."""
    own = factuality.status(predicate)
    if own == "happened" and predicate.is_noun:
        verb = predicate.verb_above
        far = (label.startswith("<<") for label, _ in arguments.arguments(predicate))
        if verb and verb.phrasal in DOING and verb.text != "sought" and any(far):
            return factuality.status(verb)
    return own
