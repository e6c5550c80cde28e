"""Step 8: one probability for each value, from the reader, the learner, the patterns and its type."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gleanery.language import coreference
from gleanery.language.english import EMPTY_NOUNS
from gleanery.language.mentions import Mention
from gleanery.language.reading import Reader, Text
from gleanery.language.tree import Sentence, Token
from gleanery.tables import branches, candidates, fitted, learner
from gleanery.tables.asking import Asker, Lesson
from gleanery.tables.candidates import Choice, admits
from gleanery.tables.cues import Cue
from gleanery.tables.headings import Heading
from gleanery.tables.settings import SETTINGS
from gleanery.tables.slots import CAUSE, PLACE, SITE


class Proposal(NamedTuple):
    cue: Cue
    token: Token
    heading: Heading
    mention: Mention
    signs: fitted.Signs


def proposals(
    lessons: Sequence[Lesson], others: Sequence[Lesson], asker: Asker, reader: Reader
) -> list[Proposal]:
    """The phrases that anything speaks for in those columns. `others` are the rest of the table."""
    support = {each.heading.name: _support(each, asker) for each in (*lessons, *others)}
    wanted = [
        (lesson, cue, token)
        for lesson in lessons
        for cue, own in support[lesson.heading.name].items()
        for token in own
    ]
    mentions = _mentions(wanted, asker, reader)
    strength = {
        cue: {name: max(own[cue].values(), default=0) for name, own in support.items()}
        for cue in asker.cues
    }
    wordings = _wordings(strength)
    names = asker.oracle.vectors([("", each.heading.words) for each in lessons], "Searching by meaning")
    likeness = {e.heading.name: asker.vectors @ v for e, v in zip(lessons, names, strict=True)}
    told: defaultdict[object, dict[int, float]] = defaultdict(dict)
    for (lesson, cue, token), mention in zip(wanted, mentions, strict=True):
        if mention:
            own = told[lesson.heading.name, cue.clause.text, mention.key]
            size = support[lesson.heading.name][cue][token] * cue.chance
            own[cue.clause.number] = max(own.get(cue.clause.number, 0), size)
    roles = {each.heading.role for each in (*lessons, *others)}
    found = []
    for (lesson, cue, token), mention in zip(wanted, mentions, strict=True):
        if not mention or is_misfit(lesson.heading, mention, token, asker):
            continue
        heading, clause, reply = lesson.heading, cue.clause, lesson.replies.get(cue)
        each = asker.candidates[cue].get(token) or candidates.candidate(cue, token, asker.types)
        choice = reply.choices.get(token) if reply else None
        expected = lesson.expected[cue].get(token, 0)
        matched = bool(heading.role) and each.role == heading.role
        filled = any(heading.role in report.cells for report in cue.reports)
        rivals = [own[cue].get(token, 0) for name, own in support.items() if name != heading.name]
        fellows = [size for name, size in strength[cue].items() if name != heading.name]
        repeats = told[heading.name, clause.text, mention.key]
        row = asker.heads.get(learner.head(each))
        signs = {
            "unread": not reply,
            "reader": math.sqrt(reply.share(token)) if reply else 0,
            "answerable": reply.answerable if reply else 0,
            "learner": math.sqrt(expected),
            "learner, unread": 0 if reply else math.sqrt(expected),
            "pattern": matched,
            "pattern's confidence": fitted.odds(cue.sureness) if matched else 0,
            "pattern's score": math.log1p(each.score),
            "pattern has another": filled and not matched,
            "in another role": bool(each.role) and not matched and (each.role in roles or each.role in (CAUSE, PLACE, SITE)),
            "rival column": max(rivals, default=0),
            "other columns": max(fellows, default=0.5),
            "cue": fitted.odds(cue.chance),
            "new wording": cue.source in ("word", "sentence"),
            "wording's answers": wordings[clause.frame.word],
            "repeated": math.log1p(sum(s for n, s in repeats.items() if n != clause.number)),
            "type": fit(heading, mention, asker),
            "name's likeness": float(likeness[heading.name][row]) if row is not None else 0.2,
            "name": mention.form == "name",
            "value": heading.is_valued,
            "vague": mention.vague,
            "listed": bool(choice and choice.listed),
            "far": each.path.count(" ") if each.path != "far" else 6,
            "clause": token.is_verb,
            "other sense": cue.other_sense,
        }
        signs |= EXTRA(locals())
        found_by = [f"reader: {reply.question}"] if reply and reply.share(token) >= 0.1 else []
        if matched or expected >= 0.2 or not found_by:
            found_by.append(f"pattern: {each.pattern or describe(each)}")
        chance = fitted.chance("value", signs)
        mention = replace(mention, chance=chance, found_by=tuple(found_by), is_argument=matched)
        found.append(Proposal(cue, token, heading, mention, signs))
    return found


def EXTRA(v):
    return {}


def describe(candidate: candidates.Candidate) -> str:
    """A pattern for a phrase that is no argument of its cue."""
    return f"{candidate.cue.clause.frame.word}({candidate.path or 'itself'})"


def fit(heading: Heading, mention: Mention, asker: Asker) -> float:
    """1 if the value is of the type that the column implies, -1 if of another, 0 if unknown."""
    root = asker.types.root(mention.type)
    if heading.kind == "party":
        if root in ("Person", "Organization") or mention.type in ("Country", "Number"):
            return 1
        return 0 if mention.form == "name" and (mention.guessed or root == "Thing") else -1
    if heading.kind in ("thing", "place") and heading.type and root != "Thing" and not mention.guessed:
        kin = {"Product", "Substance", "Nature"} if heading.kind == "thing" else {"Facility"}
        return 1 if root in {asker.types.root(heading.type), *kin} else -1
    return 0


def is_misfit(heading: Heading, mention: Mention, token: Token, asker: Asker) -> bool:
    """Whether the column's name rules a value out: a town is no investor, nor a loaf a company."""
    if heading.kind != "party" or heading.discovered or heading.slot:
        return False
    root = asker.types.root(mention.type)
    if root == "Place" and mention.type != "Country" and "subj" not in token.dep:
        return True
    return mention.form != "name" and bool(heading.type) and fit(heading, mention, asker) < 0


