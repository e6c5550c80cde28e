"""The sense that a query's verbs share, told by asking about one with the words of another.

"Who was fired?" has an answer where a coach was dismissed, and none where fears were.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean

from gleanery.language import lexicon
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.names import UNTYPED
from gleanery.language.neural.oracle import Oracle
from gleanery.miners.columns.slots import OBJECT, SUBJECT
from gleanery.miners.events.alignment import is_party
from gleanery.miners.events.cues import passage
from gleanery.miners.events.frames import Clause
from gleanery.miners.events.settings import SETTINGS

Use = tuple[str, str]
"""A verb, and what it takes: a `party`, a `thing` or `nothing`."""


def other_senses(
    clauses: Sequence[Clause], keywords: Sequence[str], types: Hierarchy, oracle: Oracle
) -> set[Clause]:
    """The clauses of those uses that the other verbs plainly don't fit, while they fit another."""
    verbs = [keyword for keyword in keywords if lexicon.has(keyword.split()[0], "verb")]
    uses: defaultdict[Use, list[Clause]] = defaultdict(list)
    for clause in clauses:
        told = clause.frame.form == "verb" and (clause.has(SUBJECT) or clause.has(OBJECT))
        if told and (takes := _takes(clause, types)):
            uses[clause.frame.keyword, takes].append(clause)
    if len(verbs) < 2 or len({takes for _, takes in uses}) < 2:
        return set()
    # More questions can only raise a clause's odds, so the first ones mostly settle it.
    taking = [use for use in uses if use[1] != "nothing"]
    odds = _odds(taking, uses, verbs, 1, oracle)
    if all(mean(own.values()) >= SETTINGS.other_sense_odds for own in odds.values()):
        return set()
    odds = _odds(list(uses), uses, verbs, 2, oracle)
    fits = {takes: mean(own.values()) for takes, own in odds.items()}
    best = max(fits[takes] - SETTINGS.sense_gap / len(odds[takes]) for takes in fits)
    line = min(best - SETTINGS.sense_gap, SETTINGS.other_sense_odds)
    users = Counter(takes for _, takes in uses)
    # What only one of the verbs takes, while they share another use, needs no gap.
    alone = {takes for takes in users if users[takes] == 1 < max(users.values())}
    other = {takes for takes in alone if fits[takes] < 2 * SETTINGS.other_sense_odds}
    other |= {takes for takes in fits if fits[takes] < line}
    return {c for (_, takes), own in uses.items() if takes in other - {"nothing"} for c in own}


def _odds(
    chosen: Sequence[Use],
    uses: dict[Use, list[Clause]],
    verbs: Sequence[str],
    tries: int,
    oracle: Oracle,
) -> dict[str, dict[Clause, float]]:
    """By what their verb takes: some clauses' best odds, when asked with so many other verbs."""
    asked = [
        (use, other, clause)
        for use in chosen
        for other in [verb for verb in verbs if verb != use[0]][:tries]
        for clause in sorted(uses[use], key=lambda clause: clause.lot)[: SETTINGS.probes]
    ]
    questions = [
        (clause.text.document.id, _question(other, use[1], uses), passage(clause)[1])
        for use, other, clause in asked
    ]
    odds: defaultdict[str, dict[Clause, float]] = defaultdict(dict)
    answers = oracle.answers(questions, "Telling the senses apart")
    for ((_, takes), _, clause), answer in zip(asked, answers, strict=True):
        odds[takes][clause] = max(odds[takes].get(clause, answer.odds), answer.odds)
    return odds


def _takes(clause: Clause, types: Hierarchy) -> str:
    """What kind of object the verb has. Empty for a name that may be anything's."""
    objects = clause.fillers(OBJECT)
    if any(m.guessed or (m.form, m.type) == ("name", UNTYPED) for m in objects):
        return ""
    if any(is_party(mention, types) for mention in objects):
        return "party"
    return "thing" if objects else "nothing"


def _question(verb: str, takes: str, uses: dict[Use, list[Clause]]) -> str:
    sizes = {use[1]: len(own) for use, own in uses.items() if use[0] == verb}
    if 2 * sizes.get("nothing", 0) > sum(sizes.values()) or (takes == "nothing" and not sizes):
        return f"Who {lexicon.past(verb)}?"
    return f"{'What' if takes == 'thing' else 'Who'} was {lexicon.participle(verb)}?"
