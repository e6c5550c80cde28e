"""From the model's words to a `Sentence`: real offsets, whole names and values, and lemmas."""

from functools import lru_cache

from gleanery.language import lexicon, names, repairs, subjects
from gleanery.language.english import PREFIXES, REPORTING
from gleanery.language.hierarchy import BY_HEAD, BY_NAME, GENDER, Hierarchy
from gleanery.language.parser import Row
from gleanery.language.simplify import Edit, Simplified
from gleanery.language.tree import Sentence, Token, link, merge
from gleanery.language.usage import Usage

_IRREGULAR = {
    "n't": "not",
    "'ll": "will",
    "wo": "will",
    "ca": "can",
    "'ve": "have",
} | dict.fromkeys(["am", "is", "are", "was", "were", "been", "being", "'re", "'m"], "be")


def analyse(
    sentence: Sentence, usage: Usage, simplified: Simplified, words: list[Row], types: Hierarchy
) -> None:
    """Give the sentence its tokens. `usage` is that of the whole text that it stands in."""
    cased, tokens = sentence.cased, sentence.tokens
    edited: dict[Edit, list[Token]] = {}
    source = simplified.source
    for first, last, tag, dep, _, entity in words:
        start, end, edit = source(first, last)
        tokens.append(Token(start, end, cased[start:end], tag, dep, entity))
        if edit and edit.text.strip():
            edited.setdefault(edit, []).append(tokens[-1])
    for token, word in zip(tokens, words, strict=True):
        token.head = None if (head := tokens[word[4]]) is token else head
    for edit, parts in edited.items():
        token = merge(tokens, tokens.index(parts[0]), tokens.index(parts[-1]), cased)
        token.text = " ".join(token.text.split())
        token.entity = token.entity if edit.respelled or edit.shortened else ""
        if edit.company:
            token.name, token.tag = "Company", "NNP"
        elif edit.value:
            token.value, token.tag = usage.currencies.settled(edit.value), "CD"
        elif not edit.shortened:
            token.text = edit.text
    for start, end, type in types.find_listed(cased):
        inside = [at for at, t in enumerate(tokens) if t.end > start and t.start < end]
        if inside and start - 1 <= tokens[inside[0]].start and not tokens[inside[0]].is_verb:
            token = merge(tokens, inside[0], inside[-1], cased)
            token.name, token.tag, token.value = type, "NNP", None
    names.gather(tokens, cased, usage)
    repairs.join_prefixes(tokens, cased)
    link(tokens)
    for token in tokens:
        if token.tag == "NN" and token.text.endswith("ing") and token.child("dobj"):
            token.tag, token.dep = "VBG", token.dep.replace("pobj", "pcomp")  # Only verbs have one.
        token.lemma = _lemma(token.text, "" if token.name or token.value else token.tag)
    repairs.mend(tokens)
    subjects.mend(tokens)
    for token in [token for token in tokens if token.name or token.guessed]:
        doubtful = token.guessed or (token.name and types.root(token.name) == "Facility")
        if doubtful and (described := _described_type(token, types)):
            token.name, token.guessed = described, False
        if token.name and types.root(token.name) != "Organization" and _speaks_as_it(token):
            token.name, token.guessed = "Organization", False


@lru_cache(maxsize=100_000)
def _lemma(text: str, tag: str) -> str:
    """The tag is empty for a name or a value."""
    word = text.lower().replace("’", "'")
    if not tag or word in _IRREGULAR:
        return _IRREGULAR.get(word, word)
    if word.partition("-")[0] in PREFIXES and word.partition("-")[2]:
        word = word.partition("-")[2]
    if tag.startswith("NN"):
        word = word.rpartition(" ")[2]
        return lexicon.lemma(word, "noun") if tag in ("NNS", "NNPS") else word
    if tag.startswith("VB") and (tag not in ("VB", "VBP") or not lexicon.has(word, "verb")):
        return lexicon.lemma(word, "verb")
    return word


def _speaks_as_it(name: Token) -> bool:
    """Whether the name is called "it", which shows an organisation: "Mill Works said it..."."""
    verb = name.head if name.dep == "nsubj" and not name.title else None
    said = verb.child("ccomp") if verb and verb.lemma in REPORTING else None
    subject = said.child("nsubj") if said and said.lemma != "be" else None
    owner = subject.child("poss") if subject else None
    known = name.text in BY_NAME or (name.text.split()[0] in GENDER and name.name == "Person")
    return not known and any(t and t.lemma in ("it", "its") for t in (subject, owner))


def _described_type(name: Token, types: Hierarchy) -> str | None:
    """The type of the noun beside a name: "the retailer Alder", "Alder, a retailer"."""
    nouns = [*name.each("appos"), *reversed(name.each("compound", "nmod"))]
    if name.dep == "appos" and name.head:
        nouns.append(name.head)
    for noun in nouns:
        if not noun.name and (type := BY_HEAD.get(noun.lemma)):
            root = types.root(type)
            if root in ("Person", "Organization", "Product") or name.name == names.UNTYPED:
                return "Person" if root == "Person" else type
    return None