def _support(lesson: Lesson, asker: Asker) -> dict[Cue, dict[Token, float]]:
    """For each cue, the phrases that are worth weighing, with a first guess at their chance."""
    found = {}
    for cue in asker.cues:
        reply, expected = lesson.replies.get(cue), lesson.expected[cue]
        own = dict(expected)
        if reply:
            tokens = (t for t in (*expected, *reply.choices) if admits(lesson.heading, t))
            own = {t: (reply.share(t) + expected.get(t, reply.share(t))) / 2 for t in tokens}
        found[cue] = {t: size for t, size in own.items() if size >= SETTINGS.least_support}
        for token, each in asker.candidates[cue].items():
            if each.role and each.role == lesson.heading.role:
                found[cue][token] = own.get(token, 0)
    return found


def _wordings(strength: Mapping[Cue, Mapping[str, float]]) -> dict[str, float]:
    """How fully the reader answers where each word is the cue, beside the query's own words."""
    totals: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for cue, own in strength.items():
        for word in (cue.clause.frame.word, *[""] * (cue.source == "asked")):
            totals[word] += sum(own.values()) / len(own)
            counts[word] += 1
    usual = totals[""] / max(counts[""], 1)
    return {word: (totals[word] - usual * counts[word]) / (counts[word] + 3) for word in counts}


