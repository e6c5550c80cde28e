"""All biographies here are invented."""

import pytest


@pytest.fixture
def relations(empty, jsonl):
    def extract(*lives):
        records = (
            {"id": f"d{n}", "title": t, "text": f"{t} {x}"} for n, (t, x) in enumerate(lives)
        )
        empty.add(jsonl("lives.jsonl", *records))
        return {(each.subject, each.relation, each.object) for each in empty.relations.extract()}

    return extract


@pytest.mark.parametrize(("town", "are_kin"), [("Leeds", True), ("Houston", False)])
def test_two_fathers_of_one_name_make_no_siblings_by_themselves(relations, town, are_kin):
    found = relations(
        ("Ada Hale", "was a painter. She was born in Leeds, the daughter of John Hale."),
        ("Tom Hale", f"was a sailor. He was born in {town}, the son of John Hale."),
    )
    assert ("Ada Hale", "father", "John Hale") in found
    assert (("Ada Hale", "brother", "Tom Hale") in found) == are_kin


def test_a_grandfather_with_a_biography_joins_two_cousins(relations):
    found = relations(
        ("Ann Hale", "was a painter. She was the daughter of Peter Hale."),
        ("Peter Hale", "was a miller. He was the son of George Hale."),
        ("George Hale", "was a farmer."),
        ("Mary Marsh", "was a poet. She was the daughter of George Hale."),
        ("Tom Marsh", "was a sailor. He was the son of Mary Marsh."),
    )
    assert ("Ann Hale", "cousin", "Tom Marsh") in found


@pytest.mark.parametrize(("year", "is_father"), [(1860, True), (1960, False), (1700, False)])
def test_a_namesake_from_another_age_is_no_father(relations, year, is_father):
    found = relations(
        ("Ada Hale", "(born 1890) was a painter. She was the daughter of John Hale."),
        ("John Hale", f"(born {year}) was a sailor. He was the son of Peter Hale."),
    )
    assert (("Ada Hale", "grandfather", "Peter Hale") in found) == is_father


@pytest.mark.parametrize(("town", "people"), [("Leeds", 1), ("Houston", 2)])
def test_two_biographies_need_more_in_common_than_the_name(relations, town, people):
    found = relations(
        ("John Hale", "was a painter. He was born in Leeds."),
        ("John Hale", f"was a sailor. He died in {town}."),
    )
    assert len({subject for subject, _, _ in found}) == people


@pytest.mark.parametrize(("school", "are_kin"), [("Leeds", True), ("Otago", False)])
def test_a_common_word_of_two_names_joins_nobody(relations, school, are_kin):
    life = "(born {}) was a poet. Her father was John Hale. She studied at the University of {}."
    found = relations(
        ("Ada Pike", life.format(1960, "Leeds")), ("Eve Tull", life.format(1963, school))
    )
    assert (("Ada Pike", "sister", "Eve Tull") in found) == are_kin


def test_a_parents_sex_is_not_guessed_from_the_others(relations):
    found = relations(("Ada Hale", "was a painter. She was born to Mary Hale and Oyelaran Hale."))
    assert {(relation, name) for _, relation, name in found} >= {
        ("mother", "Mary Hale"),
        ("parent", "Oyelaran Hale"),
    }
