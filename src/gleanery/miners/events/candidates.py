"""The phrases of a cue's sentence that could fill a cell, and the traits that are learned from."""

from dataclasses import dataclass

from gleanery.language.english import items
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention
from gleanery.language.tree import Sentence, Token
from gleanery.miners.columns.answers import top, type_of, within
from gleanery.miners.columns.slots import Role
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.subtrees import Pattern, Patterns, twig

LONGEST_PATH = 6
FAR = "elsewhere"
_MODIFIERS = items("compound amod det nummod punct npadvmod")


@dataclass(eq=False, slots=True)
class Candidate:
    cue: Cue
    token: Token
    """The head of its phrase."""
    path: str
    name: str
    """Its pattern: the subtree that it completes, or else its path from the cue."""
    traits: list[str]
    """What it has in common with others, for the learner."""
    score: float = 0
    """The subtree's score."""
    role: Role | None = None
    mention: Mention | None = None
    """Its role and its referent, if the patterns gave it one."""


def of_cue(cue: Cue, patterns: Patterns, types: Hierarchy) -> dict[Token, Candidate]:
    clause = cue.clause
    nominal = (t for t in clause.sentence.tokens if t.is_noun or t.tag in ("CD", "PRP", "PRP$"))
    paths = {token: path_between(clause.token, token) for token in nominal}
    found = {t: candidate(cue, t, types, path) for t, path in paths.items() if path != FAR}
    for branch in clause.branches:
        if token := _head_of(branch.mention, clause.sentence):
            each = found[token] = found.get(token) or candidate(cue, token, types)
            pattern, label = Pattern(clause.frame, (twig(branch, types),)), branch.slot.label
            each.name, each.score = str(pattern), patterns.score(pattern)
            each.traits += [each.name, f"slot {label}", f"{clause.frame.word} {label}"]
            each.mention = branch.mention
    for role, mentions in (cell for report in cue.reports for cell in report.cells.items()):
        for mention in mentions:
            if (token := _head_of(mention, clause.sentence)) and token in found:
                found[token].role, found[token].mention = role, mention
                found[token].traits.append(f"role {role.label} {role.kind}")
    return found


def candidate(cue: Cue, token: Token, types: Hierarchy, path: str = "") -> Candidate:
    clause, tokens = cue.clause, cue.clause.sentence.tokens
    path, type = path or path_between(clause.token, token), type_of(token)
    first = at = tokens.index(token)
    while first and tokens[first - 1].dep in _MODIFIERS:
        if tokens[first - 1].head not in tokens[first : at + 1]:
            break
        first -= 1
    before = ["", "", *(t.lemma for t in tokens[max(first - 2, 0) : first])]
    after = [*(t.lemma for t in tokens[at + 1 : at + 3]), "", ""]
    above = [*(t.lemma for t in token.ancestors() if t.dep != "conj" or t.is_verb), "", ""]
    distance = at - tokens.index(clause.token)
    traits = [
        f"{clause.token.tag} {path}",
        f"{clause.frame.form} {path}",
        f"{clause.frame.word} {path}",
        f"type {type}",
        f"root {types.root(type)} {bool(token.name)}",
        f"tag {token.tag} {token.dep}",
        f"under {above[0]} {token.dep}",
        f"under {above[1]} {above[0]}",
        f"before {before[-1]}",
        f"before {before[-2]} {before[-1]}",
        f"after {after[0]}",
        f"after {after[0]} {after[1]}",
        f"distance {distance > 0} {abs(distance).bit_length()}",
        f"ending {token.lemma[-3:]}",
        f"cue {clause.frame.word}",
        f"source {cue.source}",
    ]
    return Candidate(cue, token, path, f"{clause.frame.word}({path or 'itself'})", traits)


def _head_of(mention: Mention, sentence: Sentence) -> Token | None:
    place, span = mention.evidence[0], sentence.span
    if place.field != span.field or not span.start <= place.start < span.end:
        return None
    return top(within(sentence, *sentence.offsets(place)))


def path_between(start: Token, end: Token) -> str:
    """The links up from `start` and down to `end`, with the words of the prepositions."""
    up, down = [start, *start.ancestors()], [end, *end.ancestors()]
    while up and down and up[-1] is down[-1]:
        up.pop()
        down.pop()
    # A list's members, and a name beside its description, stand where the first does.
    down = [t for t in down if t is down[-1] or not (t.is_noun and t.dep in ("conj", "appos"))]
    steps = [
        way + (token.lemma if token.dep in ("prep", "agent", "dative") else token.dep)
        for way, tokens in (("<", up), (">", down[::-1]))
        for token in tokens
        if token.dep != "pobj"
    ]
    return FAR if len(steps) > LONGEST_PATH else " ".join(steps)
