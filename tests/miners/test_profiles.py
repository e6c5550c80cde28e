"""Profiles, with the real parser and reader. Every text here is invented."""

from pathlib import Path

import pytest

from gleanery import GleaneryError, UsageError

CONTRACTS = Path(__file__).parents[2] / "examples/contracts"
FIRMS = [
    {"id": "a", "text": "Alder Mining makes nails. Its chief executive is Ada Quill."},
    {"id": "b", "text": "Ada Quill, the chief executive of Alder Mining, opened the pit."},
    {"id": "c", "text": "Tom Reed is the chief executive of Alder Mining."},
    {"id": "d", "text": "Tom Reed is the chief executive of Alder Mining. It rained."},
    {"id": "e", "text": "Birch Foods sells jam. The chief executive of Cedar Steel is Una Bell."},
]


def column(found, name):
    return {row.subject: [value.text for value in row.cells.get(name, ())] for row in found}


def codes(found):
    return {note.code for note in found.notes}


def test_each_document_gives_a_row_of_typed_values_and_blanks(empty):
    empty.add(CONTRACTS)
    found = empty.profiles(["parties", "end date", "annual fee", "bank account"])
    hosting, lift = found[2], found[3]
    assert column(found, "parties")[lift.subject] == [
        "Tarnside Library Trust",
        "Halvorne Lifts plc",
    ]
    assert hosting.cells["end date"][0].value == "2026-05-31"
    assert "end date" not in found[0].cells
    [fee] = lift.cells["annual fee"]
    assert (fee.value, fee.found_by) == (
        {"amount": 2950, "currency": "GBP"},
        ("field: Annual fee",),
    )
    assert [each.kind for each in found.columns] == ["text", "date", "money", "text"]
    assert not any(column(found, "bank account").values()) and "blank-columns" in codes(found)
    assert found.to_dict()["profiles"][2]["subject"] == "Hosting Agreement"


def test_shared_labels_are_proposed_and_namesakes_are_told_apart(empty):
    form = "Owner: {}\n\nKeys: {}\n\nCountry: Tarn\n\nDue: {}"
    empty.add(
        {"id": "x", "title": "Lease", "text": form.format("Ada Quill", "front; back", "n/a")},
        {"id": "y", "title": "lease", "text": form.format("Tom Reed", "shed", "2 May 2020")},
    )
    found = empty.profiles()
    assert [each.name for each in found.columns] == ["Owner", "Keys"]
    assert column(found, "Keys") == {"Lease (x)": ["front", "back"], "lease (y)": ["shed"]}
    assert found[0].cells["Keys"][1].evidence[0].quote == "back"
    assert column(empty.profiles("due"), "due") == {"Lease (x)": [], "lease (y)": ["2 May 2020"]}


def test_a_like_label_lends_no_value_and_a_sum_can_be_corrected(empty):
    empty.add(
        {"title": "Kettle", "text": "Weight: 2 kg\n\nShipping weight: 3 kg\n\nPrice: £20"},
        {"title": "Lamp", "text": "Weight: 5 kg\n\nPrice: £25"},
    )
    found = empty.profiles(["shipping weight", "price"])
    assert column(found, "shipping weight") == {"Kettle": ["3 kg"], "Lamp": []}
    empty.corrections.edit(found[0].id, {"price": "£22"})
    assert column(empty.profiles(["shipping weight", "price"]), "price")["Kettle"] == ["£22"]


def test_documents_vote_on_a_name_and_a_copy_adds_nothing(empty, here):
    empty.add(FIRMS)
    listed = "Ours\nNo.;Supplier;Town\n\n1;alder mining;Tarn\n2;Birch Foods\n3;Elm Oil"
    (here / "firms.csv").write_text(listed)
    found = empty.profiles("chief executive", subjects="firms.csv")
    chiefs = column(found, "chief executive")
    assert chiefs == {"alder mining": ["Ada Quill", "Tom Reed"], "Birch Foods": [], "Elm Oil": []}
    cited = [{place.doc for place in value.evidence} for value in found[0].cells["chief executive"]]
    assert list(map(len, cited)) == [2, 1]
    assert codes(found) == {"list-heading", "warning-unnamed"}


def test_a_long_document_is_searched_and_anothers_value_is_passed_over(empty):
    filler = " ".join(f"In year {n} the tide was high." for n in range(300))
    told = "Her brother Tom Reed was born in Leeds. Quillon was born in Whitby."
    empty.add({"title": "Ada Quillon", "text": f"Ada Quillon was a pilot. {filler} {told}"})
    found = empty.profiles("birth place")
    assert column(found, "birth place") == {"Ada Quillon": ["Whitby"]}
    assert found.counts["sentences read"] <= 12


