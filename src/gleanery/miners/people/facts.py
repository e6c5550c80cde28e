"""From the accepted members and details to one fact for each person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.core.facts import Fact, Value
from gleanery.core.folding import fold
from gleanery.core.notes import Note
from gleanery.language.person_names import parse
from gleanery.miners.people.identity import Identities, Identity
from gleanery.miners.people.members import Members
from gleanery.miners.people.proposals import DETAILS
from gleanery.miners.people.rosters import Rosters
from gleanery.miners.people.seeds import every_spot
from gleanery.sites.board import Board, Candidate, Proposal, rules_of
from gleanery.sites.site import same_address
from gleanery.sites.teaching import VERDICTS

MOST_EVIDENCE = 10
"""Places cited for one name."""
_Titles = defaultdict[str, list[Value]]
_TYPES = {"homepage": "URL", "position": "Position", "email": "Email", "phone": "Phone"}


class People:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._members = {member.about or member.text: member for member in board.accepted("member")}
        homes: defaultdict[str, set[str]] = defaultdict(set)
        for home in board.accepted("homepage"):
            homes[home.about].add(same_address(home.text))
        lists = {text: _lists(member) for text, member in self._members.items()}
        self._identities = Identities(lists, homes)
        self._names = {each: self._usual_name(each) for each in self._identities.people}
        listings = board.shared(Rosters).listings(board)
        self._rules = {one.spot.evidence: one.wrapper.rule for one in listings if one.wrapper}
        for text, fitting in self._identities.ambiguous.items():
            names = " or ".join(self._names[each] for each in fitting)
            template = "“{name}” could be {people}, so what is listed under it was given to nobody."
            board.note(Note("name-ambiguous", template, name=text, people=names))

    def facts(self) -> list[Fact]:
        """One fact for each person: current members first, each group by surname."""
        details: defaultdict[Identity | None, list[Candidate]] = defaultdict(list)
        for kind in DETAILS:
            for candidate in self._board.accepted(kind):
                details[self._identities.of(candidate.about)].append(candidate)
        titles: _Titles = defaultdict(list)
        for _, spot in every_spot(self._board):
            if spot.name.titles and spot.name.full in self._members:
                titles[spot.name.full].append(Value(spot.name.titles, "Text", (spot.with_titles,)))
        # An oracle's word against one spelling is against the person.
        refused = (c for c in self._board.candidates("member") if not c.accepted and _is_vetoed(c))
        vetoed = {self._identities.of(candidate.text) for candidate in refused}
        people = (each for each in self._identities.people if each not in vetoed)
        facts = [self._fact(each, details[each], titles) for each in people]
        return sorted(facts, key=_order)

    def linked(self, paper: Fact) -> Fact:
        """A paper with each author who is a member marked as that person."""
        fields = dict(paper.fields)
        authors, members = [], {}
        for author in fields.get("authors", ()):
            identity = self._identities.of(author.text)
            name = self._names[identity] if identity else None
            authors.append(replace(author, entity=name))
            if name:
                members[name] = replace(author, text=name, entity=name)
        linked = {"authors": tuple(authors), "members": tuple(members.values())}
        return replace(paper, fields=fields | {role: own for role, own in linked.items() if own})

    def _usual_name(self, identity: Identity) -> str:
        """The fullest of the spellings that are written out and in a list."""
        full = {t for t, name in identity.spellings.items() if not (name and name.is_abbreviated)}
        return max(identity.spellings, key=lambda t: (t in full, bool(_lists(self._members[t]))))

    def _fact(self, identity: Identity, details: list[Candidate], titles: _Titles) -> Fact:
        name = self._names[identity]
        members = [self._members[t] for t in sorted(identity.spellings, key=lambda t: t != name)]
        cited = (p.evidence for member in members for p in member.every() if p.weight > 0)
        places = tuple(dict.fromkeys(cited))[:MOST_EVIDENCE]
        fields: dict[str, tuple[Value, ...]] = {}
        fields["name"] = (Value(members[0].text, "Person", places, entity=name),)
        aliases = [Value(m.text, "Person", (m.best.evidence,), entity=name) for m in members[1:]]
        if aliases:
            fields["aliases"] = tuple(aliases)
        if written := [value for member in members for value in titles.get(member.text, ())]:
            fields["titles"] = (max(written, key=lambda value: len(value.text)),)
        for kind in DETAILS:
            if own := [candidate for candidate in details if candidate.kind == kind]:
                best = max(own, key=lambda each: (each.best.weight, len(each.proposals)))
                fields[kind] = (Value(best.text, _TYPES.get(kind, "Text"), (best.best.evidence,)),)
        fields.setdefault("status", (Value("current", "Text", places[:1]),))
        units = {unit: 0 for m in members for unit, vote in m.votes().items() if vote.weight > 0}
        support = len(units) + len({"position", "email", "phone", "homepage"} & fields.keys()) / 2
        confidence, rules = round(1 - 0.3**support, 2), rules_of(self._ruled(members))
        return Fact("person", fields, confidence, places, tuple(units), patterns=rules)

    def _ruled(self, members: Sequence[Candidate]) -> Iterator[Proposal]:
        """Their proposals. One from a list gets the rule that found its entry."""
        for unit, own in (item for member in members for item in member.proposals.items()):
            rules = self._rules if unit == Members.name else {}
            yield from (replace(each, rule=rules.get(each.evidence, each.rule)) for each in own)


def _is_vetoed(candidate: Candidate) -> bool:
    """The user rejects all of a person's spellings, and no one else whom they may fit."""
    verdicts = (said for unit, said in candidate.verdicts.items() if unit != VERDICTS)
    return any(verdict and verdict.weight < 0 for verdict in verdicts)


def _lists(member: Candidate) -> set[tuple[str, str]]:
    listed = [proposal for proposal in member.proposals.get(Members.name, ()) if proposal.weight]
    return {(each.evidence.doc, each.text if each.about else each.reason) for each in listed}


def _order(fact: Fact) -> tuple[bool, str, str]:
    text = fact.fields["name"][0].text
    name = parse(text)
    return fact.fields["status"][0].text == "alumni", fold(name.surname if name else text), text
