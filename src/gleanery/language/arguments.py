"""A predicate's arguments, whatever the syntax: passive, control, relative clause or event noun.

Labels are `subj` and `obj` (as in the active voice), `as`, `when` and prepositions; an indirect
object is `to`. A noun also has `poss` and `nn` (a name before it), which may be subject or object,
`undergoer`, and the other argument of the verb beside it: `<hide` for who hid it, `<<file` for who
filed *for* it, `>damage` for what it damaged.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from gleanery.language.clauses import subject
from gleanery.language.hierarchy import root_of_noun
from gleanery.language.nominals import of_noun
from gleanery.language.tree import Token
from gleanery.language.verbs import Argument, compounded, obliques, of_verb, strays


def arguments(predicate: Token) -> list[Argument]:
    core: Iterable[Argument]
    if predicate.is_verb:
        doer = compounded(predicate)
        core = chain(of_verb(predicate), [("subj", doer)] if doer else [])
    elif predicate.is_noun:
        core = of_noun(predicate)
    else:
        core = _of_adjective(predicate)
    found = [*core, *obliques(predicate)]
    found += [
        stray
        for label, token in found
        if token.start > predicate.start and label != "when" and not token.is_verb
        if label == "obj" or root_of_noun(token.lemma) != "Event"
        for stray in strays(token)
    ]
    if any(aux.text in ("has", "have") for aux in predicate.each("aux")):
        # "Has bought" takes no day, so one further on belongs to something else.
        found = [(label, t) for label, t in found if label != "on" or not t.value]
    return list(dict.fromkeys(found))


def _of_adjective(adjective: Token) -> Iterator[Argument]:
    if adjective.dep != "amod" and (described := subject(adjective)):
        yield "obj", described
    if adjective.dep in ("acomp", "oprd") and (verb := adjective.head):
        yield from obliques(verb)
        if verb.is_verb and adjective.dep == "oprd":
            # "The jury found him guilty", "was shot dead by police"
            yield from (each for each in of_verb(verb) if each[0] == "subj")