def _mentions(
    wanted: Sequence[tuple[Lesson, Cue, Token]], asker: Asker, reader: Reader
) -> list[Mention | None]:
    """What each phrase refers to: a pronoun's antecedent, a short name's full one."""

    def settled(cue: Cue, token: Token) -> Mention | None:
        each = asker.candidates[cue].get(token)
        return each.mention if each else None

    needed = [
        (cue.clause.text, other)
        for _, cue, token in wanted
        if not settled(cue, token)
        for other in coreference.context(cue.clause.text, cue.clause.number, token)
    ]
    reader.parse(needed, "Reading the sentences they refer to")
    resolvers: dict[Text, coreference.Resolver] = {}

    def mention(lesson: Lesson, cue: Cue, token: Token) -> Mention | None:
        text, reply = cue.clause.text, lesson.replies.get(cue)
        if not (meant := settled(cue, token)):
            if text not in resolvers:
                resolvers[text] = coreference.Resolver(text, reader.types)
            meant = resolvers[text].resolve(cue.clause.number, token)
        choice = reply.choices.get(token) if reply else None
        return settle(meant, cue.clause.sentence, token, choice, cue)

    return [mention(*each) for each in wanted]


def settle(
    meant: Mention | None, sentence: Sentence, token: Token, choice: Choice | None, cue: Cue
) -> Mention | None:
    """A cell's value: what the token stands for, or else its phrase within the reader's bounds."""
    if meant and meant.type == "Date":
        return replace(meant, value=meant.value or branches.date(meant.text, "", cue.clause))
    if meant and len(meant.evidence) > 1:
        return meant
    found = candidates.mention(sentence, token, choice.span if choice else None)
    if not found or token.tag in ("PRP", "PRP$", "WP", "WDT", "DT") or found.cumulative:
        return None
    if meant and (found.text == meant.text or SETTINGS.longer and found.text in meant.text and not any(map(str.isdigit, meant.text[:3]))):
        found = meant
    return None if found.vague and found.head in EMPTY_NOUNS else found


def cells(found: Sequence[Proposal], single: bool) -> Iterator[tuple[Cue, dict[str, list[Mention]]]]:
    """Each cue's values by column, best first. No words fill two cells.

    With `single`, a sentence is taken to tell of one event, so only a list gives a cell two values.
    """
    by_cue = defaultdict(list)
    least = least_chance([proposal.mention.chance for proposal in found])
    for proposal in found:
        if proposal.mention.chance >= least:
            by_cue[proposal.cue].append(proposal)
    for cue, own in by_cue.items():
        kept: list[Proposal] = []
        for proposal in sorted(own, key=lambda each: -each.mention.chance):
            if not any(_excludes(other, proposal, single) for other in kept):
                kept.append(proposal)
        filled = defaultdict(list)
        for proposal in kept:
            filled[proposal.heading.name].append(proposal.mention)
        yield cue, filled


def least_chance(chances: Sequence[float]) -> float:
    """Where most values are sure, a doubtful one costs more than it adds."""
    likely = [chance for chance in chances if chance >= SETTINGS.least_value]
    typical = sum(chance**2 for chance in likely) / (sum(likely) or 1)
    return min(max(typical - SETTINGS.margin, SETTINGS.least_value), 0.45)


def _excludes(better: Proposal, other: Proposal, single: bool) -> bool:
    if better.token is other.token or better.mention.key == other.mention.key:
        return True
    first, second = better.mention.evidence[0], other.mention.evidence[0]
    overlap = first.start < second.end and second.start < first.end
    if _describes(other.token, better.token):
        return True
    if better.heading is not other.heading:
        same = (first.start, first.end) == (second.start, second.end)
        return same or (overlap and single and other.heading.kind == "party" and not other.mention.is_argument)
    listed = _first_of_list(better.token) is _first_of_list(other.token)
    if overlap or listed or (better.mention.is_argument and other.mention.is_argument):
        return overlap
    if other.heading.is_plural:
        return better.mention.form == "name" != other.mention.form
    return single or other.mention.chance < SETTINGS.least_second_value


def _describes(token: Token, name: Token) -> bool:
    """As "Tarn" and "bakery" do in "Alder, a Tarn bakery"."""
    above = (token, *token.ancestors())
    return bool(name.name) and any(t.dep == "appos" and t.head is name and not t.name for t in above)


def _first_of_list(token: Token) -> Token:
    while token.head and token.dep in ("conj", "appos"):
        token = token.head
    return token
