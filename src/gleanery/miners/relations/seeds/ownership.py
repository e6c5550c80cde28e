"""Whether a verb or a noun is about the biography's subject, and is stated as a fact."""

from gleanery.language import clauses, factuality
from gleanery.language.english import PLANNING
from gleanery.language.hierarchy import is_person_noun
from gleanery.language.tree import Token
from gleanery.miners.relations.seeds.scan import QUOTES, REACH, SentenceScan
from gleanery.miners.relations.seeds.vocabulary import WORDS
from gleanery.miners.relations.subjects import PRONOUNS
from gleanery.miners.relations.syntax import is_untruth

_BEFORE_NOUN = frozenset(["JJ", "JJR", "JJS", "CD", "RB", "RBS", "HYPH", "VBN"])
_SUBJECTS = ("nsubj", "nsubjpass")
_UNREAL = frozenset(["would", "could", "might", "may", "should", "will", "must", "not", "never"])


def is_subject(scan: SentenceScan, token: Token | None) -> bool:
    return token not in scan.quoted and scan.biography.is_subject(token)


def whose(scan: SentenceScan, token: Token | None) -> int:
    """1 for the subject, -1 for another person, and 0 for anything else."""
    if not token or is_subject(scan, token):
        return int(bool(token))
    named = scan.root(scan.place[token]) == "Person"
    return -(named or token.lemma in PRONOUNS or is_person_noun(token.lemma))


def doer(scan: SentenceScan, verb: Token) -> Token | None:
    """A verb's subject, stated or understood."""
    at = scan.place[verb]
    if scan.word(at - 1) == "(" and at > 1:
        return scan[at - 2]  # "Ada Quill (born 1823)"
    if verb.tag in ("VBN", "VBG") and at == 0:
        resumed = (t for i, t in enumerate(scan.tokens) if scan.word(i - 1) == ",")
        first = next((t for t in resumed if t.dep in _SUBJECTS or is_subject(scan, t)), None)
        return first or topic(scan)
    if stated := verb.each(*_SUBJECTS)[1:]:
        return stated[-1]  # The parser makes two of "The son of X, he...".
    found = clauses.subject(verb)
    if found and not found.name and is_person_noun(found.lemma) and describes(scan, found):
        return topic(scan)  # "She was a chemist who studied at..."
    return found


def topic(scan: SentenceScan) -> Token | None:
    """The subject of the sentence's main clause."""
    subjects = [t for t in scan.tokens if t.dep in _SUBJECTS and t not in scan.quoted]
    main = [t for t in subjects if t.head and not t.head.head]
    return main[-1] if main else next(iter(subjects), None)


def does(scan: SentenceScan, verb: Token) -> bool:
    who = doer(scan, verb)
    owns = who and scan.word(scan.place[who] + 1) in ("'", "’", "'s", "’s")
    return is_fact(scan, verb) and is_subject(scan, who) and not owns


def is_fact(scan: SentenceScan, verb: Token) -> bool:
    if verb in scan.quoted or any(
        word.lemma in ("almost", "nearly") for word in verb.each("advmod")
    ):
        return False
    if is_untruth(verb):
        return False
    unreal = any(child.lemma in _UNREAL for child in verb.children)
    follows = clauses.is_infinitive(verb) or verb.dep == "xcomp"
    if follows and verb.head and verb.head.lemma in WORDS["proceeding"]:
        return not unreal and verb.head.text != "going" and is_fact(scan, verb.head)
    status = factuality.status(verb)
    if status == "planned" and verb.lemma in PLANNING:  # In the news one studies a proposal.
        prospective = verb.dep == "pcomp" and verb.head and verb.head.lemma in ("of", "about", "on")
        return not (unreal or follows or prospective)
    return status == "happened"


def phrase_start(scan: SentenceScan, noun: int) -> int:
    """The first of the adjectives and numbers before a noun."""
    at = noun
    while noun - at < REACH:
        before = scan[at - 1]
        joins = before.text in ("and", ",") and scan[at - 2].tag in ("JJ", "JJS") and at < noun
        part = before.dep in ("compound", "amod", "nmod") and before.head is scan[noun]
        adjective = before.tag in _BEFORE_NOUN and before.tag != "VBN" and not scan.is_date(at - 1)
        if not (joins or part or adjective or before.text in QUOTES - {"'", "’"}):
            break
        at -= 1
    return at


def owner(scan: SentenceScan, noun: Token) -> Token | None:
    """The "her" of "her eldest son", or the name of "Quill's son"."""
    before = phrase_start(scan, scan.place[noun]) - 1
    if scan[before].tag == "POS":
        return scan[before - 1]
    return scan[before] if scan.word(before) in ("his", "her", "their") else noun.child("poss")


def describes(scan: SentenceScan, noun: Token, steps: int = 0) -> bool:
    """Whether a noun says what the subject is or became."""
    head = noun.head
    if not head or steps > REACH or noun in scan.quoted or noun.child("neg"):
        return False
    if noun.dep == "appos" and scan.biography.is_subject(head):
        comma = phrase_start(scan, scan.place[noun]) - 1
        comma -= scan[comma].tag == "DT"
        return is_subject(scan, head) and scan.after(scan.place[head]) == comma
    if noun.dep in ("conj", "appos") and head.is_noun and not scan.biography.is_subject(head):
        return not head.name and describes(scan, head, steps + 1)
    if noun.dep in ("attr", "oprd", "dobj", "acomp", "xcomp") and head.is_verb:
        return _makes(scan, head, noun)
    if noun.dep == "pobj" and head.lemma in ("as", "to") and head.head:
        verb = head.head if head.head.is_verb else None
        if head.lemma == "to":
            return bool(verb and verb.lemma == "promote" and _makes(scan, verb, noun))
        acts = verb and verb.lemma in WORDS["acting"] and not verb.child("agent")
        return bool(verb and (does(scan, verb) if acts else _makes(scan, verb, noun)))
    return False


def _makes(scan: SentenceScan, verb: Token, noun: Token) -> bool:
    if verb.lemma in WORDS["becoming"]:
        return does(scan, verb)
    if verb.lemma not in WORDS["appointing"]:
        return False
    if clauses.is_passive(verb):
        return does(scan, verb)
    chosen = verb.child("dobj") or noun.child("nsubj")
    return chosen is not noun and is_subject(scan, chosen) and is_fact(scan, verb)
