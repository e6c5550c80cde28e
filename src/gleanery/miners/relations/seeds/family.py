"""Relatives: "her father, X", "the son of X and Y", "born to", "married X", "had two sons"."""

from collections.abc import Iterator
from itertools import islice

from gleanery.language import clauses
from gleanery.language.tree import Token
from gleanery.miners.relations.seeds import ownership, people
from gleanery.miners.relations.seeds.scan import QUOTES, REACH, Name, SentenceScan
from gleanery.miners.relations.seeds.seed import FAIR, LIKELY, Seed
from gleanery.miners.relations.seeds.vocabulary import KIN, WORDS, Kin

_PARENT, _SPOUSE = Kin("parent"), Kin("spouse")


def find(scan: SentenceScan) -> Iterator[Seed]:
    for at, kin, confidence in relatives(scan):
        if confidence:
            yield from _named(scan, at, kin, confidence)
    for at, token in enumerate(scan.tokens):
        if scan.word(at) == "born" and ownership.does(scan, token):
            yield from _born_to(scan, at)
        elif token.lemma in WORDS["marrying"] or scan.word(at) == "married":
            yield from _marriage(scan, at)


def leads(scan: SentenceScan) -> Iterator[tuple[int, str, int]]:
    """Each noun for a relative, with the relation that it speaks of and whose it is."""
    owned = {at - (not scan[at].is_noun): sure for at, _, sure in relatives(scan)}
    for at, token in enumerate(scan.tokens):
        if token.lemma in KIN and not token.is_verb:
            kin = KIN[token.lemma]
            owner = ownership.owner(scan, token)
            turned = scan.word(at + 1) in ("of", "to") and not owner
            relation = (kin.inverse if turned else kin).neutral
            others = at not in owned if turned else owner and owner.lemma not in WORDS["couple"]
            if not (turned or owner) and token.dep == "dobj" and token.head:
                others = ownership.whose(scan, ownership.doer(scan, token.head)) < 0
            plain = _is_plain(scan, at) and not token.child("case")
            yield at, relation if plain else "", 1 if owned.get(at) else -bool(others)


def relatives(scan: SentenceScan) -> Iterator[tuple[int, Kin, float]]:
    """Each noun for the subject's relatives, or "of" before them, and how sure that is. At zero,
    it is for the reader to say."""
    owned = 0.0
    for at, token in enumerate(scan.tokens):
        if token.lemma not in KIN or token.is_verb or not _is_plain(scan, at):
            continue
        kin, sex = KIN[token.lemma], scan.biography.subject.sex
        if scan.word(at + 1) in ("of", "to") and not ownership.owner(scan, token):
            fits = kin.sex in (None, sex or kin.sex) or token.is_plural
            if fits and ((sure := _is_subjects_role(scan, at)) or not _is_anothers_role(scan, at)):
                yield at + 1, kin.inverse, LIKELY * sure
        elif owned := _ownership(scan, at, bool(owned)):
            yield at, kin, owned


def _is_plain(scan: SentenceScan, at: int) -> bool:
    """Whether it is close kin, unlike "great-grandson", "brother in law" or a priest's "Father"."""
    before = scan.word(at - 1 - (scan.word(at - 1) == "-"))
    after = [scan.word(at + step) for step in range(1, 5) if scan.word(at + step) != "-"]
    titled = at > 0 and scan[at].text[0].isupper()
    distant = WORDS["distancing"] & {before, scan.word(at).partition("-")[0]}
    return not (distant or after[:2] == ["in", "law"] or titled)


def _ownership(scan: SentenceScan, at: int, earlier_owned: bool) -> float:
    """How sure it is that a noun names the subject's relatives. Zero if it doesn't."""
    noun = scan[at]
    offspring = KIN[noun.lemma].neutral == "child"
    if own := ownership.owner(scan, noun):
        if ownership.is_subject(scan, own):
            return LIKELY
        return FAIR if offspring and _is_couple(scan, own) else 0
    before = ownership.phrase_start(scan, at) - 1
    before -= scan.word(before) in ("a", "an", "another")
    verb = scan[before] if scan[before].is_verb else clauses.governor(noun)
    if verb and verb.lemma in WORDS["having"] and ownership.is_fact(scan, verb):
        parent = ownership.doer(scan, verb)
        if ownership.is_subject(scan, parent):
            return LIKELY
        return FAIR if offspring and parent and _is_couple(scan, parent) else 0
    listed = earlier_owned and scan.word(before) in ("and", ",", ":", ";")
    return FAIR if listed else 0  # "Her father Bo and mother Ada"


