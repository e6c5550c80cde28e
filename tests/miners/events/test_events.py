import random

import pytest

FIRST = "Alder Mining Corp bought Birch Foods Inc from Elm Corp for $5 million."
SECOND = "Birch Foods was bought by Alder Mining for $5.2 million."


def test_reports_of_one_event_are_one_row_with_both_figures(mine):
    [row] = mine("buy", FIRST, SECOND)[0].rows
    assert row.sources == ("d0", "d1")
    assert [value.text for value in row.cells["bought"]] == ["Birch Foods Inc"]
    assert {value.value["amount"] for value in row.cells["price"]} == {5_000_000, 5_200_000}


def test_merging_can_be_undone(mine):
    assert len(mine("buy", FIRST, SECOND, merge=False)[0].rows) == 2


def test_rival_buyers_are_two_events(rows):
    found = rows(
        "buy", "Alder Corp offered to buy Birch Inc.", "Elm Corp offered to buy Birch Inc."
    )
    assert [row["buyer"] for row in found] == ["Alder Corp", "Elm Corp"]


def test_the_same_parties_years_apart_are_two_events(rows):
    fine = "The court fined Alder Corp $5 million."
    assert len(rows("fine", fine, {"text": fine, "date": "2020-01-01"})) == 2


def test_two_smiths_stay_two(rows):
    found = rows("resign", "John Smith resigned.", "Peter Smith resigned.", "Mr Smith resigned.")
    assert [row["resigned"] for row in found] == ["John Smith", "Peter Smith", "Smith"]


def test_a_copy_is_a_source_but_no_support(mine):
    def only_row(*documents):
        [row] = mine("buy", *documents, fast=True)[0].rows
        return row

    alone, copied = only_row(FIRST), only_row(FIRST, FIRST + " Shares rose.")
    assert (copied.confidence, len(copied.sources)) == (alone.confidence, 2)
    assert only_row(FIRST, SECOND).confidence > alone.confidence


def test_doubtful_rows_are_counted_and_can_be_shown(mine):
    texts = FIRST, "Cedar Corp bought Fir Inc.", "Large firms buy rivals."
    shown, every = (mine("buy", *texts, min_confidence=least, fast=True) for least in (0.6, 0))
    assert (len(shown[0].rows), len(every[0].rows)) == (2, 3)
    assert any("Doubtful rows left out: 1" in note for note in shown.notes)


def test_every_quote_is_the_text_at_its_offsets(empty, mine, many_deals):
    chance = random.Random(7)
    noise = ["🙂 ", "Café e\u0301. ", "\r\n\r\n", "İß ", "  ", "[12] ", "TARN (Wire) - ", "\t", ""]
    documents = [
        deal | {"text": "".join(chance.choices(noise, k=3)) + deal["text"].replace(" ", gap, 3)}
        for deal in many_deals(8)
        for gap in [chance.choice([" ", "  ", "\n", "\u00a0"])]
    ]
    [table, *_] = mine("buy", *documents)
    quotes = [e for row in table.rows for c in row.cells.values() for v in c for e in v.evidence]
    assert len(quotes) > 16
    for quote in quotes:
        assert empty.document(quote.doc).text[quote.start : quote.end] == quote.quote


@pytest.mark.parametrize(
    "later",
    [
        "The board also fined Alder Corp $2 million.",
        "The board fined Alder Corp $2 million for taking bribes.",
        "In 2021 the board fined Alder Corp $2 million.",
    ],
)
def test_a_second_event_between_the_same_parties_is_a_second_row(rows, later):
    found = rows("fine", f"The board fined Alder Corp $10,000 for late filings. {later}")
    assert [row["amount"] for row in found] == ["$10,000", "$2 million"]


def test_one_document_may_round_a_figure(rows):
    text = "The board fined Alder Corp $7 million. The board fined Alder $7.2 million."
    assert [row["amount"] for row in rows("fine", text)] == ["$7.2 million; $7 million"]


