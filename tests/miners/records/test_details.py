"""One record a page. The films are invented."""

import pytest

from gleanery.sites import Oracle, Proposal, Strategy, Verdict

FILMS = [
    {"title": "The Salt Road", "by": "Ada Quill", "genre": "Drama; War", "price": "$9.50"},
    {"title": "Moth Light", "by": "Ben Okoro", "genre": "Comedy", "price": "$1,200.00"},
    {"title": "Nine Wells", "by": "Dev Rao", "genre": "War; Comedy; Drama", "price": "$7.25"},
    {"title": "Low Tide", "genre": "Drama", "price": "$3.00"},
    {"title": "Paper Crowns", "by": "Eve Marsh", "genre": "Comedy; Drama"},
    {"title": "A Far Bell", "by": "Ada Quill", "price": "$12.99"},
]
OTHERS = {
    "about": "<h1>About us</h1><p>We sell films.</p><p>Ada Quill opened our shop.</p>",
    "search": "<h1>Search</h1><p>Nothing was found.</p>",
}


def cards(numbers):
    return "".join(
        f"<div class=card><a href=/film{n}>{FILMS[n]['title']}</a>"
        f"<span class=price>{FILMS[n].get('price', '')}</span></div>"
        for n in numbers
    )


def detail(number, style="marked"):
    film = FILMS[number]
    genres = film.get("genre", "").split("; ")
    shown = film | {
        "links": " | ".join(f"<a href=/genre/{name}>{name}</a>" for name in genres),
        "commas": ", ".join(genres),
    }
    parts = {
        "marked": (
            "<p class=by>{by}</p>",
            "<p class=tags>{links}</p>",
            "<p><span class=price>{price}</span></p>",
        ),
        "definitions": ("<dt>Director<dd>{by}", "<dt>Genres<dd>{links}", "<dt>Price<dd>{price}"),
        "table": (
            "<tr><td>Director<td>{by}",
            "<tr><td>Genre<td>{commas}",
            "<tr><td>Price<td>{price}",
        ),
        "inline": ("<p>Directed by {by}</p>", "<p>Genre: {commas}</p>", "<p>Price: {price}</p>"),
    }[style]
    own = "".join(
        part.format(**shown)
        for column, part in zip(("by", "genre", "price"), parts, strict=True)
        if column in film
    )
    tag = {"definitions": "dl", "table": "table"}.get(style, "div")
    related = cards([(number + 1) % 6, (number + 3) % 6])
    return (
        f"<h1>{film['title']}</h1><{tag} class=facts>{own}</{tag}><button>Buy</button>"
        f"<div class=related><h2>See also</h2>{related}</div>"
    )


def shop(style="marked"):
    return {f"film{n}": detail(n, style) for n in range(6)} | OTHERS


@pytest.mark.parametrize("seeds", [(0,), (3, 4, 5)])
@pytest.mark.parametrize("style", ["marked", "definitions", "table", "inline"])
def test_each_page_gives_its_own_record_and_other_pages_none(mined, style, seeds):
    result = mined(shop(style), [FILMS[n] for n in seeds], list(FILMS[0]))
    assert result.rows == FILMS
    assert not result.notes


@pytest.mark.parametrize("seeds", [(0,), (0, 1, 2)])
def test_a_list_and_detail_pages_give_one_record_on_the_detail_page(mined, seeds):
    pages = shop() | {
        "all": f"<h1>Films</h1>{cards(range(6))}",
        "drama": f"<h1>Drama</h1>{cards([0, 2, 3])}",
    }
    result = mined(pages, [FILMS[n] for n in seeds])
    assert result.rows == FILMS
    assert [fact.evidence[0].doc for fact in result.facts] == [f"film{n}" for n in range(6)]


def test_a_listed_record_whose_page_was_not_read_is_kept(mined):
    pages = shop() | {"index": f"<h1>Films</h1>{cards(range(6))}"}
    del pages["film5"]
    assert mined(pages, FILMS[:1]).rows == [*FILMS[:5], {"title": "A Far Bell", "price": "$12.99"}]


def test_accepted_records_teach_a_template_that_no_seed_shows(mined):
    pages = shop() | {"index": f"<h1>Films</h1>{cards(range(6))}"}
    pages["film5"] = "<section><h2>A Far Bell</h2><b>Now $12.99</b></section>".replace("h2", "h1")
    pages["new"] = "<section><h1>Cold Iron</h1><b>Now $4.10</b></section>"
    result = mined(pages, FILMS[:1])
    assert {"title": "Cold Iron", "price": "$4.10"} in result.rows
    assert len(result.rows) == 7


@pytest.mark.parametrize(
    ("style", "names"),
    [
        ("marked", ["title", "facts", "tags", "price"]),
        ("definitions", ["title", "Director", "Genres", "Price"]),
    ],
)
def test_pages_of_one_template_need_no_seeds(mined, style, names):
    renamed = dict(zip(FILMS[0], names, strict=True))
    rows = [{name: row[name] for name in names if name in row} for row in mined(shop(style)).rows]
    assert rows == [{renamed[column]: text for column, text in film.items()} for film in FILMS]


