"""A predicate's arguments, whatever the syntax: passive, control, relative clause or event noun.

Labels are `subj` and `obj` (as in the active voice), `iobj`, `as`, `when` and prepositions. A noun
also has `poss` and `nn` (a name before it), which may be subject or object, `undergoer`, and the
other argument of the verb beside it: `<hide` for who hid it, `<<file` for who filed *for* it,
`>damage` for what it damaged.
"""

from collections.abc import Iterator

from gleanery.language.english import (
    CANCELLING,
    DEEDS,
    DOING,
    EVENT_ANAPHORS,
    LONG_PREPOSITIONS,
    OBJECT_CONTROL,
    PLANNING,
    REPORTING,
    STATIVE,
    UNDERGOING,
)
from gleanery.language.hierarchy import BY_HEAD, root_of_noun
from gleanery.language.tree import Token

Argument = tuple[str, Token]

_RELATIVES = frozenset(["which", "who", "that", "whom"])
_ABOUT = REPORTING | PLANNING | CANCELLING | {"be", "have"}
"""The subject of these has no part in the event that they take."""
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
    found += [
        stray
        for label, token in found
        if token.start > predicate.start and label != "when" and not token.is_verb
        for stray in _strays(token)
    ]
    return list(dict.fromkeys(found))


def subject(token: Token, steps: int = 0) -> Token | None:
    """The surface subject of a verb or adjective, stated or understood."""
    if stated := token.child("nsubj", "nsubjpass"):
        return _antecedent(stated, token)
    head = token.head
    if not head or steps > _FARTHEST or token.dep in ("nsubj", "csubj"):
        return None
    if _is_infinitive(token) and (stated := _subject_after_for(token)):
        return stated
    if token.dep in ("pcomp", "pobj") and head.head:
        head = head.head
        if head.is_noun and head.dep == "dobj" and head.head and head.head.lemma in OBJECT_CONTROL:
            return head
    elif token.dep in ("acl", "relcl", "amod") and not _is_infinitive(token):
        return head
    if not head.is_verb and head.tag != "JJ":
        return _doer(head, steps + 1)
    object = head.child("dobj")
    controls = head.lemma in OBJECT_CONTROL and token.dep not in ("conj", "advcl")
    if object and not object.value and (controls or token.dep == "oprd"):
        return object
    return subject(head, steps + 1)


def is_passive(verb: Token) -> bool:
    if verb.child("auxpass", "nsubjpass", "agent"):
        return True
    if verb.tag not in ("VBN", "VBD") or verb.child("aux"):
        return False
    if verb.dep == "conj" and verb.head and verb.head.is_verb:
        object = verb.child("dobj")
        return is_passive(verb.head) and (not object or bool(object.value) or _is_role(object))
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
    if auxiliaries & {"will", "would", "to"}:
        return True
    return any(child.lemma == "effective" for child in verb.children) and verb.tag != "VBN"


def speaker(token: Token) -> Token | None:
    """Who reports the clause that the token is in."""
    reporting = (a for a in token.ancestors() if a.is_verb and a.lemma in REPORTING)
    return next((subject(verb) for verb in reporting), None)


def _of_verb(verb: Token) -> Iterator[Argument]:
    passive, surface = is_passive(verb), subject(verb)
    objects = [_antecedent(token, verb) for token in verb.each("dobj", "dative")]
    objects = [_sum_after(token) or token for token in objects if token.tag != "IN"]
    complements = verb.each("oprd", "attr", "xcomp", "ccomp", "npadvmod")
    for token in [*objects, *complements]:
        # Small clauses and misparsed double objects: "named her chairman", "fined the firm $5m".
        if token.value or _is_role(token) or (token.is_noun and token.dep == "ccomp"):
            objects += [
                noun
                for noun in token.each("nsubj", "compound", "nmod")
                if noun.dep == "nsubj" or noun.name == "Person" or (token.value and noun.is_noun)
            ]
            if token in complements and token.dep != "npadvmod":
                objects.append(token)
    if not objects and not passive:
        objects = _understood_objects(verb, surface)
    things = sorted((t for t in objects if not t.value and not _is_role(t)), key=lambda t: t.start)
    things = [
        a for a in things if not any(b.name and b.start == a.end + 1 for b in things) or a.name
    ]
    if surface and passive:
        things.insert(0, surface)
    elif surface:
        yield "subj", surface
    for token in things:
        yield "iobj" if token is not things[-1] and not things[-1].name else "obj", token
    for token in objects:
        if token not in things:
            yield (
                "as" if not token.value else "when" if token.value.type == "Date" else "obj",
                token,
            )
    for agent in verb.each("agent"):
        yield from (("subj", token) for token in agent.each("pobj"))
    if passive and not verb.child("agent") and (by := verb.object_of("by")) and not by.value:
        yield "subj", by
    if verb.dep == "conj" and verb.head and not verb.child("nsubj", "nsubjpass"):
        yield from ((label, t) for label, t in _obliques(verb.head) if label == "when")
    for other in verb.each("conj"):
        if passive and other.start - verb.end <= len(" and ") and not verb.child("agent"):
            yield from (("subj", t) for agent in other.each("agent") for t in agent.each("pobj"))


