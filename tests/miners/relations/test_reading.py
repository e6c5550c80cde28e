"""The real reader, on invented biographies."""

import pytest

from gleanery import UsageError
from gleanery.miners.relations import questions
from gleanery.miners.relations.settings import Settings

LIFE = (
    "Ewan Fairlie was a weaver. He was born in Paisley, the son of Duncan and Agnes Fairlie. "
    "He was a member of the Tarn Chemical Society. He attended Tarn School. "
    "He was a student at Alder College. He hoped to join the Birch Rowing Club. "
    "He is buried in Greyfriars Cemetery. He owned a ship called the Marigold. "
    "He was awarded the Alder Prize. He was nominated for the Birch Prize."
)


@pytest.fixture
def ewan(empty, jsonl):
    empty.add(jsonl("lives.jsonl", {"title": "Ewan Fairlie", "text": LIFE}))
    return empty.relations


def short(found):
    return {(each.relation, each.object) for each in found}


def test_the_reader_finds_what_the_patterns_miss_and_named_relations(ewan):
    named = ["Burial place", "ship = What ship did he own?", "mentor"]
    found, fast = ewan.extract(relations=named), short(ewan.extract(fast=True))
    assert fast == {
        ("father", "Duncan"),
        ("mother", "Agnes Fairlie"),
        ("education", "Tarn School"),
        ("education", "Alder College"),
        ("award", "Alder Prize"),
    }
    assert short(found) - fast == {
        ("birth_place", "Paisley"),
        ("member_of", "Tarn Chemical Society"),
        ("burial_place", "Greyfriars Cemetery"),
        ("ship", "Marigold"),
    }
    assert all(LIFE[e.start : e.end] == e.quote for each in found for e in each.evidence)
    assert "found no mentor" in found.notes[-1]


def test_the_reader_keeps_to_its_budget(ewan, monkeypatch):
    monkeypatch.setattr(
        "gleanery.miners.relations.knowledge.Settings",
        lambda *given: Settings(*given, least_tokens=30),
    )
    counts = ewan.extract().counts
    assert counts["questions asked"] == 1 < counts["questions left unasked"]


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("mentor", "Who was Robin's mentor?"),
        ("founded", "What did Robin found?"),
        ("influenced_by", "Who was Robin influenced by?"),
        ("date_of_marriage", "When was Robin's date of marriage?"),
        ("teacher=Who taught her?", "Who taught Robin?"),
        ("pet=What was her dog called?", "What was Robin's dog called?"),
    ],
)
def test_a_question_follows_from_a_name(typed, question):
    assert questions.named(typed).question == question


@pytest.mark.parametrize(
    "options",
    [{"relations": ["=Who?"]}, {"relations": ["x" * 400]}, {"relations": ["a"], "fast": True}],
)
def test_an_unusable_request_is_refused(ewan, options):
    with pytest.raises(UsageError):
        ewan.extract(**options)
