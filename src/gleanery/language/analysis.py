"""From the model's words to a `Sentence`: real offsets, whole names and values, and lemmas."""

from gleanery.core.documents import Span
from gleanery.language import lexicon, names
from gleanery.language.hierarchy import BY_HEAD, BY_NAME, Hierarchy
from gleanery.language.parser import Word
from gleanery.language.simplify import Edit, Simplified
from gleanery.language.tree import Sentence, Token, link, merge

_CONTRACTIONS = {"n't": "not", "n’t": "not", "'ll": "will", "’ll": "will", "wo": "will"}


def analyse(
    span: Span, text: str, cased: str, simplified: Simplified, words: list[Word], types: Hierarchy
) -> Sentence:
    tokens: list[Token] = []
    edited: dict[Edit, list[Token]] = {}
    for word in words:
        start, end, edit = simplified.source(word.start, word.end)
        tokens.append(Token(start, end, cased[start:end], word.tag, word.dep, word.entity))
        if edit and edit.text.strip():
            edited.setdefault(edit, []).append(tokens[-1])
    for token, word in zip(tokens, words, strict=True):
        token.head = None if tokens[word.head] is token else tokens[word.head]
    for edit, parts in edited.items():
        token = merge(tokens, tokens.index(parts[0]), tokens.index(parts[-1]), cased)
        token.text, token.entity = " ".join(token.text.split()), ""
        if edit.company:
            token.name, token.tag = "Company", "NNP"
        elif edit.value:
            token.value, token.tag = edit.value, "CD"
        else:
            token.text = edit.text
    for start, end, type in types.find_listed(cased):
        inside = [at for at, t in enumerate(tokens) if t.end > start and t.start < end]
        if inside and start - 1 <= tokens[inside[0]].start and not tokens[inside[0]].is_verb:
            token = merge(tokens, inside[0], inside[-1], cased)
            token.name, token.tag, token.value = type, "NNP", None
    names.gather(tokens, cased)
    link(tokens)
    for token in tokens:
        token.lemma = _lemma(token)
    for token in tokens:
        if token.name in ("Thing", "Organization", "Person", "Territory") and not token.title:
            token.name = _described_type(token, types) or token.name
    return Sentence(span, text, cased, tokens)


def _lemma(token: Token) -> str:
    word = token.text.lower()
    if token.name or token.value:
        return word
    if token.is_noun:
        word = word.rpartition(" ")[2]
        return lexicon.lemma(word, "noun") if token.is_plural else word
    if token.is_verb and (token.tag not in ("VB", "VBP") or not lexicon.has(word, "verb")):
        return lexicon.lemma(word, "verb")
    return _CONTRACTIONS.get(word, word)


def _described_type(name: Token, types: Hierarchy) -> str | None:
    """The type of the noun beside a name: "the retailer Alder", "Alder, a retailer"."""
    if name.text in BY_NAME:
        return None
    nouns = [*name.each("appos"), *reversed(name.each("compound", "nmod"))]
    if name.dep == "appos" and name.head:
        nouns.append(name.head)
    for noun in nouns:
        if not noun.name and (type := BY_HEAD.get(noun.lemma)):
            root = types.root(type)
            if root in ("Person", "Organization") or name.name == names.UNTYPED:
                return "Person" if root == "Person" else type
    return None