def _sum_after(noun: Token) -> Token | None:
    """In "a record $5m" the parser may hang the sum on the word before it."""
    sums = (c for c in noun.children if c.value and c.start == noun.end + 1 and not noun.name)
    return next((each for each in sums if each.value and each.value.type == "Money"), None)


def _is_role(noun: Token) -> bool:
    """An office without an article says what someone becomes: "was elected chairman"."""
    bare = not noun.child("det", "nummod", "appos") and not noun.is_plural and not noun.name
    owner = noun.child("poss")
    return bare and BY_HEAD.get(noun.lemma) == "Position" and (not owner or noun.dep != "dobj")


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
    head = noun.head
    if noun.dep == "compound" and head and not head.name:
        # "The bomb attack on the embassy" and "a merger agreement with Birch" are the event.
        if head.lemma in EVENT_ANAPHORS or head.lemma in ("talk", "proposal", "plan", "filing"):
            yield from _of_noun(head)
            yield from _obliques(head)
        elif root_of_noun(head.lemma) not in ("Person", "Organization"):
            yield from _far_subject(noun)
        return
    deed = head.head if head and head.lemma == "with" else None
    if deed and deed.lemma in DEEDS:
        yield from (each for each in (*_of_noun(deed), *_obliques(deed)) if each[1] is not noun)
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
    if noun.dep == "pobj" and not _governor(noun):
        yield from _far_subject(noun)
    for verb, label in _verbs_around(noun):
        yield from _through_verb(noun, verb, label, has_object=bool(of and not of.value))


def _far_subject(noun: Token) -> Iterator[Argument]:
    """Alder, in "Alder filed for protection under the bankruptcy code"."""
    verb = next((above for above in noun.ancestors() if above.is_verb), None)
    if not verb or verb.lemma in STATIVE | REPORTING or is_passive(verb):
        return
    if verb.start < noun.start and (doer := subject(verb)):
        yield f"<<{verb.phrasal}", doer


def _verbs_around(noun: Token) -> Iterator[tuple[Token, str]]:
    """The verbs that take the noun, and whether it is their `subj` or their `obj`."""
    if verb := _governor(noun):
        by_it = noun.dep == "pobj" and noun.head and noun.head.lemma == "by"
        yield verb, "subj" if by_it else "obj"
    top = noun
    while top.dep == "conj" and top.head:
        top = top.head
    direct = [top.head] if top.dep == "nsubj" and top.head else []
    for verb in [*direct, *noun.each("acl", "relcl")]:
        if verb.is_verb and not _is_infinitive(verb):
            for each in [*verb.conjuncts(), *verb.each("advcl", "xcomp")]:
                if each.is_verb and subject(each) is top:
                    yield each, "obj" if is_passive(each) else "subj"


def _through_verb(noun: Token, verb: Token, label: str, has_object: bool) -> Iterator[Argument]:
    word = verb.phrasal
    own = list(_of_verb(verb)) if verb.is_verb else [("subj", t) for t in [subject(verb)] if t]
    others = [(role, t) for role, t in own if t is not noun and not t.value]
    if label == "subj":
        yield from ((f">{word}", token) for role, token in others if role == "obj")
        if not any(role == "obj" for role, _ in own):
            yield from ((role, t) for role, t in _obliques(verb) if t is not noun)
        return
    direct = any(token is noun for _, token in own)
    physical = root_of_noun(noun.lemma) == "Product" and word not in _ABOUT
    if physical and noun.head and noun.head.lemma == "with" and verb.is_verb:
        yield from others  # "Rebels attacked the post with grenades."
        return
    for role, token in others:
        if word in UNDERGOING and role == "subj" and not has_object:
            yield "undergoer", token
        elif word in OBJECT_CONTROL and word in DOING and not direct:
            # "Accused the rebels of the kidnapping"
            yield from [("subj", token)] if role == "obj" else []
        elif word in DOING and (role == "subj" or direct):
            yield "subj" if role == "subj" else "undergoer", token
        elif role == "subj" and word not in _ABOUT:
            yield f"<{word}" if direct else f"<<{word}", token
    if direct and word in ("blame", "attribute", "ascribe"):
        yield from (("subj", token) for token in [verb.object_of("on", "to")] if token)
    elif direct and (physical or word in DOING or word in UNDERGOING):
        yield from _obliques(verb)


