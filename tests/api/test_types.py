import pytest

from gleanery import GleaneryError, UsageError


def listed(kb):
    return [(t.name, t.parent, t.built_in, t.members) for t in kb.types() if t.members]


def test_a_listed_type_types_the_values(empty, jsonl):
    deals = {"Alder Mining": "Zorbatin", "Cedar Steel": "Quellex", "Elm Energy": "Mirodal"}
    empty.add_type("Remedy", deals.values(), parent="product")
    empty.add(jsonl("a.jsonl", *(f"{who} Corp bought {what}." for who, what in deals.items())))
    rows = empty.tables("buy")[0].rows
    values = [value for row in rows for cell in row.cells.values() for value in cell]
    assert {value.text for value in values if value.type == "Remedy"} == set(deals.values())


def test_a_list_is_read_from_a_file_replaced_and_removed(empty, here):
    (here / "names.txt").write_text("Zorbatin\n\nQuellex\nZorbatin\n")
    empty.add_type("Remedy", "names.txt")
    assert listed(empty) == [("Remedy", "Thing", False, ("Zorbatin", "Quellex"))]
    empty.add_type("Remedy", ["Mirodal"])
    assert listed(empty) == [("Remedy", "Thing", False, ("Mirodal",))]
    empty.remove_type("remedy")
    assert listed(empty) == []


def test_a_built_in_name_extends_that_type(empty):
    before = len(empty.types())
    empty.add_type("company", ["Zephyr"])
    assert listed(empty) == [("Company", "Organization", True, ("Zephyr",))]
    assert len(empty.types()) == before


@pytest.mark.parametrize(
    "arguments", [("", ["a"]), ("Remedy", [" "]), ("Remedy", ["a"], "Nonesuch")]
)
def test_a_wrong_type_is_refused_before_any_file_is_made(empty, arguments):
    with pytest.raises(UsageError):
        empty.add_type(*arguments)
    assert not empty.path.exists()


def test_a_built_in_type_cannot_be_removed(kb):
    with pytest.raises(GleaneryError, match="built-in types can't be removed"):
        kb.remove_type("Company")
