"""From the reader's answers to the phrases that they mean, and from those to a cell's values."""

from dataclasses import replace

from gleanery.language.english import EMPTY_NOUNS
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention, describe
from gleanery.language.names import UNTYPED
from gleanery.language.tree import Sentence, Token
from gleanery.miners.columns import answers
from gleanery.miners.columns.answers import PRONOUNS, Choice, bounded
from gleanery.miners.columns.headings import Heading
from gleanery.miners.events import branches
from gleanery.miners.events.alignment import is_party
from gleanery.miners.events.frames import Clause


def value(
    meant: Mention | None, sentence: Sentence, token: Token, choice: Choice | None, clause: Clause
) -> Mention | None:
    """What the token stands for if that is elsewhere, or its phrase within the reader's bounds.

    `meant` is the token as resolved, and `clause` the event's.
    """
    if meant and meant.type == "Date":
        return replace(meant, value=meant.value or branches.date(meant.text, "", clause))
    if meant and len(meant.evidence) > 1:
        return meant
    if token.tag in PRONOUNS:
        return None
    found = describe(sentence, token)
    if choice and choice.span:
        found = bounded(found, sentence, token, *choice.span)
    if not found or found.cumulative or (found.vague and found.head in EMPTY_NOUNS):
        return None
    link = token.head
    if link and link.lemma == "without" and link.start < token.start and found.form == "phrase":
        # "Without inspection" says the opposite of "inspection".
        span = link.start, sentence.offset(found.evidence[0].end)
        place = sentence.evidence(*span)
        return replace(found, text=sentence.words(*span), evidence=(place,), vague=False)
    if sentence is clause.sentence:
        found = branches.after_predicate(found, clause)
    counted = meant and meant.value and found.text in meant.text
    return meant if meant and (counted or found.text == meant.text) else found


def spanning(
    own: Mention | None, sentence: Sentence, token: Token, span: tuple[int, int]
) -> Mention:
    """The token's value with those bounds. One that is spelled out elsewhere stays as it is."""
    evidence = (sentence.evidence(*span),)
    if own and (len(own.evidence) > 1 or own.evidence == evidence):
        return own
    text = sentence.words(*span)
    if not own:
        type = "Event" if token.is_verb else answers.type_of(token)
        return Mention(text, type, "phrase", evidence, None, token.lemma, token.tag in PRONOUNS)
    form = "phrase" if own.form == "name" and not own.text.endswith(text) else own.form
    vague = own.vague and " " not in text
    return replace(own, text=text, form=form, evidence=evidence, head=token.lemma, vague=vague)


def is_misfit(heading: Heading, mention: Mention, token: Token, types: Hierarchy) -> bool:
    """Whether the column's name rules a value out: a town is no investor, nor a loaf a company."""
    if heading.kind != "party":
        return False
    root = types.root(mention.type)
    if root == "Place" and mention.type != "Country":
        return "subj" not in token.dep and not (heading.discovered or heading.slot)
    known = mention.type != "Number" and (root != UNTYPED or bool(heading.type))
    return mention.form != "name" and known and not is_party(mention, types)
