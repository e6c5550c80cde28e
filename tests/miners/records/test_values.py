"""Values outside a row's plain text, with seeds and without. All goods and people are invented."""

import json

import pytest

from gleanery.core.errors import UsageError

HOST = "https://shop.example.org"
GOODS = ["Oak Stool", "Tall Lamp with a Linen Shade", "Reed Mat", "Clay Jug", "Ash Peg", "Tin Cup"]


def card(at, name):
    shown = name if len(name) < 12 else f"{name[:9]}…"
    price = f"<b class=sum>€{at + 3}</b>" + (" – <b class=sum>€40</b>" if at == 4 else "")
    return (
        f"<div class=good><img src=/p/{at}.png><h3><a title='{name}' href=/g/{at}>{shown}</a></h3>"
        f"<i class='score score-{at % 5 + 1}'></i><p>{price}</p>"
        f"<time datetime=2031-03-1{at}></time></div>"
    )


@pytest.mark.parametrize("seeds", [(), (0, 2)])
def test_attributes_a_shortened_name_and_a_range(mined, seeds):
    rows = [
        {
            "title": name,
            "sum": "€7 – €40" if at == 4 else f"€{at + 3}",
            "link": f"{HOST}/g/{at}",
            "image": f"{HOST}/p/{at}.png",
            "score": str(at % 5 + 1),
            "date": f"2031-03-1{at}",
        }
        for at, name in enumerate(GOODS)
    ]
    page = "".join(card(*each) for each in enumerate(GOODS))
    assert mined(page, [rows[at] for at in seeds]).rows == rows


@pytest.mark.parametrize("seeds", [(), (0, 3)])
def test_one_block_of_json_ld_serves_each_row(mined, seeds):
    rows = [{"title": name, "town": f"Åby {at}", "sku": f"X{at}7"} for at, name in enumerate(GOODS)]
    data = [
        {"@type": "Product", "name": r["title"], "offer": {"sku": r["sku"], "town": r["town"]}}
        for r in rows
    ]
    page = "".join(f"<li><b>{name}</b>" for name in GOODS)
    page = f"<ul>{page}</ul><script type=application/ld+json>{json.dumps(data[::-1])}</script>"
    assert mined(page, [rows[at] for at in seeds]).rows == rows


@pytest.mark.parametrize("seeds", [(), (0, 3)])
def test_a_timetable_s_headers_are_fields(mined, seeds):
    places = [
        ("9:00", "Barn"),
        ("9:00", "Mill"),
        ("10:00", "Mill"),
        ("11:00", "Barn"),
        ("11:00", "Mill"),
    ]
    guides = ["Ada Quill", "Tom Reed", "@io", "Eva Roth", "R2 & friends"]
    rows = [
        {"topic": topic, "guide": guide, "row": time, "column": room}
        for topic, guide, (time, room) in zip(GOODS, guides, places, strict=False)
    ]
    cells = [
        f"<td class=class rowspan={2 if row is rows[0] else 1}>"
        f"<p class=topic>{row['topic']}<p class=guide>{row['guide']}"
        for row in rows
    ]
    page = "<table><tr><th><th>Barn<th>Mill<tr><th>9:00{}{}<tr><th>10:00{}<tr><th>11:00{}{}</table>"
    assert mined(page.format(*cells), [rows[at] for at in seeds]).rows == rows


@pytest.mark.parametrize("seeds", [(), (1,)])
def test_a_cell_that_spans_rows_belongs_to_each(mined, seeds):
    rows = [{"Aisle": f"Aisle {at // 3}", "Good": name} for at, name in enumerate(GOODS)]
    page = "<table><tr><th>Aisle<th>Good" + "".join(
        f"<tr>{'' if at % 3 else '<td rowspan=3>' + row['Aisle']}<td>{row['Good']}"
        for at, row in enumerate(rows)
    )
    assert mined(f"{page}</table>", [rows[at] for at in seeds]).rows == rows


@pytest.mark.parametrize("seeds", [(), (0, 1)])
def test_a_label_outranks_a_position(mined, seeds):
    labels = [
        ("Fixe", "Fax"),
        ("Portable", "Fax"),
        ("Fixe",),
        ("Fax",),
        ("Portable", "Fixe"),
        ("Fixe",),
    ]
    rows = [
        {"title": name, **{label: f"555 01{at} 00{len(label)}" for label in own}}
        for at, (name, own) in enumerate(zip(GOODS, labels, strict=True))
    ]
    page = "".join(
        f"<article><h3>{row['title']}</h3>"
        + "".join(f"<p><span>{label}</span> <a href=#>{row[label]}</a></p>" for label in own)
        + "</article>"
        for row, own in zip(rows, labels, strict=True)
    )
    assert mined(page, [rows[at] for at in seeds]).rows == rows


def test_a_column_that_only_prose_mentions_costs_only_itself(mined):
    said = [
        "We came with 5 guests.",
        "Fine.",
        "It stood for 4 years, then fell.",
        "Good.",
        "Poor.",
        "So so.",
    ]
    page = "".join(
        f"<div class=r><h3>{g}</h3><p>{s}</p></div>" for g, s in zip(GOODS, said, strict=True)
    )
    seeds = [{"good": GOODS[at], "stars": stars} for at, stars in ((0, "5"), (1, "3"), (2, "4"))]
    result = mined(page, seeds)
    assert result.rows == [{"good": name} for name in GOODS]
    assert [note.code for note in result.notes] == ["column-not-found"]


def test_it_says_so_when_only_the_seeds_come_back(mined):
    result = mined("<p>The Oak Stool is made by Ada Quill.", [{"a": "Oak Stool", "b": "Ada Quill"}])
    assert [note.code for note in result.notes] == ["warning-only-seeds"]


def test_the_main_list_comes_first_and_menus_are_none(mined):
    menu = "".join(f"<li><a href=/m{at}>Department {at}</a>" for at in range(30))
    hours = "<table><tr><th>Day<th>Opens"
    hours += "<tr><td>Monday<td>9:00<tr><td>Friday<td>8:30<tr><td>Sunday<td>11:00</table>"
    cards = [card(*each) for each in enumerate(GOODS)]
    frame = f"<ul id=top-menu>{menu}</ul><div>{{}}</div>"
    pages = {"1": frame.format("".join(cards[:3])) + hours, "2": frame.format("".join(cards[3:]))}
    result = mined(pages)
    assert [row["title"] for row in result.rows] == GOODS
    assert result.notes == ("`list=2` gives another list, of about 3 rows: Monday, 9:00…",)
    assert mined(pages, number=2).rows[1] == {"Day": "Friday", "Opens": "8:30"}
    with pytest.raises(UsageError, match="no list 3: the site has 2"):
        mined(pages, number=3)