@pytest.mark.parametrize("apart", [True, False])
def test_close_sums_do_not_chain(rows, apart):
    fines = [f"The Harbour Board fined Orlin Foods ${1000 + 10 * n:,}." for n in range(60)]
    found = rows("fine", *(fines if apart else [" ".join(fines)]), fast=True)
    assert len({row["amount"] for row in found}) == len(found) == 60


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Leeds police arrested Tom Hale.", "Bradford police arrested Tom Hale."),
        ("Leeds police arrested Tom Hale.", "Police arrested Tom Hale in Houston."),
        ("Police arrested Tom Hale for burglary.", "Police arrested Tom Hale for fraud."),
        ("Police arrested Tom Hale for bank fraud.", "Police arrested Tom Hale for tax fraud."),
        ("Police arrested Tom Hale after a riot.", "Police arrested Tom Hale after he fled."),
        ("Police arrested Tom Hale. Hale, 19, ran.", "Police arrested Tom Hale. Hale, 64, ran."),
        ("Police arrested Tom Hale in Leeds.", "Police arrested Tom Hale in Houston."),
        ("Police arrested Tom Hale, 34, in Leeds.", "Police arrested Tom Hale, 52, in Leeds."),
        (
            "Police arrested Tom Hale for a raid on Holm.",
            "Police arrested Tom Hale for a raid on Wend.",
        ),
        ("Police arrested Tom Hale.", {"text": "Police arrested Tom Hale.", "date": "2024-09-01"}),
    ],
)
def test_a_conflict_or_a_bare_name_keeps_reports_apart(mine, first, second, fast):
    assert [row.sources for row in mine("arrest", first, second, fast=fast)[0].rows] in (
        [("d0",), ("d1",)],
        [("d1",), ("d0",)],
    )


@pytest.mark.parametrize(
    ("sums", "count"),
    [
        (("$1.2 billion", "$1.23 billion"), 1),
        (("$1 billion", "$1.03 billion"), 2),
        (("£2 million for leaks", "£2 million for overcharging"), 2),
        (("£2 million", "€900 million"), 2),
    ],
)
def test_undated_sums_are_one_only_if_rounded(rows, sums, count):
    texts = ({"text": f"The court fined Alder Corp {each}.", "date": None} for each in sums)
    assert len(rows("fine", *texts, fast=True)) == count


def test_a_conflict_counts_without_its_column(mine):
    texts = (f"The court fined Alder Corp for {reason}." for reason in ("fraud", "pollution"))
    assert len(mine("fine", *texts, columns=["company"], fast=True)[0].rows) == 2


def test_reports_that_add_to_each_other_are_one_row(mine):
    later = {"text": "Tom Hale was arrested in Leeds for burglary.", "date": "2024-08-01"}
    [row] = mine("arrest", "Police arrested Tom Hale, 34, in Leeds.", later, fast=True)[0].rows
    assert row.sources == ("d0", "d1")


def test_people_of_one_name_are_one_entity_only_with_more_in_common(mine):
    texts = [
        "Police arrested Tom Hale in Leeds. He works for Alder Mining.",
        "Police arrested Tom Hale in Houston.",
        "Police arrested Tom Hale in Paris. He works for Alder Mining.",
    ]
    found = sorted(mine("arrest", *texts, fast=True)[0].rows, key=lambda row: row.sources)
    entities = [row.cells["arrested"][0].entity for row in found]
    assert entities == ["Tom Hale", "Tom Hale (d1)", "Tom Hale"]


def test_a_bare_dollar_sign_follows_its_document(mine):
    fine = "The court fined {} Corp $5 million."
    texts = fine.format("Alder"), fine.format("Birch") + " All sums are in Australian dollars."
    found = sorted(mine("fine", *texts, fast=True)[0].rows, key=lambda row: row.sources)
    assert [row.cells["amount"][0].value["currency"] for row in found] == ["USD", "AUD"]


@pytest.mark.parametrize(
    ("words", "date"), [("$900,000", "2024-08-20"), ("$45,000 for overloading a ferry", None)]
)
def test_far_sums_or_other_reasons_keep_documents_apart(rows, words, date):
    first = "The Harbor Commission fined Tarn Shipping Ltd $40,000 for dumping oil."
    later = {"text": f"The Harbor Commission fined Tarn Shipping Ltd {words}.", "date": date}
    assert len(rows("fine", first, later)) == 2


def test_the_same_words_years_later_are_no_copy(rows):
    text = "Gorse Mining Ltd was fined $5,000 for breaching its noise permit, the council said."
    assert len(rows("fine", text, {"text": text, "date": "2020-01-01"})) == 2


def test_a_rare_other_sense_is_counted_and_can_be_shown(mine, many_deals):
    texts = *many_deals(8), "Ada Quill bought a tractor for $900."
    shown, every = mine("buy", *texts), mine("buy", *texts, min_confidence=0)
    assert [len(table.rows) for table in shown] == [8]
    assert any("Doubtful rows left out: 1" in note for note in shown.notes)
    assert [row.cells["bought"][0].text for row in every[1].rows] == ["tractor"]


def test_a_later_indefinite_party_is_another_event(rows):
    text = "Alder Corp has sued Birch Inc. In 2021, Alder sued a software contractor."
    assert rows("sue", text, min_confidence=0)[0] == {"sued by": "Alder Corp", "sued": "Birch Inc"}


def test_a_term_in_two_units_is_one_value(rows):
    [row] = rows("sentence", "Omar Tarbet was sentenced to a year and one day in jail.")
    assert row["period"] == "a year and one day"
