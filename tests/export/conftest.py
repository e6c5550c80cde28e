import pytest

from gleanery.core.documents import Document, Evidence
from gleanery.core.results import Column, EventTable, Paraphrase, PatternScore, Row, Value
from gleanery.export.answer import Answer

FIRST = Document(
    "a",
    "Alder Corp bought 40% for $5 million on Monday.",
    "Alder buys",
    "2024-03-05",
    {"outlet": "Gazette", "page": -3},
)
SECOND = Document("b", "Alder paid €6 million.", fields={"tags": ["x"]})
HOSTILE = Document("c", '=SUM(A1) <b>"x",\ny</b> paid an undisclosed sum.', "@home")


def quote(document, words, field="text"):
    start = document.part(field).index(words)
    return Evidence(document.id, field, start, start + len(words), words)


def value(document, words, type, typed=None):
    return Value(words, type, (quote(document, words),), typed)


@pytest.fixture
def answer():
    """One sure sum, two that conflict, and a row of text that tries to be something else."""
    names = (quote(FIRST, "Alder Corp"), quote(FIRST, "Alder", "title"))
    dollars = value(FIRST, "$5 million", "Money", {"amount": 5000000, "currency": "USD"})
    euros = value(SECOND, "€6 million", "Money", {"amount": 6000000, "currency": "EUR"})
    whole = {
        "buyer": (Value("Alder Corp", "Company", names, None, "Alder Mining Corp"),),
        "price": (dollars,),
        "date": (value(FIRST, "Monday", "Date", "2024-03-04"),),
        "stake": (value(FIRST, "40%", "Percent", {"amount": -40.5, "unit": "%"}),),
    }
    hostile = {
        "buyer": (value(HOSTILE, '=SUM(A1) <b>"x",\ny</b>', "Company"),),
        "price": (value(HOSTILE, "an undisclosed sum", "Money"),),
    }
    first, second, third = (quote(d, d.text) for d in (FIRST, SECOND, HOSTILE))
    table = EventTable(
        "buy",
        (
            Column("buyer", "Company"),
            Column("price", "Money", "money"),
            Column("date", "Date", "date"),
            Column("stake", "Percent", "quantity"),
        ),
        (
            Row(whole, "happened", 0.9, (first,), ("buy",)),
            Row({"price": (dollars, euros)}, "planned", 0.6, (first, second), ("buy", "pay")),
            Row(hostile, "cancelled", 0.4, (third,), ("pay",)),
        ),
        (PatternScore("buy(subj: COMPANY)", 1.5, 3, 4),),
        (Paraphrase("pay (verb)", "shares two pairs", {"subj": "buyer"}),),
    )
    documents = {document.id: document for document in (FIRST, SECOND, HOSTILE)}
    return Answer("buy <i>", (table,), documents, ("A <note>.",), {"documents": 3})
