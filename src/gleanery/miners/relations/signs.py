"""How likely a mention that no seed explains is to have a relation: general signs, weighed."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from gleanery.core.data import load
from gleanery.language.hierarchy import is_person_noun
from gleanery.language.neural.oracle import Prediction
from gleanery.miners.columns import regression
from gleanery.miners.relations.articles import Article, EncodedSentence, Mention
from gleanery.miners.relations.questions import Wanted, built_in
from gleanery.miners.relations.seeds import Lead
from gleanery.miners.relations.words import UNSEXED

Signs = Mapping[str, float]
WEIGHTS: dict[str, dict[str, float]] = load("miners/relations/weights.toml")
"""In log odds: `unread` before the reader has answered, and `read` after."""
LONGEST = 200
"""The positions of a sentence that are weighed, as each is compared with the others."""
_UNLED = ("education", "employer")
_STEPS = (0.1, 0.3, 0.6)
_CONFUSED = ("Person", "Place", "Organization", "Facility", "Thing")
"""The kinds of name that the parser takes for one another."""


def chance(model: str, signs: Signs) -> float:
    return regression.chance(WEIGHTS[model], signs)


def candidates(article: Article, sentence: EncodedSentence, wanted: Wanted) -> dict[Mention, Signs]:
    """The mentions that may be a relation's objects. A built-in one's have names and no seeds."""
    mentions = [m for m in sentence.mentions[:LONGEST] if m and not m.hedge]
    leads = sentence.leads
    if wanted.cues:
        cues = wanted.cues.finditer(article.document.text, *sentence.span)
        leads = tuple(Lead(cue.end(), wanted.relation) for cue in cues)
    led = any(lead.relation == wanted.relation for lead in leads)
    own = (m for m in mentions if (led and m.entity) or wanted.fits(m))
    own = (m for m in own if (led or not m.seed if wanted.cues else m.entity and not m.seed))
    return {m: _of(article, sentence, leads, wanted, m) for m in own}


def built_ins(sentence: EncodedSentence) -> Iterator[Wanted]:
    """Those that it may state: its leads', and those that a kind of name suggests after any."""
    relations = (*(lead.relation for lead in sentence.leads), *(sentence.leads and _UNLED))
    return map(built_in, filter(None, dict.fromkeys(relations)))


def as_features(article: Article) -> Article:
    """With what the seeds and the signs say of each mention, for a CRF to weigh."""

    def described(sentence: EncodedSentence) -> EncodedSentence:
        said: defaultdict[Mention | None, list[str]] = defaultdict(list)
        chances = [
            (mention, wanted.relation, chance("unread", seen))
            for wanted in built_ins(sentence)
            for mention, seen in candidates(article, sentence, wanted).items()
        ]
        chances += [(m, m.seed.relation, 1) for m in sentence.mentions if m and m.seed]
        for mention, relation, sure in chances:
            name = UNSEXED.get(relation, relation)
            said[mention] += [f"signs={name} {least}" for least in _STEPS if sure >= least]
        pairs = zip(sentence.mentions, sentence.features, strict=True)
        return replace(sentence, features=tuple((*own, *said[m]) for m, own in pairs))

    return replace(article, sentences=tuple(map(described, article.sentences)))


@lru_cache(maxsize=1)
def _seeded(article: Article) -> set[tuple[str, str]]:
    text = article.document.text
    return {(UNSEXED.get(s.relation, s.relation), text[s.start : s.end]) for s in article.seeds}


def _of(
    article: Article,
    sentence: EncodedSentence,
    leads: Sequence[Lead],
    wanted: Wanted,
    mention: Mention,
) -> Signs:
    """What the mention's kind, the sentence's leads and the seeds say."""
    relation, text = wanted.relation, article.document.text
    is_kin, fits = relation in UNSEXED, wanted.fits(mention)
    words = text[mention.start : mention.end]
    own = [lead for lead in leads if lead.relation == relation]
    earlier = [lead for lead in leads if lead.end <= mention.start]
    lead = next((each for each in reversed(earlier) if each in own), None)
    seeds = {m.seed for m in sentence.mentions if m and m.seed}
    here = {s for s in seeds if UNSEXED.get(s.relation, s.relation) == relation}
    found: dict[str, float] = {
        "bias": 1,
        "named" if wanted.cues else "kin" if is_kin else relation: 1,
        "fits": fits,
        "fits closely": mention.type in wanted.kinds and mention.type != mention.kind,
        "misfit, of kin": is_kin and not fits,
        "other kind": not fits and mention.kind not in _CONFUSED,
        "no type": mention.kind == "Thing",
        "no name": not mention.entity or is_person_noun(mention.entity.lower()),
        "owner": text.startswith(("'", "’"), mention.end),
        "one remove": mention.remove == 1,
        "one remove, of kin": mention.remove == 1 and is_kin,
        "two removes": mention.remove > 1,
        "steps": math.log(len(mention.way) or 8),
        "no lead": not own,
        "before its leads": bool(own) and not lead,
        "lead on the way": any(each.end in mention.way for each in own),
        "other lead on the way": any(e.end in mention.way for e in leads if e not in own),
        "namesake": is_kin and bool({*article.subject.split()[-1:]} & {*mention.entity.split()}),
        "given name": is_kin and " " not in words,
        "seeded elsewhere": (relation, words) in _seeded(article),
        "seed here": bool(here),
    }
    if lead:
        between = [m for m in sentence.mentions if m and lead.end <= m.start < mention.start]
        last = max((m.end for m in between if m.seed in here or wanted.fits(m)), default=lead.end)
        taken = sum(m.kind == "Person" for m in between)
        most = (2 if relation == "parent" else math.inf) if lead.several else 1
        found |= {
            "after a lead": 1,
            "after the subject's lead": lead.owned,
            "distance": math.log1p((mention.start - lead.end) / 10),
            "distance from the last": math.log1p((mention.start - last) / 10),
            "first": last == lead.end,
            "after the subject's kin": lead.owned and is_kin,
            "first that fits": last == lead.end and fits,
            "listed": last > lead.end and mention.start - last < 8,
            "other lead between": earlier[-1] not in own,
            "other seed between": any(m.seed and m.seed not in here for m in between),
            "enough of them": is_kin and taken >= most,
        }
    return {name: float(size) for name, size in found.items() if size}


def with_answer(signs: Signs, answer: Prediction, start: int, end: int) -> Signs:
    """With what the reader says of the stretch of its passage."""
    share = sum(p for a, b, p in answer.spans if 2 * (min(b, end) - max(a, start)) >= end - start)
    odds = max(min(answer.odds / 10, 2), -1)
    named = "named" in signs
    return {
        **signs,
        "answered": odds,
        "in the answer": math.log(share + 0.02) / 4,
        "surely in the answer": max(odds - 0.8, 0) * share,
        "no answer": odds < 0,
        "named, answered": odds * named,
        "named, in the answer": share * named,
        "named, a noun in the answer": share * (named and "no name" in signs and "fits" in signs),
        "named, in the answer with no lead": share * (named and "no lead" in signs),
    }
