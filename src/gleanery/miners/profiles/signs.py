"""The phrases of a sentence that was read, each with the signs that it fills a cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.language import clauses, coreference, names
from gleanery.language.english import EMPTY_NOUNS, FUNCTION_WORDS
from gleanery.language.hierarchy import PARTIES, Hierarchy, is_person_noun
from gleanery.language.mentions import Mention, describe
from gleanery.language.neural.oracle import Prediction
from gleanery.language.tree import Token
from gleanery.language.values import resolve_date
from gleanery.miners.columns import answers
from gleanery.miners.columns.headings import Heading
from gleanery.miners.profiles import ties
from gleanery.miners.profiles.offers import Offer
from gleanery.miners.profiles.questions import event_of, is_length
from gleanery.miners.profiles.search import Search
from gleanery.miners.profiles.settings import RELATED, SENTENCES
from gleanery.miners.profiles.spans import Span, extent, spans, title
from gleanery.miners.profiles.subjects import PRONOUNS, Dossier, Line

_ROOTS = {"party": PARTIES, "place": ("Place", "Facility", "Organization")}
_INNER = ("compound", "nummod", "poss", "nmod", "amod")


class Phrases:
    """Of one sentence, for one cell."""

    def __init__(
        self,
        line: Line,
        dossier: Dossier,
        search: Search,
        resolver: coreference.Resolver,
        types: Hierarchy,
    ) -> None:
        self._line, self._dossier, self._search = line, dossier, search
        self._resolver, self._types = resolver, types
        self._sentence, self._heading = line.text.parsed[line.number], search.heading

    def offers(self, reply: Prediction, offset: int, asked: str) -> Iterator[Offer]:
        """The reader's answers, and then the sentence's other names, values and nouns."""
        line, sentence, tokens = self._line, self._sentence, self._sentence.tokens
        chosen = spans(reply, sentence, offset, self._heading)
        bearing, is_long = self._search.bearing(line), len(self._dossier.lines) > SENTENCES
        is_own = line.text in self._dossier.own
        shared = {
            "bearing": min(bearing, 1),
            "lead": is_long and is_own and line.number <= line.text.lead,
            "early": is_own / (1 + max(line.number - line.text.lead, 0)),
            "unrelated": is_long and bearing < RELATED and self._heading.kind != "reason",
            "subject absent": bool(self._dossier.called) and not self._dossier.is_named_in(line),
        }
        peers = self._peers()
        for token, span in (*((each.head, each) for each in chosen), *self._others(chosen)):
            if token in peers and not (span and span.is_title):
                continue
            if not (_admits(self._heading, token) and (mention := self._mention(token, span))):
                continue
            at = tokens.index(token)
            verb = self._other_verb(at)
            signs = shared | _of_reader(span, reply.odds) | self._signs(at, token, mention)
            signs |= self._of_tie(token, is_own, shared["early"]) | {"other verb": bool(verb)}
            wordings = _wordings(tokens, at)
            if span and span.is_title:
                wordings = ["X Name"]
            source = (
                f"reader: {asked}" if span and span.share else f"pattern: {wordings[0].strip()}"
            )
            yield Offer(
                line,
                replace(mention, found_by=(source,)),
                {name: float(size) for name, size in signs.items() if size},
                f"{self._types.root(mention.type)} {mention.form}",
                wordings,
                span.first if span else None,
                verb,
            )

    def _of_tie(self, token: Token, is_own: bool, early: float) -> dict[str, float]:
        """An opening is trusted to be about the subject, and so is a sentence that says it is."""
        owner = ties.owner(token, self._line, self._dossier, self._search)
        is_stated = owner == "subject"
        return {
            "early": max(early, 0.5 * (is_stated and is_own)),
            "stated elsewhere": is_stated and not is_own,
            "unstated of a name": bool(self._dossier.subject.spellings) and not is_stated,
            "stated of another": owner == "another",
        }

    def _others(self, chosen: Sequence[Span]) -> Iterator[tuple[Token, Span | None]]:
        """The names, values and nouns that the reader passed over, and the subject's title."""
        sentence, heading, taken = self._sentence, self._heading, list(chosen)

        def is_free(start: int, end: int) -> bool:
            return not any(each.start < end and start < each.end for each in taken)

        for token in sentence.tokens:
            is_own = token.name and self._dossier.is_called(token.text) and heading.kind == "any"
            before = title(sentence, token, self._dossier.parts) if is_own else None
            if before and is_free(before.start, before.end):
                yield token, before
            is_phrase = token.name or token.value or (token.is_noun and token.dep not in _INNER)
            if is_phrase and is_free(token.start, token.end):
                start, end = extent(token, sentence.tokens, heading)
                if is_longer := token.name and end > token.end and is_free(start, end):
                    taken.append(Span(token, start, end, 0))
                yield token, taken[-1] if is_longer else None

    def _peers(self) -> set[Token]:
        """Those in one list with the subject, unless the sentence names the column, as does
        "Ada and Tom are partners"."""
        if not self._dossier.called or self._search.pattern.search(self._sentence.text):
            return set()
        lists = (token.conjuncts() for token in self._sentence.tokens if token.dep != "conj")
        own = (each for each in lists if any(self._dossier.is_called(t.text) for t in each))
        return {token for each in own for token in each}

    def _mention(self, token: Token, span: Span | None) -> Mention | None:
        """With the reader's bounds, and a short name spelled out."""
        sentence = self._sentence
        found = describe(sentence, token)
        if span and token.tag not in answers.PRONOUNS:
            text, evidence = (
                sentence.words(span.start, span.end),
                sentence.evidence(span.start, span.end),
            )
            if not found or span.is_title:
                found = Mention(text, "Position" if found else names.UNTYPED, "phrase", (evidence,))
            elif not (found.form == "value" and len(text) < 2 * len(found.text)):
                vague = found.vague and " " not in text
                found = replace(found, text=text, evidence=(evidence,), vague=vague)
        if not found or (found.vague and found.head in EMPTY_NOUNS):
            return None
        if found.type == "Date":
            written = self._line.text.date(self._line.number)
            return replace(found, value=found.value or resolve_date(found.text, written))
        if found.type == "Person" and found.text.startswith(f"{self._dossier.called} "):
            found = self._without_subject(found)
        words = set(names.key(found.text)) - FUNCTION_WORDS
        if all(map(self._search.pattern.fullmatch, words)):
            return None
        if self._dossier.is_called(found.text) and "name" not in self._heading.words.split():
            return None
        if token.name and found.text == token.text and self._heading.kind == "party":
            full = self._resolver.resolve(self._line.number, token)
            return full if full and not self._dossier.is_called(full.text) else found
        return found

    def _without_subject(self, person: Mention) -> Mention:
        """The parser takes the end of "the founder of Alder Ada Quill" for one name."""
        start, end = self._sentence.offsets(person.evidence[0])
        start += len(self._dossier.called) + 1
        text, place = self._sentence.words(start, end), self._sentence.evidence(start, end)
        return replace(person, text=text, evidence=(place,)) if " " in text else person

    def _signs(self, at: int, token: Token, mention: Mention) -> dict[str, float]:
        heading, root = self._heading, self._types.root(mention.type)
        above = [each for each in token.ancestors() if each.dep != "prep"][:2]
        near = [*above, *self._sentence.tokens[max(at - 3, 0) : at + 3]]
        wanted = _ROOTS.get(heading.kind) or [self._types.root(heading.type or names.UNTYPED)]
        is_typed = names.UNTYPED not in (root, *wanted) and not heading.is_valued
        return {
            "near": max(self._search.likeness(word) for t in near for word in t.text.split()),
            "type misfits": is_typed and root not in wanted,
            "no name": heading.kind in _ROOTS and mention.form != "name",
            "whole date": isinstance(mention.value, str) and mention.value.count("-") == 2,
            "long": mention.text.count(" ") > 7 and heading.kind != "reason",
            "vague": mention.vague,
            "echo": mention.form == "phrase" and bool(self._search.pattern.search(mention.text)),
            "of another": bool(self._dossier.called) and self._is_of_another(token),
        }

    def _other_verb(self, at: int) -> str:
        tokens, event = self._sentence.tokens, event_of(self._heading)
        verb = tokens[at - 1] if at and tokens[at - 1].is_verb else tokens[at].verb_above
        return verb.lemma if event and verb and verb.lemma not in (event, "be") else ""

    def _is_of_another(self, token: Token) -> bool:
        """Whether the nearest possessor or subject above it is someone else."""
        for each in (token, *token.ancestors()):
            owner = each.child("poss") or (clauses.subject(each) if each.is_verb else None)
            if not owner or owner is token or owner in token.ancestors():
                continue
            if owner.text.lower() in PRONOUNS:
                earlier = (t for t in self._sentence.tokens if t.end < owner.start and t.name)
                subjects = [t for t in earlier if "subj" in t.dep and self._is_party(t)]
                return bool(subjects) and not self._dossier.is_called(subjects[-1].text)
            if self._dossier.is_called(owner.text):
                return False
            is_column = self._heading.kind == "party" and self._search.likeness(owner.text) > 0.5
            if is_column and (whose := owner.object_of("of")) and self._is_party(whose):
                return bool(whose.name) and not self._dossier.is_called(whose.text)
            if self._is_party(owner) and not is_column:
                return True
        return False

    def _is_party(self, token: Token) -> bool:
        root = self._types.root(token.name or names.UNTYPED)
        return root in PARTIES or is_person_noun(token.lemma)


