"""What the rows are about, and the sentences that bear on each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from gleanery.core.documents import Evidence
from gleanery.core.folding import WORD, fold
from gleanery.language import lexicon, names, terms
from gleanery.language.analyser import Analyser, Text
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import BY_HEAD, is_person_noun, root_of_noun
from gleanery.language.tree import Token
from gleanery.miners.columns.headings import Heading
from gleanery.miners.context import Context
from gleanery.miners.profiles.settings import MOST_DOCUMENTS, MOST_STATING

PRONOUNS = frozenset(["he", "she", "it", "they", "his", "her", "its", "their"])
_QUALIFIER = re.compile(r"\s*[(,].*")
_STATING = (
    "{column} of {name}",
    "{column} of the {name}",
    "{column} for {name}",
    "{name} s {column}",
)
_LONGEST_NAME = 7
_LONGEST_TITLE = 8
"""In telling words. A longer one is a headline, though it may start with a name."""


@dataclass(frozen=True)
class Subject:
    name: str
    """Of its row. No other subject has it."""
    spellings: tuple[str, ...] = ()
    """What to search the documents for. A document's own row has none."""
    own: tuple[str, ...] = ()
    """The ids of the documents that are about it."""


def of_documents(context: Context) -> list[Subject]:
    """Called by their titles. Those that share one, or have none, are told apart by their ids."""
    ids = context.corpus.sample(len(context.corpus))
    titles = {id: " ".join(context.corpus.document(id).title.split()) for id in ids}
    shared = Counter(map(fold, titles.values()))
    files = Counter(PurePath(id).name for id in ids)

    def name(id: str, title: str) -> str:
        short = PurePath(id).name if files[PurePath(id).name] == 1 else id
        return short if not title else title if shared[fold(title)] == 1 else f"{title} ({short})"

    return [Subject(name(id, title), own=(id,)) for id, title in titles.items()]


def of_names(context: Context, spelled: Mapping[str, Sequence[str]]) -> list[Subject]:
    """From each name to its other spellings. Names that differ only in letter case are one."""
    called = context.documents_called([*spelled, *(n for own in spelled.values() for n in own)])
    found: dict[str, Subject] = {}
    for name, others in spelled.items():
        ids = {id for each in (name, *others) for id in called.get(each, ())}
        own = sorted(id for id in ids if context.documents.get(id))
        found.setdefault(fold(name), Subject(name, (name, *others), tuple(own)))
    return list(found.values())


class Line(NamedTuple):
    """A sentence."""

    text: Text
    number: int

    @property
    def words(self) -> str:
        return self.text.words(self.number)

    @property
    def doc(self) -> str:
        return self.text.document.id

    @property
    def evidence(self) -> Evidence:
        return self.text.evidence(self.number)


