"""A predicate's arguments, whatever the syntax: passive, control, relative clause or event noun.

Labels are `subj` and `obj` (as in the active voice), `iobj`, `as`, a preposition, `when`, and for
nouns `poss` and `nn`, which may be either subject or object.
"""

from collections.abc import Iterator

from gleanery.language.english import DOING, OBJECT_CONTROL, PLANNING, REPORTING, UNDERGOING
from gleanery.language.tree import Token

Argument = tuple[str, Token]

_RELATIVES = frozenset(["which", "who", "that", "whom"])
_FARTHEST = 6
"""The most steps up the tree to an understood subject."""


def arguments(predicate: Token) -> list[Argument]:
    if predicate.is_verb:
        core = _of_verb(predicate)
    elif predicate.is_noun:
        core = _of_noun(predicate)
    else:
        core = _of_adjective(predicate)
    found = [*core, *_obliques(predicate)]
    if predicate.dep == "conj" and predicate.head and not predicate.child("nsubj", "nsubjpass"):
        found += [(label, t) for label, t in _obliques(predicate.head) if label == "when"]
    found += [
        stray
        for label, token in found
        if token.start > predicate.start and label != "when"
        for stray in _strays(token)
    ]
    return list(dict.fromkeys(found))


def subject(token: Token, steps: int = 0) -> Token | None:
    """The surface subject of a verb or adjective, stated or understood."""
    if stated := token.child("nsubj", "nsubjpass"):
        return _antecedent(stated, token)
    head = token.head
    if not head or steps > _FARTHEST:
        return None
    if token.dep in ("pcomp", "pobj") and head.head:
        head = head.head
    elif token.dep in ("acl", "relcl", "amod") and not _is_infinitive(token):
        return head
    elif token.dep in ("nsubj", "csubj"):
        return None
    if head.is_noun:
        return _doer(head, steps + 1)
    object = head.child("dobj")
    if object and token.dep != "conj" and (head.lemma in OBJECT_CONTROL or token.dep == "oprd"):
        return object
    return subject(head, steps + 1)


def is_passive(verb: Token) -> bool:
    if verb.child("auxpass", "nsubjpass", "agent"):
        return True
    if verb.tag not in ("VBN", "VBD") or verb.child("aux"):
        return False
    if verb.dep == "conj" and verb.head and verb.head.is_verb:
        object = verb.child("dobj")
        return is_passive(verb.head) and (not object or object.value is not None)
    return verb.dep in ("acl", "amod", "oprd", "acomp") or (
        verb.tag == "VBN" and not verb.child("nsubj", "dobj")
    )


def is_future(predicate: Token) -> bool:
    """Whether a date beside the predicate lies ahead."""
    verb = predicate if predicate.is_verb else _governor(predicate)
    if not verb or verb.tag == "VBD":
        return False
    auxiliaries = {aux.lemma for aux in verb.each("aux")}
    if "to" in auxiliaries and verb.head and verb.head.tag in ("VBD", "VBN"):
        return verb.head.lemma in ("expect", "schedule", "plan", "set", "intend")
    return bool(auxiliaries & {"will", "would", "to"}) or (
        verb.tag in ("VBZ", "VBP", "VBG") and verb.dep in ("ROOT", "ccomp")
    )


def speaker(token: Token) -> Token | None:
    """Who reports the clause that the token is in."""
    reporting = (a for a in token.ancestors() if a.is_verb and a.lemma in REPORTING)
    return next((subject(verb) for verb in reporting), None)


def _of_verb(verb: Token) -> Iterator[Argument]:
    passive, surface = is_passive(verb), subject(verb)
    objects = [_antecedent(token, verb) for token in verb.each("dobj")]
    if surface:
        yield "obj" if passive else "subj", surface
    if not objects and not passive:
        objects = _understood_objects(verb, surface)
    for token in objects:
        yield "as" if passive and not token.value else "obj", token
    for child in verb.children:
        if child.dep == "dative" and not child.child("pobj"):
            yield "iobj", child
        elif child.dep in ("oprd", "attr", "xcomp", "ccomp") and (child.is_noun or child.value):
            # A small clause: "named her chairman", "fined the firm $5m".
            yield "obj" if child.value else "as", child
            yield from (("obj", token) for token in child.each("nsubj"))
        elif child.dep == "agent":
            yield from (("subj", token) for token in child.each("pobj"))


