"""Schools, employers, positions and memberships."""

from collections.abc import Iterator

from gleanery.language import clauses, names
from gleanery.language.hierarchy import BY_HEAD, BY_NAME
from gleanery.miners.relations.seeds import ownership
from gleanery.miners.relations.seeds.scan import QUOTES, REACH, Name, SentenceScan
from gleanery.miners.relations.seeds.seed import LIKELY, Seed
from gleanery.miners.relations.seeds.vocabulary import FRAMES, KIN, WORDS, Frame

_TRIGGERS = frozenset(word for frame in FRAMES for word in frame.verbs)
_WORKPLACES = ("Company", "Media", "School", "Hospital")
_BEFORE_NAME = ("DT", "JJ", "JJS", "NN", "NNP", "HYPH", "CD", "RB", "PRP$")


def find(scan: SentenceScan) -> Iterator[Seed]:
    for at, token in enumerate(scan.tokens):
        for frame in FRAMES if token.is_verb and token.lemma in _TRIGGERS else ():
            voiced = token.lemma in frame.verbs and clauses.is_passive(token) == frame.passive
            if voiced and ownership.does(scan, token):
                yield from _filled(scan, at, frame)
        if is_role(scan, at) and ownership.describes(scan, token):
            yield from _role(scan, at)


def _filled(scan: SentenceScan, trigger: int, frame: Frame) -> Iterator[Seed]:
    """The first name that fits. The reader is left the rest of a list."""
    for at in (trigger, *scan.onward(trigger)):
        link = scan.word(at) if at > trigger else "-"
        if link in frame.links:
            if (name := _name_from(scan, at + 1)) and _fits(scan, name, frame.kind):
                pattern = f"{scan.word(trigger)} {link} X".replace(" - ", " ")
                yield scan.seed(name, frame.relation, pattern, LIKELY)
                return
        elif at > trigger and _ends_phrase(scan, at):
            return


def _ends_phrase(scan: SentenceScan, at: int) -> bool:
    token = scan[at]
    clause = (token.is_verb and token.dep != "amod") or token.tag in ("WDT", "WP", "WRB", "PRP")
    aside = token.text == "," and scan[at + 1].tag != "IN"
    other = token.lemma in KIN or scan.word(at) in (
        "before",
        "after",
        "while",
        "against",
        "but",
        "honorary",
    )
    return clause or aside or other


def _name_from(scan: SentenceScan, start: int) -> Name | None:
    """The name that heads the phrase starting here: "the nearby Tarn School"."""
    at = start
    while at - start < REACH // 2:
        if scan.is_name(at):
            name = scan.name_at(at)
            after = name.last + 1
            if scan[after].tag == "POS" and scan[after + 1].name == "School":
                return Name(at, after + 1)  # "St Anne's High School"
            if not scan.modifies(name):
                return name
            at = name.last + (scan[after].tag == "POS")
        elif not (
            scan[at].tag in _BEFORE_NAME or scan[at].dep == "amod" or scan[at].text in QUOTES
        ):
            return None
        at += 1
    return None


def _fits(scan: SentenceScan, name: Name, kind: str) -> bool:
    token, root = scan[name.first], scan.root(name.first)
    words = set(names.words(scan.text(name)))
    award = token.name == "Award" or bool(words & WORDS["award"] and root != "Person")
    school = token.name == "School" or bool(words & WORDS["school"])
    school = school and not ("academy" in words and words & WORDS["learned"])
    if scan.biography.is_subject(token) or words <= WORDS["school"] | WORDS["award"]:
        return False
    if kind == "school":
        return school and not award
    unsure = token.guessed or not token.name
    if kind == "campus":
        return school or ((root in ("Organization", "Place", "Facility") or unsure) and not award)
    # The tagger takes any body for a company. Parties, clubs and teams mostly have an article.
    bare = scan.word(name.first - 1) in ("joined", "joining") and "club" not in words
    firm = "firm" in (scan.word(name.first - 1), scan.word(name.first - 2))
    workplace = school or firm or (token.name in _WORKPLACES and (bare or not token.guessed))
    body = workplace or root == "Organization" or (unsure and root in ("Thing", None))
    return {"workplace": workplace, "group": body and not workplace, "body": body}[kind]


def is_role(scan: SentenceScan, at: int) -> bool:
    token = scan[at]
    common = token.is_noun and not token.is_plural and (not token.name or token.text.isupper())
    return common and BY_HEAD.get(token.lemma) in ("Position", "Vocation")


def _role(scan: SentenceScan, at: int) -> Iterator[Seed]:
    """The seeds in "was appointed Mayor of Tarn" or "became a clerk at Alder Mills"."""
    noun, last = scan[at], at
    office = BY_HEAD.get(noun.lemma) == "Position" and noun.lemma not in WORDS["no_office"]
    if scan.word(at + 1) in ("of", "for", "to") and (field := _field(scan, at + 2)):
        last = field.last
        if scan.word(field.first).startswith("order"):
            return  # An honour, and no office.
        if _fits(scan, field, "workplace") and scan.word(at + 1) != "to":
            last = at
            if office or noun.lemma in WORDS["staff"] or scan.word(at + 1) == "for":
                yield scan.seed(field, "employer", f"{noun.lemma} {scan.word(at + 1)} X", LIKELY)
    if noun.lemma not in WORDS["unpaid"]:
        link = last + 1
        if last == at and scan.word(link) in ("of", "in") and scan[link + 1].is_noun:
            link += 2  # "Professor of chemistry at"
        body = _name_from(scan, link + 1) if scan.word(link) in ("at", "for", "with") else None
        if body and _fits(scan, body, "body"):
            yield scan.seed(body, "employer", f"{noun.lemma} {scan.word(link)} X", LIKELY)
    if noun.text in WORDS["loose"] and scan.word(at - 1) in ("a", "an"):
        return
    if (office or noun.lemma in WORDS["posts"]) and (last > at or _is_appointment(scan, at)):
        first = at
        while _is_part_of_title(scan, first - 1, at):
            first -= 1
        start, end = scan.sentence.source(scan[first].start, scan[last].end)
        yield Seed(start, end, "position", "became X", LIKELY)


def _field(scan: SentenceScan, at: int) -> Name | None:
    """The "Tarn" of "Mayor of Tarn"."""
    at += scan.word(at) == "the"
    if not scan[at].text[:1].isupper() or scan[at].value:
        return None
    name = scan.name_at(at)
    return None if scan.modifies(name) else name


def _is_appointment(scan: SentenceScan, at: int) -> bool:
    """Whether a title is a position, unlike "a leader" or "the head of her family"."""
    article = scan[at].child("det", "poss")
    loose = scan[at].lemma in WORDS["loose"] and scan[at].text.islower()
    verb = next((t for t in scan[at].ancestors() if t.is_verb or t.lemma == "as"), scan[at])
    described = verb.lemma == "be" and (article or scan[at].dep != "attr")
    return not (loose or (described and scan[at].text.islower()))


def _is_part_of_title(scan: SentenceScan, at: int, noun: int) -> bool:
    token = scan[at]
    if token.text == "-" or scan.word(at + 1) == "-":
        return noun - at < REACH and token.end == scan[at + 1].start
    if BY_NAME.get(token.text) == "Nationality":
        return False
    named = token.text[:1].isupper() and token.dep in ("amod", "nmod") and at > 0
    return token.dep == "compound" or named or scan.word(at) in WORDS["ranks"]