def test_a_date_of_another_event_leaves_the_cell_blank(empty):
    lives = {
        "Ada Quillon": "Ada Quillon (born 2 May 1901) was a pilot. She died on 9 June 1980.",
        "Tom Reedling": "Tom Reedling was born on 4 April 1899. He died on 1 March 1950.",
        "Una Bellow": "Una Bellow (born 7 July 1971) is a baker.",
    }
    empty.add({"title": name, "text": text} for name, text in lives.items())
    deaths = column(empty.profiles("date of death"), "date of death")
    assert list(deaths.values()) == [["9 June 1980"], ["1 March 1950"], []]


def test_the_documents_say_what_kind_of_value_a_column_has(empty):
    text = "The capital of Elvia is Ostgate. The population of Elvia is 40,200. Elvia trades with "
    other = "The capital of Dorvia is Tarnby. Dorvia has a population of 9,000."
    empty.add({"text": f"{text}Kessia, whose capital is Brell."}, {"text": other})
    found = empty.profiles(["capital", "population"], names=["Elvia", "Dorvia"])
    assert column(found, "capital") == {"Elvia": ["Ostgate"], "Dorvia": ["Tarnby"]}
    assert column(found, "population") == {"Elvia": ["40,200"], "Dorvia": ["9,000"]}


def test_a_class_gives_the_rows_and_a_table_their_cells(empty):
    table = "Drug | Maker | Price\n\nvelotrexan | Alder | $4\n\nquilparin | $9"
    listing = "We stock anticoagulants such as velotrexan, dorfaxaban, quilparin and selvaxaban."
    empty.add({"text": listing}, {"text": listing.replace("stock", "give")}, {"text": table})
    with pytest.raises(GleaneryError, match="No classes"):
        empty.profiles(members_of="anticoagulants")
    empty.classes()
    with pytest.raises(GleaneryError, match="Did you mean “anticoagulants”"):
        empty.profiles(members_of="anticoagulents")
    makers = column(empty.profiles("maker", members_of="Anticoagulant"), "maker")
    assert makers == {"velotrexan": ["Alder"], "dorfaxaban": [], "quilparin": [], "selvaxaban": []}


def test_a_corrected_relation_fills_its_column(empty):
    text = "Ada Quillon (born 1901) was a pilot. Her father was Tom Reed. She knew Una Bell."
    empty.add({"title": "Ada Quillon", "text": text})
    [father] = (each for each in empty.relations.extract() if each.relation == "father")
    [value] = empty.profiles("father")[0].cells["father"]
    assert value.text == "Tom Reed" and "relations: father" in value.found_by
    empty.corrections.edit(father.id, {"object": "Una Bell"})
    assert "Una Bell" in column(empty.profiles("father"), "father")["Ada Quillon"]


@pytest.fixture
def notices(empty):
    """The reader can't know which of two people a column means."""
    pairs = ["Ada Quill/Tom Reed", "Una Bell/Max Dorn", "Eve Lark/Ian Moss", "Ida Fenn/Leo Hart"]
    said = "{} drafted the memo. It was countersigned by {}."
    empty.add(
        {"id": f"n{n}", "title": f"Memo {n}", "text": said.format(*pair.split("/"))}
        for n, pair in enumerate(pairs)
    )
    assert column(empty.profiles("officer"), "officer")["Memo 3"] != ["Ida Fenn"]
    return empty


DRAFTERS = {"Memo 0": "Ada Quill", "Memo 1": "Una Bell", "Memo 2": "Eve Lark"}


def test_example_rows_teach_the_other_rows(notices, here):
    rows = "".join(f"{memo.upper()},{name}\n" for memo, name in DRAFTERS.items())
    (here / "done.csv").write_text(f"memo,officer\n{rows}Memo 9,Nobody\n")
    found = notices.profiles(seeds="done.csv")
    assert column(found, "officer")["Memo 3"] == ["Ida Fenn"]
    assert found[0].cells["officer"][0].evidence[0].doc == "n0"
    assert codes(found) == {"warning-seed-subjects"}


def test_corrections_teach_the_other_rows(notices):
    for row in notices.profiles("officer")[:3]:
        notices.corrections.edit(row.id, {"officer": DRAFTERS[row.subject]})
    assert column(notices.profiles("officer"), "officer")["Memo 3"] == ["Ida Fenn"]


def test_a_language_model_teaches_the_rows_that_it_has_not_read(notices, language_model):
    def labels(passage):
        name = passage.rpartition(" drafted")[0]
        return (
            "?" if "Leo" in passage or "Ida" in passage else [{"officer": [name]}] if name else []
        )

    server = language_model(labels)
    found = notices.profiles("officer", llm=server.address, llm_model="tiny")
    assert column(found, "officer")["Memo 3"] == ["Ida Fenn"] and "llm-sent" in codes(found)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"columns": ["Subject"]}, "each row's name"),
        ({"members_of": "firms", "names": ["Alder"]}, "class or else names"),
        ({"subjects": [" "]}, "no names"),
        ({"seeds": [{"subject": "Alder"}]}, "another to fill"),
    ],
)
def test_a_mistake_is_named(kb, given, cause):
    with pytest.raises(UsageError, match=cause):
        kb.profiles(**given)
