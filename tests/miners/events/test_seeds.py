"""Example rows, as the examples that the miner is given. All documents are invented."""

import pandas
import pytest

from gleanery import GleaneryError, UsageError
from gleanery.api import asking
from gleanery.core.documents import Document
from gleanery.core.options import make
from gleanery.language.analyser import Text
from gleanery.miners.columns import seed_file
from gleanery.miners.columns.spellings import Spellings
from gleanery.miners.events.declaration import EVENTS
from gleanery.miners.events.options import Options
from gleanery.miners.events.taught import Taught

ALDER = {"buyer": ["Alder Mining Corp"], "price": ["$5 million"]}
REPORT = (
    "Rowan Mills bought Teak Boats for $2 million. Rowan Mills hailed the purchase. "
    "The harbour was calm. Spruce Bank bought Larch Homes. A rival bought nothing."
)


@pytest.fixture
def taught(kb):
    """Gives the question's options, its teaching, and its notes by their codes."""

    def ask(seeds, query="buy", **given):
        options, notes = make(Options, {"query": query, "seeds": seeds, **given}), []
        with asking.opened(kb._setup, EVENTS, options) as context:
            context.options = options = EVENTS.prepare(context, options)
            teaching = Taught(context, options, notes).teaching()
        return options, teaching, {note.code: note for note in notes}

    return ask


@pytest.fixture
def file(here):
    def write(text):
        (path := here / "done.csv").write_text(text, encoding="utf-8")
        return path

    return write


def quotes(teaching):
    return [
        {name: [place.quote for place in cell] for name, cell in each.cells.items()}
        for each in teaching.examples
    ]


@pytest.mark.parametrize(
    ("typed", "text", "found"),
    [
        ("cafe noir", "They met at Café Noir.", ["Café Noir"]),
        ("worker", "Nine workers left.", ["workers"]),
        ("Alder Mining Corporation", "So Alder Mining Corp said.", ["Alder Mining Corp"]),
        ("Halvorne Medical", "Shares of Halvorne fell.", ["Halvorne"]),
        ("Ada Quill", "Then Bruno Quill spoke.", []),
        ("4m", "It cost $4 million, or $4,000,000.", ["$4 million", "$4,000,000"]),
        ("ebikes", "Two e-bikes and a bike.", ["e-bikes"]),
        ("St Aldrics Church", "It hung in St Aldric's Church.", ["St Aldric's Church"]),
        ("70 sheep", "Seventy sheep and 7.0 sheep.", ["Seventy sheep"]),
        ("~9000", "They are worth £9,000.", ["£9,000"]),
        ("£4m", "It cost $4 million.", []),
        ("12", "Of 120 or 12.5, twelve left on March 12.", ["twelve"]),
        ("5/3/2024", "It shut on March 5, and said so on Tuesday.", ["March 5", "Tuesday"]),
        ("2024-03-05 00:00:00", "It shut on March 5, not on March 4.", ["March 5"]),
    ],
)
def test_a_value_is_found_as_people_type_it(typed, text, found):
    spots = Spellings(Text(Document("d", text, date="2024-03-06"))).find(typed)
    assert [spot.place.quote for spot in spots] == found
    assert [text[spot.place.start : spot.place.end] for spot in spots] == found


@pytest.mark.parametrize(
    "text",
    [
        "document,buyer,price\nd1,alder mining corp,5m\n",
        "\ufeffMy deals\r\n\r\nbuyer;Doc ID;price\r\n;;\r\nAlder Mining Corp;d1;$5,000,000\r\n",
        "buyer,price\nALDER MINING CORP,5 million\n",
    ],
)
def test_the_header_names_the_columns_and_the_document_is_optional(taught, file, text):
    options, teaching, notes = taught(file(text))
    assert (options.columns, quotes(teaching), notes) == (("buyer", "price"), [ALDER], {})


def test_python_gives_a_data_frame_and_named_columns_come_first(taught):
    frame = pandas.DataFrame([{"Buyer": "Alder Mining Corp", "price": ["5m"], "note": None}])
    options, teaching, _ = taught(frame, columns=["price", "buyer=Who paid?"])
    assert options.columns == ("price", "buyer=Who paid?", "note")
    assert quotes(teaching) == [ALDER]


def test_the_closest_occurrences_count_in_a_document_named_by_its_title(kb, jsonl, taught):
    text = "Rowan Mills owes $2 million. It rained. Later, Rowan Mills bought Teak for $2 million."
    kb.add(jsonl("more.jsonl", {"title": "Harbour news", "text": text}))
    row = {"document": "harbour news", "buyer": "Rowan Mills", "bought": "Teak", "price": "2m"}
    (example,) = taught([row])[1].examples
    assert example.sentence.quote.startswith("Later")
    assert min(cell[0].start for cell in example.cells.values()) > text.index("Later")