def _is_couple(scan: SentenceScan, token: Token) -> bool:
    """Whether "they" are the subject and a spouse, and not the parents just told of."""
    if token.lemma not in WORDS["couple"]:
        return False
    earlier = [t for sentence in scan.earlier for t in sentence.tokens]
    for word in reversed(earlier + scan.tokens[: scan.place[token]]):
        kin = Kin(KIN[word.lemma].neutral) if word.lemma in KIN else None
        if word.lemma in WORDS["marrying"] | {"married"}:
            partner = clauses.subject(word)
            if partner and partner.lemma not in WORDS["couple"]:
                return any(map(scan.biography.is_subject, [*partner.conjuncts(), *word.children]))
        elif kin in (_PARENT, _SPOUSE) and scan.biography.is_subject(word.child("poss")):
            return kin == _SPOUSE
    return False


def _named(scan: SentenceScan, at: int, kin: Kin, confidence: float) -> Iterator[Seed]:
    """The names after "her sons", "her sons were", "a son named" or "the daughter of"."""
    is_role = not scan[at].is_noun and scan.word(at) in ("of", "to")
    several = kin != _SPOUSE if is_role else scan[at].is_plural
    start = at + 1 + (scan.word(at + 1) in (",", ":", "(", "–", "—", "-", "--", *QUOTES))
    copula = scan[start].lemma == "be" and not scan[start].each("neg")
    start += copula
    start += scan.word(start) in ("named", "called", "including", "include", "included", ":")
    if not (first := people.person_at(scan, start)) or (scan[at + 1].tag == "DT" and not is_role):
        return
    if scan.word(at + 1) == "," and not copula and people.starts_clause(scan, first.first):
        return  # "After the death of her father, Marsh left."
    pattern = f"{scan[at - 1].lemma} of X" if is_role else f"{scan.word(at)}, X"
    if kin == _PARENT and several:
        yield from _parents(scan, first, pattern, confidence)
    else:
        for name in people.listed(scan, first) if several else [first]:
            yield scan.seed(name, kin.relation(people.sex_of(scan, name)), pattern, confidence)


def _is_subjects_role(scan: SentenceScan, at: int) -> bool:
    """Whether the subject is this daughter, or "the second of four children"."""
    noun, before = scan[at], ownership.phrase_start(scan, at) - 1
    before -= scan[before].tag == "DT"
    if noun.is_plural and scan.word(before) == "of" and noun.head and noun.head.head:
        return ownership.describes(scan, noun.head.head)
    if noun.is_plural or noun in scan.quoted:
        return False
    if scan[before].lemma in ("be", "become") or scan.word(before) == "born":
        return ownership.does(scan, scan[before])
    if before < 0:
        return any(ownership.is_subject(scan, t) for t in scan.tokens if t.dep.startswith("nsubj"))
    return _follows_birth(scan, before) or ownership.describes(scan, noun)


def _follows_birth(scan: SentenceScan, at: int) -> bool:
    """Whether no relative or "to" comes between, as in "was born in Tarn, the son of"."""
    for token in reversed(scan.tokens[:at]) if scan.word(at) in (",", "as") else ():
        if token.is_verb or token.lemma in KIN or token.text == "to":
            return token.text.lower() == "born" and ownership.does(scan, token)
    return False


def _is_anothers_role(scan: SentenceScan, at: int) -> bool:
    """As in "met the son of" and "Bo Marsh, the son of"."""
    noun, before = scan[at], ownership.phrase_start(scan, at) - 1
    before -= scan[before].tag == "DT"
    named = scan.word(before) in (",", "(") and scan.root(before - 1) == "Person"
    listed = noun.dep != "pobj" or (noun.is_plural and scan.word(before) == "of")
    own = ownership.is_subject(scan, ownership.topic(scan))
    return not (own and listed) or noun.dep == "dobj" or named or noun in scan.quoted


def _born_to(scan: SentenceScan, born: int) -> Iterator[Seed]:
    for at in scan.onward(born, 3 * REACH):
        if scan[at].is_verb and scan[at].dep != "amod":
            return
        if scan.word(at) == "to":
            start = at + 1 + (scan.word(at + 1) == "parents")
            if first := people.person_at(scan, start):
                yield from _parents(scan, first, "born to X", LIKELY)
            return


def _parents(scan: SentenceScan, first: Name, pattern: str, confidence: float) -> Iterator[Seed]:
    """Two given names of one sex more often mislead than show two mothers: both are `parent`."""
    names = [
        first,
        *(n for n in islice(people.listed(scan, first), 1, 2) if people.follows_and(scan, n)),
    ]
    sexes = [people.sex_of(scan, name) for name in names]
    for name, sex in zip(names, sexes, strict=True):
        relation = _PARENT.relation(sex if sexes.count(sex) == 1 else None)
        yield scan.seed(name, relation, pattern, confidence)


def _marriage(scan: SentenceScan, at: int) -> Iterator[Seed]:
    token = scan[at]
    verb = token.head if token.dep == "acomp" and token.head else token
    start = at + 1 + (scan.word(at + 1) == "to")
    name = people.person_at(scan, start + (scan.word(start) in ("his", "her")))
    if name and ownership.does(scan, verb):
        yield scan.seed(name, _SPOUSE.relation(people.sex_of(scan, name)), "married X", LIKELY)