def _of_adjective(adjective: Token) -> Iterator[Argument]:
    if adjective.dep != "amod" and (described := subject(adjective)):
        yield "obj", described
    if adjective.dep in ("acomp", "oprd") and (verb := adjective.head):
        yield from _obliques(verb)
        finder = subject(verb) if verb.child("dobj") else None
        yield from [("subj", finder)] if finder else []


def _obliques(token: Token) -> Iterator[Argument]:
    for child in token.children:
        if child.dep in ("prep", "dative") or child.lemma == "effective":
            if child.lemma == "by" or (token.is_noun and child.lemma == "of"):
                continue
            for preposition in child.conjuncts():
                for object in preposition.each("pobj", "pcomp", "npadvmod"):
                    yield _long_preposition(preposition.lemma, object)
        elif child.value and child.dep in ("npadvmod", "advmod", "dep", "appos", "advcl"):
            yield "when" if child.value.type == "Date" else "obj", child


def _long_preposition(word: str, object: Token) -> Argument:
    """ "On suspicion of fraud" is "for fraud", and "in front of the bank" is "near the bank"."""
    if short := LONG_PREPOSITIONS.get(f"{word} {object.lemma}"):
        for inner in object.each("prep"):
            if real := inner.child("pobj", "pcomp"):
                return short, real
    return word, object


def _strays(noun: Token) -> Iterator[Argument]:
    """Phrases that the parser hung on an argument, though they are usually the predicate's."""
    for child in noun.children:
        if child.start < noun.start:
            continue
        if child.dep in ("appos", "conj"):
            yield from _strays(child)
        elif child.dep == "prep" and (object := child.child("pobj", "pcomp")):
            kind = object.value.type if object.value else root_of_noun(object.lemma)
            placed = object.name in ("City", "Country", "Province", "Territory")
            party = object.name or kind in ("Organization", "Person")
            if (
                (child.lemma, kind) in (("on", "Date"), ("for", "Money"), ("for", "UnitPrice"))
                or (child.lemma in ("from", "to", "as") and party and not noun.is_plural)
                or (child.lemma in ("from", "to") and object.name == "Company")
                or (child.lemma == "for" and (noun.value or noun.name) and not object.name)
                or (child.lemma == "in" and placed and noun.is_plural and noun.child("nummod"))
            ):
                yield child.lemma, object
            elif child.lemma == "by" and noun.tag == "PRP":
                yield "subj", object
            if not object.is_verb:
                yield from _strays(object)


def _subject_after_for(verb: Token) -> Token | None:
    """In "an agreement for Alder to buy Birch"."""
    assert verb.head
    for preposition in verb.head.each("prep"):
        object = preposition.child("pobj") if preposition.lemma == "for" else None
        if object and 0 < verb.start - object.conjuncts()[-1].end <= len(" to "):
            return object
    return None


def _doer(noun: Token, steps: int) -> Token | None:
    """Whose offer, plan or letter of intent it is."""
    if owner := noun.child("poss") or noun.object_of("by", "from"):
        return owner
    if steps > _FARTHEST:
        return None
    if verb := _governor(noun):
        doer = None if noun.dep.startswith("nsubj") else subject(verb, steps + 1)
        answers = verb.lemma in ("reject", "approve", "accept", "oppose", "receive")
        return None if answers and doer and doer.lemma not in ("board", "director") else doer
    if noun.dep == "pobj" and noun.head and noun.head.head:
        return _doer(noun.head.head, steps + 1)
    return None


def _governor(noun: Token) -> Token | None:
    """The verb or adjective that takes the noun, also through a noun such as "talks on"."""
    head = noun.head
    if not head:
        return None
    if noun.dep == "conj":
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