def test_what_is_not_found_is_reported_and_is_no_blank(taught, file):
    rows = "d1,Alder Mining Corp; Yew Ltd,6m\nd9,Cedar Steel Corp,7m\n,Nobody Inc,9m\n"
    _, teaching, notes = taught(file(f"document,buyer,price\n{rows}"))
    assert quotes(teaching)[0] == {"buyer": ["Alder Mining Corp"]}
    assert [each.partial for each in teaching.examples] == [{"buyer"}, set()]
    assert "“Yew Ltd” (buyer, row 1), “6m” (price, row 1)" in notes["warning-seed-values"]
    assert "“d9”" in notes["warning-seed-documents"]
    assert "“Nobody Inc” (row 3)" in notes["warning-seed-rows"]


def test_a_lone_value_with_no_document_needs_the_event_beside_it(kb, jsonl, taught):
    kb.add(jsonl("more.jsonl", "Rowan Mills opened a shop."))
    _, teaching, notes = taught([{"buyer": "Rowan Mills"}, {"buyer": "Elm Energy"}])
    assert quotes(teaching) == [{"buyer": ["Elm Energy"]}]
    assert "“Rowan Mills” (row 1)" in notes["warning-seed-rows"]


def test_a_cell_is_blank_only_if_it_says_so_or_its_column_goes_on(file):
    _, rows = seed_file.read(file("a,b,c\nx,,?\nx,y,n/a\nx,,\n"), ())
    assert [row["cells"] for row in rows] == [
        {"a": ["x"], "b": []},
        {"a": ["x"], "b": ["y"], "c": []},
        {"a": ["x"]},
    ]


def test_other_sentences_are_negatives_only_where_that_is_safe(kb, jsonl, taught):
    kb.add(jsonl("more.jsonl", {"id": "r", "text": REPORT}))
    rowan, spruce, lost = ({"document": "r", "buyer": n} for n in ("Rowan Mills", "Spruce", "Yew"))
    last = {"document": "d1", "buyer": "Alder"}

    def complete(*rows):
        return [place.quote.split()[-1] for place in taught(rows)[1].complete]

    assert complete(rowan, spruce, last) == ["million.", "calm.", "Homes.", "nothing."]
    assert complete(rowan, last) == ["calm."]  # Its other purchases may have been passed over.
    assert complete(rowan, spruce) == complete(rowan, lost, last) == []


def test_a_row_outside_the_filters_brings_its_document(taught):
    rows = [{"document": "d1", "buyer": "Alder"}, {"document": "d3", "buyer": "Elm"}]
    assert [each.id for each in taught(rows, since="2024-04")[1].documents] == ["d1"]


def test_the_rows_give_a_query_or_say_why_not(taught):
    assert taught([{"buyer": "Alder", "bought": "Birch Foods"}], "")[0].query == "buy"
    with pytest.raises(GleaneryError, match=r"“Nobody” \(row 1\).*Give a query"):
        taught([{"buyer": "Nobody", "bought": "Nothing"}], "")


@pytest.mark.parametrize("plain", [False, True])
def test_an_export_is_example_rows(kb, here, taught, plain):
    tables = kb.tables("buy", columns=["buyer", "price"], fast=True)
    tables.with_sheet(tables.sheets[0], plain=plain).write(here / "out.csv")
    options, teaching, notes = taught(here / "out.csv")
    assert (options.columns, notes, teaching.complete) == (("buyer", "price"), {}, ())
    assert ALDER in quotes(teaching) and len(teaching.examples) == len(tables[0].rows) == 4


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"seeds": [{"buyer": "Alder"}], "fast": True}, "Leave out `fast=True`"),
        ({"seeds": None, "query": ""}, "or else example rows"),
        ({"seeds": [{"document": "d1"}]}, "no column to fill"),
        ({"seeds": [{"buyer": "Alder"}] * 1001}, "more than 1,000"),
        ({"seeds": [{"buyer": "a" * 2001}]}, "2,000 characters"),
        ({"seeds": [{"a": "Alder", "A": "Birch"}]}, "Two columns"),
    ],
)
def test_a_mistake_is_refused(taught, given, message):
    with pytest.raises(UsageError, match=message):
        taught(**given)


def test_the_rows_are_saved_with_the_question(kb, file):
    path = file("buyer,price\nAlder,5m\nCedar,8m\n")
    first = kb.tables("buy", seeds=path)
    path.unlink()
    kb.remove("d4")
    again = kb.rerun(first.id)
    assert again.id == first.id != kb.tables("buy", columns=["buyer", "price"]).id
    assert "“Cedar” (row 2)" in again.notes[0] and len(again[0].rows) == 3
