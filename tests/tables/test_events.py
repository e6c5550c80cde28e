import random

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
        [row] = mine("buy", *documents)[0].rows
        return row

    alone, copied = only_row(FIRST), only_row(FIRST, FIRST + " Shares rose.")
    assert (copied.confidence, len(copied.sources)) == (alone.confidence, 2)
    assert only_row(FIRST, SECOND).confidence > alone.confidence


def test_doubtful_rows_are_counted_and_can_be_shown(mine):
    texts = FIRST, "Cedar Corp bought Fir Inc.", "Large firms buy rivals."
    shown, every = mine("buy", *texts), mine("buy", *texts, min_confidence=0)
    assert (len(shown[0].rows), len(every[0].rows)) == (2, 3)
    assert any("Doubtful rows left out: 1" in note for note in shown.notes)


def test_every_quote_is_the_text_at_its_offsets(empty, mine, many_deals):
    chance = random.Random(7)
    noise = ["🙂 ", "Café e\u0301. ", "\r\n\r\n", "İß ", "  ", "[12] ", "TARN (Wire) - ", "\t", ""]
    documents = [
        deal | {"text": "".join(chance.choices(noise, k=3)) + deal["text"].replace(" ", gap, 3)}
        for deal in many_deals(40)
        for gap in [chance.choice([" ", "  ", "\n", "\u00a0"])]
    ]
    [table, *_] = mine("buy", *documents)
    quotes = [e for row in table.rows for c in row.cells.values() for v in c for e in v.evidence]
    assert len(quotes) > 80
    for quote in quotes:
        assert empty.document(quote.doc).text[quote.start : quote.end] == quote.quote