def _understood_objects(verb: Token, surface: Token | None) -> list[Token]:
    if verb.dep == "relcl" and verb.head and surface is not verb.head:
        relative = any(c.lemma in ("where", "when", "why", "how") for c in verb.children)
        stranded = any(c.child("pobj") and c.start < verb.start for c in verb.each("prep"))
        return [] if relative or stranded or _is_infinitive(verb) else [verb.head]
    # "Kidnapped and killed the mayor" has one object for both.
    for other in verb.each("conj"):
        if other.start - verb.end <= len(" and "):
            return other.each("dobj")
    return []


def _of_noun(noun: Token) -> Iterator[Argument]:
    of, by, owner = noun.object_of("of"), noun.object_of("by"), noun.child("poss")
    if of:
        yield "obj", of
    if by:
        yield "subj", by
    if owner:
        yield "subj" if of and not of.value and not by else "poss", owner
    for token in noun.each("compound", "nmod", "nummod", "amod"):
        if token.name or token.value:
            yield "nn", token
    verb = _governor(noun)
    if verb and (doer := subject(verb)) and doer is not noun and not doer.value:
        lemma = verb.phrasal
        if lemma in UNDERGOING and not of:
            yield "undergoer", doer
        elif lemma in DOING and not by and not owner:
            yield "iobj" if is_passive(verb) and noun.dep == "dobj" else "subj", doer
    if verb and verb.phrasal in DOING | UNDERGOING and noun.dep in ("dobj", "nsubjpass"):
        yield from _obliques(verb)
        for agent in verb.each("agent"):
            yield from (("subj", token) for token in agent.each("pobj"))


def _of_adjective(adjective: Token) -> Iterator[Argument]:
    if described := subject(adjective):
        yield "obj", described
    if adjective.dep in ("acomp", "oprd") and adjective.head:
        yield from _obliques(adjective.head)


def _obliques(token: Token) -> Iterator[Argument]:
    for child in token.children:
        if child.dep in ("prep", "dative"):
            if token.is_noun and child.lemma in ("of", "by"):
                continue
            for preposition in child.conjuncts():
                for object in preposition.each("pobj"):
                    yield preposition.lemma, object
        elif child.value and child.dep in ("npadvmod", "advmod", "dep", "appos", "advcl"):
            yield "when" if child.value.type == "Date" else "obj", child


def _strays(noun: Token) -> Iterator[Argument]:
    """Phrases that the parser hung on an argument, though they are usually the predicate's."""
    for child in noun.children:
        if child.start < noun.start:
            continue
        if child.dep in ("appos", "conj"):
            yield from _strays(child)
        elif child.dep == "prep" and (object := child.child("pobj")):
            dated = object.value and object.value.type == "Date" and child.lemma == "on"
            if dated or child.lemma in ("for", "from", "to"):
                yield child.lemma, object
            yield from _strays(object)


def _doer(noun: Token, steps: int) -> Token | None:
    """Whose offer, plan or letter of intent it is."""
    if owner := noun.child("poss") or noun.object_of("by", "from"):
        return owner
    if steps > _FARTHEST:
        return None
    if verb := _governor(noun):
        return None if noun.dep.startswith("nsubj") else subject(verb, steps + 1)
    if noun.dep == "pobj" and noun.head and noun.head.head:
        return _doer(noun.head.head, steps + 1)
    return None


def _governor(noun: Token) -> Token | None:
    """The verb or adjective that takes the noun, also through a noun such as "talks on"."""
    head = noun.head
    if not head:
        return None
    if noun.dep == "conj" or (noun.dep == "compound" and head.lemma in PLANNING):
        return _governor(head)
    if noun.dep == "pobj" and head.head:
        head = head.head
        if head.is_noun:
            linking = head.lemma in PLANNING or head.lemma in ("responsibility", "completion")
            return _governor(head) if linking else None
    elif noun.dep not in ("dobj", "nsubjpass", "attr"):
        return None
    return head if head.is_verb or head.tag == "JJ" else None


def _antecedent(token: Token, verb: Token) -> Token:
    while verb.dep in ("conj", "ccomp", "xcomp") and verb.head:
        verb = verb.head
    if token.lemma in _RELATIVES and verb.dep == "relcl" and verb.head:
        return verb.head
    return token


def _is_infinitive(verb: Token) -> bool:
    return any(child.tag == "TO" for child in verb.children)
