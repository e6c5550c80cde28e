"""Keeping the papers' `members` in step with the corrected people and authors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from gleanery.core.facts import Value
from gleanery.core.rows import Facts
from gleanery.language import person_names


def relink(facts: Facts, renames: Sequence[tuple[str, str]]) -> None:
    """`renames` are the people's old and new names, in order."""
    people = [fact for fact in facts if fact.predicate == "person" and "name" in fact.fields]
    names = [fact.fields["name"][0] for fact in people if not fact.hidden]
    if not people:
        return
    shown, typed = {name.text for name in names}, any(name.corrected for name in names)
    parse = cache(person_names.parse)

    def now(name: str | None) -> str | None:
        if name not in shown:
            for old, new in renames:
                name = new if name == old else name
        return name if name in shown else None

    def person(author: Value) -> str | None:
        """Where the user wrote neither name, the miner's decision stands."""
        if (known := now(author.entity)) or not (typed or author.corrected):
            return known
        written = parse(author.text)
        fitting = [n for n in names if written and (own := parse(n.text)) and written.fits(own)]
        is_new = len(fitting) == 1 and (author.corrected or fitting[0].corrected)
        return fitting[0].text if is_new else None

    for at, paper in enumerate(facts):
        if paper.predicate != "paper" or "title" not in paper.fields:
            continue
        before = paper.fields.get("authors", ())
        authors = [replace(author, entity=person(author)) for author in before]
        linked = {author.entity for author in authors}
        members = {
            name: replace(member, text=name, entity=name)
            for member in paper.fields.get("members", ())
            if (name := now(member.text) or (member.text if member.corrected else None))
            if member.corrected or name in linked
        }
        for old, author in zip(before, authors, strict=True):
            if author.entity and not old.entity:
                members.setdefault(author.entity, replace(author, text=author.entity, corrected=""))
        fields = {**paper.fields, "authors": tuple(authors), "members": tuple(members.values())}
        if (fields := {name: own for name, own in fields.items() if own}) != paper.fields:
            facts[at] = replace(paper, fields=fields)