def _admits(heading: Heading, token: Token) -> bool:
    if heading.kind == "time":
        wanted = ("Period",) if is_length(heading) else ("Date", "Time")
        return bool(token.value and token.value.type in wanted)
    return answers.admits(heading, token)


def _of_reader(span: Span | None, odds: float) -> dict[str, float]:
    if not (span and span.share):
        return {"unchosen": 1}
    return {"share": min(span.share, 1), "answerable": answerable(odds)}


def answerable(odds: float) -> float:
    """The sign for the reader's odds that there is an answer."""
    return max(min(odds, 18), -12) / 10


def _wordings(tokens: Sequence[Token], at: int) -> list[str]:
    """Its link to the word above it, and the words on either side."""
    token = tokens[at]
    first = min((tokens.index(t) for t in token.each("det", *_INNER)), default=at)
    before = ["", "", *(_shape(t) for t in tokens[max(min(first, at) - 2, 0) : min(first, at)])]
    after = _shape(tokens[at + 1]) if at + 1 < len(tokens) else ""
    above = [*(t.lemma for t in token.ancestors() if not (t.name or t.value)), "", ""]
    path = f"{above[1]} {above[0]}" if token.dep == "pobj" else f"{above[0]} {token.dep}"
    return [f"{path} X", f"{before[-2]} {before[-1]} X", f"{before[-1]} X {after}"]


def _shape(token: Token) -> str:
    return token.value.type if token.value else "Name" if token.name else token.lemma
