"""What the CRF sees of each piece of a sentence."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gleanery.core.folding import fold
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import BY_CUE, BY_HEAD, BY_NAME
from gleanery.language.tree import Sentence, Token
from gleanery.miners.relations import subjects, syntax
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.pieces import Piece
from gleanery.miners.relations.seeds import Seed
from gleanery.miners.relations.words import CUES

WINDOW = 8
"""How many pieces before a mention count as its bag of words; half as many after it."""
_OWN_KINDS = frozenset(["Day", "Year", "Date", "Nationality", "Relative"])
_JOINING = FUNCTION_WORDS | {",", "-"}
_REPEATS = re.compile(r"(.)\1+")


class Describer:
    """The features of one sentence's pieces."""

    def __init__(
        self,
        biography: Biography,
        sentence: Sentence,
        pieces: Sequence[Piece],
        seeds: Sequence[Seed | None],
    ) -> None:
        self._biography, self._sentence = biography, sentence
        self._pieces, self._seeds = pieces, seeds
        self.kinds = [self._kind(piece) for piece in pieces]
        """Coarse types. A piece without one is no mention, though it may be part of one."""
        self._words = [self._word(p, kind) for p, kind in zip(pieces, self.kinds, strict=True)]
        self._ways = syntax.ways(sentence, biography.mentions)
        self._denials: dict[Token, bool] = {}

    def features(self, at: int) -> list[str]:
        kind, word = self.kinds[at], self._words[at]
        before, after = self._near(at - 1), self._near(at + 1)
        if not kind or kind == "Subject":
            found = ["no mention", f"plain={word}"]
            if any(self.kinds[at + 1 : at + 3]) and word in _JOINING:
                found.append(f"between={before} {word} {after}")
            if seed := self._seeds[at]:
                found.append(f"within seed={seed.relation}")
            return found
        context, suffix = [*self._neighbours(at), *self._syntax(self._pieces[at].token)], f"|{kind}"
        typed = [feature + suffix for feature in (*context, *self._cues(at))]
        return list(dict.fromkeys([*self._own(at), *context, *typed]))

    def hedge(self, at: int) -> str:
        return syntax.hedge(self._pieces[at].token, self._denials)

    def remove(self, at: int) -> int:
        """How many other people stand between a piece and the subject, in the tree. It is two if
        the sentence doesn't mention the subject, or the piece is another's: "Tom's son Ben"."""
        token = self._pieces[at].token
        way = self._ways.get(token)
        opened = self._opened(at)
        if not way or (opened and self.kinds[opened - 1] == "Person"):
            return 2
        nouns = [
            self._pieces[n].token for n in range(max(at - 2, 0), at) if self.kinds[n] == "Relative"
        ]
        owners = [owner for noun in nouns for owner in noun.each("poss")]
        return 2 if not all(map(self._biography.is_subject, owners)) else syntax.people_between(way)

    def way(self, at: int) -> tuple[int, ...]:
        """Where each word ends on the way from a piece to the subject, in the tree."""
        way = self._ways.get(self._pieces[at].token, ())
        return tuple(self._sentence.source(token.start, token.end)[1] for token in way)

    def _opened(self, at: int) -> int | None:
        """Where the brackets start that a piece is in."""
        earlier = self._words[:at]
        inside = earlier.count("(") > earlier.count(")")
        return at - earlier[::-1].index("(") - 1 if inside else None

    def _kind(self, piece: Piece) -> str:
        token, type = piece.token, piece.type
        if self._biography.is_subject(token):
            return "Subject"
        if type in _OWN_KINDS:
            return type
        root = self._biography.types.root(type) if type else ""
        if piece.is_name or root == "Value":
            return root
        if root == "Person":
            return "Role"
        capital = piece.text[0].isupper() and token.tag[:2] in ("NN", "JJ")
        return (
            "Noun" if piece.link or capital or (token.is_noun and piece.text[0].isalpha()) else ""
        )

    def _word(self, piece: Piece, kind: str) -> str:
        """A piece as its neighbours see it: names and values by their kinds."""
        if kind == "Subject":
            return "<his>" if piece.token.dep == "poss" else "<he>"
        if kind in ("", "Noun", "Role", "Relative"):
            return "-" if piece.text in ("–", "—", "--") else piece.token.lemma
        return f"<{kind}>"

    def _near(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else "<edge>"

    def _own(self, at: int) -> Iterator[str]:
        piece, kind, biography = self._pieces[at], self.kinds[at], self._biography
        yield f"kind={kind}"
        yield f"shape={_shape(piece.text)}"
        yield f"tag={piece.token.tag} {piece.token.entity[1:]}"
        if piece.type and kind not in _OWN_KINDS:
            for type in biography.types.lineage(piece.type):
                yield f"type={type} {piece.is_name}"
        if kind not in ("Year", "Day", "Date", "Value"):
            yield from _spelling(piece.text)
        if piece.link:
            yield f"link|{kind}"
            if kind not in ("Year", "Day", "Date"):
                yield from _spelling(piece.link.entity)
        if piece.is_name:
            if biography.subject.shares_name(piece.link.entity if piece.link else piece.text):
                yield f"namesake|{kind}"
            if kind == "Person":
                yield f"sex={subjects.sex_of(piece.text)}"
                yield f"title={piece.token.title}"
        if seed := self._seeds[at]:
            yield f"seed={seed.relation}"
            yield f"seed={seed.relation}|{kind}"
            yield "seed"
        yield f"remove={min(self.remove(at), 2)}|{kind}"
        if hedge := self.hedge(at):
            yield f"hedge={hedge}"

    def _neighbours(self, at: int) -> Iterator[str]:
        third, second, first, _, next_one, next_two = map(self._near, range(at - 3, at + 3))
        yield f"-1={first}"
        yield f"-2={second} {first}"
        yield f"-3={third} {second} {first}"
        yield f"+1={next_one}"
        yield f"+2={next_one} {next_two}"
        yield f"around={first} {next_one}"
        if (opened := self._opened(at)) is not None:
            inside = [w for w in self._words[opened:at] if w in ("-", "bear", "die", "b.", "d.")]
            yield f"brackets={self._near(opened - 1)} {' '.join(inside[-1:])}"

    def _cues(self, at: int) -> Iterator[str]:
        """The words around it, in any order; the nearest of some kinds; and their classes."""
        pieces, words = self._pieces, self._words
        for other in range(max(at - WINDOW, 0), min(at + WINDOW // 2 + 1, len(words))):
            if other != at and words[other][0].isalpha() and words[other] not in FUNCTION_WORDS:
                yield f"{'before' if other < at else 'after'}={words[other]}"
        earlier = range(at - 1, -1, -1)
        yield "verb before=" + next((words[n] for n in earlier if pieces[n].token.is_verb), "")
        yield "preposition=" + next((words[n] for n in earlier if pieces[n].token.tag == "IN"), "")
        nearest = next((n for n in earlier if words[n] in CUES), None)
        if nearest is not None:
            yield f"cue={CUES[words[nearest]]}"
            yield f"cue={CUES[words[nearest]]} {min((at - nearest) // 3, 3)}"
        relative = next((n for n in earlier if self.kinds[n] == "Relative"), None)
        if relative is not None and self.kinds[at] in ("Person", "Thing"):
            form = f"{words[relative]} {self._near(relative + 1) == 'of'}"
            yield f"relative={form}"
            yield f"relative={form} {subjects.sex_of(pieces[at].text)}"
        yield f"lead={self._sentence in self._biography.opening}"
        yield f"subject here={bool(self._ways)}"

    def _syntax(self, token: Token) -> Iterator[str]:
        top = syntax.anchor(token)
        yield f"dep={token.dep}"
        link, above = syntax.governor(top)
        yield f"role={link}"
        if above:
            yield f"head={_lemma(above)}"
            yield f"head={_lemma(above)} {link}"
            yield f"head class={_class(above)} {link}"
            higher_link, higher = syntax.governor(syntax.anchor(above))
            if higher and not above.is_verb:
                yield f"heads={_lemma(higher)} {higher_link} {link}"
                yield f"heads={_class(higher)} {higher_link} {_class(above)} {link}"
        if verb := syntax.verb_above(top):
            actor = syntax.actor(verb)
            who = "subject" if self._biography.is_subject(actor) else _class(actor)
            yield f"actor={who}"
            yield f"verb={verb.lemma}"
            yield f"verb class={_class(verb)} {who == 'subject'}"
            if (thing := verb.child("dobj", "attr")) and thing is not top:
                yield f"object={_class(thing)} {link}"
        for child in token.each("appos", "compound", "nmod", "poss"):
            yield f"{child.dep}={'subject' if self._biography.is_subject(child) else _class(child)}"
        if way := self._ways.get(token):
            steps, words = syntax.spelled(way)
            yield f"steps={steps}"
            yield f"way={words}"


def _lemma(token: Token) -> str:
    return f"<{token.name}>" if token.name else "<value>" if token.value else token.lemma


def _class(token: Token | None) -> str:
    if not token:
        return ""
    known = CUES.get(token.lemma) or (BY_HEAD.get(token.lemma) if token.is_noun else None)
    return token.name or (token.lemma if known == "Relative" else known) or token.tag[:2]


@lru_cache(maxsize=50_000)
def _spelling(text: str) -> tuple[str, ...]:
    words = fold(text).split() or [text]
    head = words[words.index("of") - 1] if "of" in words else words[-1]
    found = [f"text={' '.join(words)}", f"last={head}", f"ending={head[-3:]}"]
    found += [f"word={word}" for word in words if word not in FUNCTION_WORDS]
    found += [f"word class={CUES[word]}" for word in words if word in CUES]
    if known := BY_NAME.get(text.rpartition(", ")[2]) or BY_CUE.get(head) or BY_HEAD.get(head):
        found.append(f"listed={known}")
    return tuple(found)


@lru_cache(maxsize=50_000)
def _shape(text: str) -> str:
    marks = (
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in text
    )
    return _REPEATS.sub(r"\1", "".join(marks))[:8]
