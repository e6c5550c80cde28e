"""From believed pairs to classes: the filters, the senses, and each instance with its evidence."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from gleanery.core.documents import Evidence
from gleanery.language.hierarchy import is_person_noun
from gleanery.miners.classes import cooccurrence, labels, senses, variants
from gleanery.miners.classes.beliefs import Beliefs, Support, Supports, combined, shares, strays
from gleanery.miners.classes.items import Class, Instance
from gleanery.miners.classes.known import Vocabulary
from gleanery.miners.classes.labels import Group, Members
from gleanery.miners.classes.options import Options
from gleanery.miners.classes.phrasebook import Phrasebook
from gleanery.miners.classes.settings import SETTINGS
from gleanery.miners.classes.statements import Label

COUNTABLE = 4
"""A class has countable instances if one in this many is written in the plural."""


@dataclass
class Assembly:
    book: Phrasebook
    asked: Collection[int]
    """The phrases that are whole queries."""
    options: Options
    known: Vocabulary = field(default_factory=Vocabulary)
    counts: Counter[str] = field(default_factory=Counter)

    def classes(self) -> list[Class]:
        found = [c for head, own in self.supports().items() for c in self._family(head, own)]
        return ranked(found)

    def supports(self) -> Supports:
        """Collects the support for each pair, from the patterns and then from the lists."""
        seeds = self.known.seeds(self.book)
        supports = Beliefs(self.book, self.asked, seeds).supports()
        self.counts["candidate pairs"] = sum(map(len, supports.values()))
        usual = shares(supports)
        for head, phrase in list(strays(supports, usual)):
            del supports[head][phrase], usual[head][phrase]
            self.counts["pairs that the phrase's usual labels speak against"] += 1
        members = {Label((), head, ""): own for head, own in usual.items()}
        members |= {label: dict.fromkeys(phrases, 1.0) for label, phrases in seeds.items()}
        listed = list(cooccurrence.listed_with(self.book, members, seeds))
        self.counts["pairs that lists support"] = len(listed)
        for phrase, more in [*listed, *cooccurrence.confirmed(self.book, seeds)]:
            supports.setdefault(more[0].label.head, {}).setdefault(phrase, []).extend(more)
        return supports

    def _family(self, head: str, members: Members) -> Iterator[Class]:
        """The classes with one head, the broadest first, each under its nearest."""
        kept: dict[str, list[tuple[Class, set[int]]]] = {}
        for group in sorted(labels.groups(head, members), key=lambda g: len(g.modifiers)):
            sure = self._confident(group)
            if reason := self._fault(group, sure):
                self.counts[reason] += 1
                continue
            above = next((kept[key] for key in labels.broader(group) if key in kept), [])
            whole = group.modifiers or is_person_noun(head)
            parts = [list(sure)] if whole else senses.separate(self.book, sure)
            self.counts["further senses"] += len(parts) - 1
            for number, part in enumerate(parts):
                odd = () if self.options.rare else self._outliers({p: sure[p] for p in part})
                self.counts["outliers of close-knit classes"] += len(odd)
                fitting = [p for p in part if p not in odd or self.known.has(self.book.text(p))]
                own = {phrase: sure[phrase] for phrase in fitting}
                parent = max(above, key=lambda each: len(each[1] & own.keys()), default=None)
                found = replace(
                    self.build(group.label, own, is_person_noun(head)),
                    sense=senses.describe(self.book, own) if number else None,
                    parent=parent[0].name if parent else None,
                )
                if len(found.instances) >= self._fewest:
                    kept.setdefault(labels.key(group.modifiers, head), []).append((found, set(own)))
                    yield found

    def _outliers(self, members: Members) -> set[int]:
        strangers = labels.strangers(self.book, members).difference(self.asked)
        return labels.outliers(self.book, members) | strangers

    @property
    def _fewest(self) -> int:
        return self.options.min_instances or SETTINGS.fewest_instances

    def _confident(self, group: Group) -> Members:
        own = variants.key(group.label)
        sure = {
            phrase: supports
            for phrase, supports in group.members.items()
            if combined(supports) >= self.options.min_confidence
            and variants.key(self.book.text(phrase)) not in (own, group.head)
        }
        if not group.modifiers:
            self.counts["pairs below the least confidence"] += len(group.members) - len(sure)
        return sure

    def _fault(self, group: Group, sure: Members) -> str | None:
        if len(sure) < self._fewest:
            return "labels with too few instances"
        if self.known.has(group.label):
            return None
        if labels.is_empty(group):
            return "empty labels"
        statements = {s.claim.statement for own in sure.values() for s in own}
        listed = any(each.pattern == "headed list" for each in statements)
        if sum(e.pattern != "list" for e in statements) < SETTINGS.fewest_statements and not listed:
            return "labels that were used once"
        if labels.is_jumble(self.book, sure):
            return "small classes of both names and common nouns"
        if labels.is_scattered(self.book, sure):
            return "labels spread over too many clusters"
        return None

    def build(self, label: str, members: Members, people: bool = False) -> Class:
        written = {i.text for own in members.values() for s in own for i in s.claim.statement.items}
        plurals = sum(variants.singular_of(text) != text for text in written)
        # Among "jazz" and "soul", "blues" is no plural.
        spellings = None if plurals * COUNTABLE > len(written) else written
        merged = self._merged(members, people)
        instances = surest_first([self._instance(same, members, spellings) for same in merged])
        confidence = fmean(each.confidence for each in instances)
        return Class(label, instances, round(confidence, 3), new=self.known.lacks(label))

    def _merged(self, members: Members, people: bool) -> list[list[int]]:
        """Groups one class's phrases for the same instance: "UN" and "United Nations"."""
        text = self.book.text
        same: defaultdict[str, list[int]] = defaultdict(list)
        nouns = {variants.key(text(phrase)) for phrase in members if text(phrase).islower()}
        for phrase in sorted(members, key=lambda p: (-self.book.mentions[p], p)):
            lower = text(phrase).lower()  # A list's "Plums" are a sentence's "plum".
            written = lower if variants.key(lower) in nouns else text(phrase)
            same[self.known.preferred(written)].append(phrase)
        longer: defaultdict[str, set[str]] = defaultdict(set)
        for key, (first, *_) in same.items():
            name = text(first)
            items = (i for s in members[first] for i in s.claim.statement.items if i.text == name)
            shorts = [item.alias for item in items if item.alias]
            if " " in name and name.istitle():
                shorts.append(name.rpartition(" ")[2] if people else variants.initials(name))
            for short in shorts:
                longer[variants.key(short)].add(key)
        for short, full in longer.items():
            if (
                short in same
                and len(full) == 1
                and (target := min(full)) in same
                and target != short
            ):
                name = text(same[short][0])
                if name.isupper() or (people and " " not in name):
                    same[target] += same.pop(short)
        return list(same.values())

    def _instance(
        self, phrases: Sequence[int], members: Members, written: set[str] | None
    ) -> Instance:
        supports = [support for phrase in phrases for support in members[phrase]]
        every = [each for phrase in phrases for each in self.book.spellings[phrase]]
        text = next((t for t in self.book.spellings[phrases[0]] if t in (written or ())), every[0])
        others = [each for each in every if each != text]
        asked = ["query"] if any(phrase in self.asked for phrase in phrases) else []
        confidence, new = round(combined(supports), 3), self.known.lacks(text, *others)
        return Instance(text, confidence, *cited(supports, asked), tuple(others), new)


def cited(
    supports: Sequence[Support], also: Sequence[str] = ()
) -> tuple[tuple[Evidence, ...], tuple[str, ...]]:
    """The evidence, the best first, and its kinds."""
    statements = [s.claim.statement for s in sorted(supports, key=lambda each: -each.belief)]
    places = (Evidence(s.doc, "text", s.start, s.start + len(s.quote), s.quote) for s in statements)
    kinds = [*(statement.pattern for statement in statements), *also]
    return tuple(dict.fromkeys(places)), tuple(dict.fromkeys(kinds))


def surest_first(instances: Sequence[Instance]) -> tuple[Instance, ...]:
    return tuple(sorted(instances, key=lambda i: (-i.confidence, -len(i.evidence), i.text)))


def ranked(classes: Sequence[Class]) -> list[Class]:
    """Sorts classes by how many of their instances can be expected to be right."""
    return sorted(classes, key=lambda each: (-each.confidence * len(each.instances), each.name))