def test_a_single_column_is_enough(mined):
    assert mined(shop(), [{"title": "Moth Light"}]).rows == [{"title": f["title"]} for f in FILMS]


def test_seeds_may_be_spelled_otherwise(mined):
    seed = {"title": "MOTH-LIGHT", "by": "ben okoro", "genre": "comedy", "price": "1200"}
    assert mined(shop(), [seed]).rows == FILMS


def test_values_across_inline_tags_and_inside_a_text(mined):
    page = "<h1>{} <i>{}</i></h1><p class=m>{} ({})</p><p>Out on {}.</p><p>$<b>{}</b>.50</p>"
    pages = {
        "a": page.format("Salt", "Road", "Ada Quill", 1999, "June 3, 2001", 9),
        "b": page.format("Nine", "Old Wells", "Cleo van Dam", 2004, "May 21, 2005", 14),
    }
    seed = {"t": "Salt Road", "by": "Ada Quill", "y": "1999", "out": "2001-06-03", "p": "$9.50"}
    assert mined(pages, [seed]).rows[1] == {
        "t": "Nine Old Wells",
        "by": "Cleo van Dam",
        "y": "2004",
        "out": "May 21, 2005",
        "p": "$14.50",
    }


def test_a_page_s_own_address_is_a_column(mined):
    rows = mined(shop(), [{"title": "Low Tide", "url": "http://shop.example.org/film3"}]).rows
    assert [row["url"] for row in rows] == [f"https://shop.example.org/film{n}" for n in range(6)]


def test_rules_are_readable(mined):
    (rule,) = mined(shop("definitions"), FILMS[:3]).rules
    assert 'after "director"' in rule and "h1" in rule


def test_what_was_not_found_is_reported(mined):
    seeds = [
        FILMS[0] | {"price": "$7.25", "rated": "PG"},
        FILMS[1],
        {"title": "Unmade", "by": "Dev Rao Jr"},
    ]
    result = mined(shop(), seeds, [*FILMS[0], "rated", "empty"])
    assert result.rows == FILMS
    rated, empty, price, unmade = result.notes
    assert "'rated'" in rated and "'empty'" in empty
    assert "'$7.25' was not found" in price and "'$9.50'" in price
    assert unmade.startswith("Seed 3 ('Unmade'")


@pytest.mark.parametrize(
    ("pages", "seeds", "cause"),
    [
        (OTHERS, [{"title": "Unmade"}], "no seed value is on"),
        (OTHERS, [{"title": " "}], "the seeds have no values"),
        ({}, [{"title": "Unmade"}], "no page has any text"),
        (OTHERS, [], "no list but menus"),
    ],
)
def test_an_empty_result_says_why(mined, pages, seeds, cause):
    result = mined(pages, seeds)
    assert not result.facts
    assert cause in result.notes[0]


def test_a_seed_that_is_only_mentioned_is_in_the_result(mined):
    pages = shop() | {
        "news": "<h1>News</h1><p>Next year Gus Lind brings us Cold Iron, at last.</p>"
    }
    seed = {"title": "Cold Iron", "by": "Gus Lind"}
    assert mined(pages, [*FILMS[:2], seed]).rows == [*FILMS, seed]


def test_the_user_s_units_run_in_the_same_loop(mined):
    class Founder(Strategy):
        name, outputs = "founder", ("record",)

        def propose(self, board):
            yield Proposal("record", "our shop", next(board.site.find("our shop")))

    class NoTides(Oracle):
        name, inputs = "no tides", ("record",)

        def judge(self, candidate, board):
            return Verdict(-5, "withdrawn") if "Tide" in candidate.text else None

    result = mined(shop(), FILMS[:1], extra=[Founder(), NoTides()])
    assert result.rows == [{"title": "our shop"}, *FILMS[:3], *FILMS[4:]]
    assert [fact.found_by for fact in result.facts[:2]] == [("founder",), ("templates", "seeds")]
    assert all(0 < fact.confidence <= 1 for fact in result.facts)


def test_another_folder_with_the_same_theme_is_another_kind_unless_it_has_the_same_parts(mined):
    news = "<h1>Sale {}</h1><div class=facts><p class=by>Gus Lind</p><p><span class=price>$1</span>"
    pages = {f"films/{n}": detail(n) for n in range(5)} | {"shorts/5": detail(5)}
    pages |= {f"news/{n}": news.format(n) + "</div><time>Today</time><q>Hurry</q>" for n in (1, 2)}
    assert mined(pages, FILMS[:2]).rows == FILMS


def test_pages_in_other_markup_are_read_by_their_labels(mined):
    pages = shop("definitions")
    pages["film5"] = """<header><h1><b>A Far Bell</b></h1></header>
    <table><tr><th>Director<td>Ada Quill<tr><th>Price<td>$12.99</table>"""
    assert mined(pages, FILMS[:3]).rows == FILMS