class Dossier:
    """A subject with its sentences: all of its own documents, and its mentions in others."""

    def __init__(
        self, subject: Subject, analyser: Analyser, columns: Iterable[Heading] = ()
    ) -> None:
        self.subject = subject
        self._is_named: dict[Line, bool] = {}
        self.own = [analyser.text(id) for id in subject.own]
        bare = (" ".join(names.key(each)) for each in subject.spellings)
        self.pattern = terms.pattern([*subject.spellings, *bare])
        ranked = analyser.corpus.rank(self._phrases) if subject.spellings else []
        others = map(analyser.text, (id for id in ranked if id not in subject.own))
        naming = (text for text in islice(others, 4 * MOST_DOCUMENTS) if self._naming(text))
        self.others = list(islice(naming, MOST_DOCUMENTS))
        for heading in columns if subject.spellings else ():
            stating = analyser.corpus.rank(self._stating(heading))[:MOST_STATING]
            new = (analyser.text(id) for id in stating if id not in subject.own)
            self.others += [text for text in new if text not in self.others and self._naming(text)]

    def _stating(self, heading: Heading) -> list[str]:
        """The plainest wordings for its value in a column, such as "capital of Elvia"."""
        *modifiers, head = names.words(heading.words) or [""]
        forms = lexicon.inflections(lexicon.lemma(head, "noun"), "noun") | {head}
        return [
            wording.format(name=name, column=" ".join([*modifiers, form]))
            for name in self._phrases
            for form in sorted(forms)
            for wording in _STATING
        ]

    @property
    def _phrases(self) -> list[str]:
        return [" ".join(names.key(each)) or each for each in self.subject.spellings]

    @cached_property
    def called(self) -> str:
        """Its name in a question. Empty for a document that is about no one named thing."""
        if self.subject.spellings:
            return _QUALIFIER.sub("", self.subject.name) or self.subject.name
        return _named_by_title(self.own[0])

    @cached_property
    def parts(self) -> frozenset[str]:
        """The words by which a text goes on to call it."""
        words = (
            word for each in (self.called, *self.subject.spellings) for word in names.key(each)
        )
        return frozenset(word for word in words if len(word) > 1) - FUNCTION_WORDS

    @cached_property
    def lines(self) -> list[Line]:
        """Without the sentences that an earlier document has word for word."""
        every = [Line(text, n) for text in self.own for n in range(len(text.spans))]
        every += [Line(text, n) for text in self.others for n in self._about(text)]
        found: dict[str, Line] = {}
        for line in every:
            if line.number >= line.text.body or not (self.called and line.text in self.own):
                found.setdefault(" ".join(line.words.split()), line)
        return list(found.values())

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        """Its title, or else where it is first named."""
        for text in self.own:
            return (text.evidence(0),) if text.spans else ()
        for text in self.others:
            number = self._naming(text)[0]
            found = self.pattern.search(text.words(number))
            return (text.evidence(number, *found.span()) if found else text.evidence(number),)
        return ()

    def is_named_in(self, line: Line) -> bool:
        """Whether the sentence has its name, or opens with a pronoun."""
        if line not in self._is_named:
            words = names.words(line.words)
            self._is_named[line] = bool(self.parts & {*words} or PRONOUNS & {*words[:1]})
        return self._is_named[line]

    def opens(self, line: Line) -> bool:
        """Whether a pronoun in the sentence is likely to mean it."""
        tokens = line.text.parsed[line.number].tokens
        first = next(filter(_is_referring, tokens), None)
        if first and first.name:
            return self.is_called(first.text)
        return line.text in self.own or first is tokens[0]

    def called_in(self, line: Line) -> str:
        """As much of its name as the sentence has. The reader doubts that "Quill" is Ada Quill."""
        words = set(names.words(line.words))
        own = [word for word in self.called.split() if words.issuperset(names.words(word))]
        return self.called if len(own) != 1 or not self.is_called(own[0]) else own[0]

    def is_called(self, name: str) -> bool:
        """Whether a name is its own, whole or shortened."""
        words = set(names.key(name)) - FUNCTION_WORDS
        return bool(words) and (
            words <= self.parts or (len(self.parts) > 1 and self.parts <= words)
        )

    def _naming(self, text: Text) -> list[int]:
        """A name that is also an ordinary word counts only with its capital."""
        needs_capital = self.called[:1].isupper() and lexicon.is_common(self.called.lower())
        return [
            number
            for number in text.find(self.pattern)
            if not needs_capital
            or any(each[0][0].isupper() for each in self.pattern.finditer(text.words(number)))
        ]

    def _about(self, text: Text) -> Iterator[int]:
        """Those that name it, each with the next ones for as long as they open by pointing back."""
        for number in self._naming(text):
            yield number
            for following in range(number + 1, min(number + 3, len(text.spans))):
                first, noun, after, *_ = *names.words(text.words(following)), "", "", ""
                is_description = first == "the" and noun in BY_HEAD and after != "of"
                if first not in PRONOUNS | self.parts and (
                    is_person_noun(noun) or not is_description
                ):
                    break
                yield following


def _is_referring(token: Token) -> bool:
    return token.text.lower() in PRONOUNS or bool(token.name and "subj" in token.dep)


def _named_by_title(text: Text) -> str:
    """The title, or its part on either side of "of", if the opening treats that as a name. A
    heading in the first line stands in for a title."""
    start = text.body if text.plain.title else text.lead
    opening = " ".join(map(text.words, range(start, min(start + 3, len(text.spans)))))
    written = {fold(word) for word in WORD.findall(opening) if not word.islower()}
    whole = text.plain.title or (text.words(0) if text.lead else "")
    if len(_telling(WORD.findall(whole))) > _LONGEST_TITLE:
        return ""
    title = _QUALIFIER.sub("", whole)
    for name in (title, *title.split(" of ", 1)):
        words = _telling(WORD.findall(name))
        if not (0 < len(words) <= _LONGEST_NAME and written.issuperset(words)):
            continue
        is_paper = root_of_noun(words[-1]) in ("Work", "Event")
        return "" if is_paper or all(map(lexicon.is_common, words)) else name
    return ""


def _telling(words: Iterable[str]) -> list[str]:
    """Less initials, and particles such as "de"."""
    own = (word for word in words if len(word) > 4 or not word.islower())
    return [word for word in map(fold, own) if len(word) > 1 and word not in FUNCTION_WORDS]
