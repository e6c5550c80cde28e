"""The report, Markdown and bibliographies."""

import json
from dataclasses import replace

import lxml.html
import pybtex.database
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gleanery.core.documents import Document, Evidence
from gleanery.core.facts import Fact, Value
from gleanery.core.latex import plain_text
from gleanery.core.sheets import Sheet
from gleanery.export.passages import passages
from gleanery.miners.events.declaration import EVENT

SEEDED = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def test_the_report_shows_evidence_as_text_and_loads_nothing(results):
    link = {"fields": {"url": "javascript:alert(1)"}}
    page = lxml.html.fromstring(results.tables('"><script>x</script>', a=link).render("html"))
    assert page.xpath("//script | //i | //note | //b | //link | //*[@src or @title]") == []
    first = page.xpath("//tbody[1]//q")[0]
    assert first.text_content() == "Alder Corp bought 40% for $5 million on Monday."
    assert first.xpath("mark/text()") == ["Alder Corp", "40%", "$5 million", "Monday"]
    assert {href[1:] for href in page.xpath("//@href")} <= set(page.xpath("//@id"))


def test_the_report_links_to_a_page_and_marks_after_an_emoji(results):
    page = lxml.html.fromstring(results.site().render("html"))
    assert page.xpath("//li/a/@href") == ["https://lab.example.edu/~quill/a%20b"]
    assert page.xpath("//mark/text()")[:2] == ["Ada van Quill", "+12025550142"]


@SEEDED
@given(st.text("ab \n🌊", min_size=1, max_size=300), st.data())
def test_passages_are_stretches_of_the_document_and_mark_every_quote(text, data):
    offsets = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = data.draw(st.lists(offsets, min_size=1, max_size=5))
    quotes = tuple(Evidence("d", "text", start, end, text[start:end]) for start, end in spans)
    fact = Fact("x", {"a": (Value("a", "Text", quotes[1:]),)}, 1.0, quotes[:1], ())
    marked = set()
    for each in passages(Sheet("x", EVENT, (), (fact,)), fact, {"d": Document("d", text)}):
        assert text[each.place.start : each.place.end] == each.place.quote
        marked |= {each.place.start + at for start, end in each.marks for at in range(start, end)}
    assert marked == {at for start, end in spans[1:] for at in range(start, end)}


@SEEDED
@given(st.lists(st.sampled_from([*"\\`*_[]()<>|&~#!-+=:. a1", "<b>", "&amp;", "1. "])).map("".join))
def test_markdown_shows_any_text_as_it_is(results, text):
    text = " ".join(text.split()) or "a"
    markdown = replace(results.tables(text), notes=(text,)).render("markdown")
    parser = MarkdownIt().enable(["table", "strikethrough"])
    page = lxml.html.fromstring(f"<div>{parser.render(markdown)}</div>")
    for element in page.xpath("//blockquote/*") + page.xpath("//tbody/tr[4]/td[2]"):
        assert (element.text, len(element)) == (text, 0)


def test_bibtex(results):
    [entry] = pybtex.database.parse_string(
        results.site().render("bibtex"), "bibtex"
    ).entries.values()
    assert (entry.key, entry.type) == ("vanquill2021dna", "article")
    assert entry.fields["title"] == r"{DNA} \& 50\% of \textbraceleft{}tides"
    assert (entry.fields["journal"], entry.fields["year"]) == ("Journal of Shores", "2021")
    person, group = entry.persons["author"]
    assert (person.first_names, person.prelast_names) == (["A."], ["van"])
    assert group.last_names == ["{the Tide Consortium}"]


@pytest.mark.parametrize(
    ("venue", "kind", "field"),
    [("Proc. of Tides_3", "inproceedings", "booktitle"), ("TIDES", "misc", "howpublished")],
)
def test_each_entry_has_its_own_key_and_the_type_that_its_venue_tells(results, venue, kind, field):
    [paper] = results.site().papers.sheets[0].facts
    paper = replace(paper, fields={**paper.fields, "venue": (Value(venue, "Text", ()),)})
    text = results.of_site("site", [paper, paper]).render("bibtex")
    first, second = pybtex.database.parse_string(text, "bibtex").entries.values()
    assert (second.key, first.type) == (f"{first.key}-2", kind)
    assert plain_text(first.fields[field]) == venue


@pytest.mark.parametrize(
    ("venue", "volume", "bibtex", "csl"),
    [
        ("Estuaries", "12", "article", "article-journal"),
        ("Proceedings of the Royal Society", "12", "article", "article-journal"),
        ("Proceedings of TIDES", "12", "inproceedings", "paper-conference"),
        ("arXiv preprint", "", "misc", "article"),
        ("TIDES", "", "misc", "document"),
    ],
)
def test_a_volume_shows_a_journal_and_is_kept_with_the_pages(results, venue, volume, bibtex, csl):
    [paper] = results.site().papers.sheets[0].facts
    given = {"venue": venue, "volume": volume, "issue": volume and "3", "pages": "45–67"}
    fields = {name: (Value(text, "Text", ()),) for name, text in given.items() if text}
    answer = results.of_site("site", [replace(paper, fields={**paper.fields, **fields})])
    [entry] = pybtex.database.parse_string(answer.render("bibtex"), "bibtex").entries.values()
    [item] = json.loads(answer.render("csl-json"))
    assert (entry.type, entry.fields["pages"]) == (bibtex, "45--67")
    assert (item["type"], item["page"]) == (csl, "45-67")
    assert entry.fields.get("volume", "") == item.get("volume", "") == volume
    assert entry.fields.get("number", "") == item.get("issue", "") == given["issue"]


def test_csl_json(results, here):
    results.site().write("papers.csl.json")
    [item] = json.loads((here / "papers.csl.json").read_bytes())
    assert (item["type"], item["title"]) == ("article-journal", "DNA & 50% of {tides")
    assert item["author"] == [
        {"family": "van Quill", "given": "A."},
        {"literal": "the Tide Consortium"},
    ]
    assert item["issued"] == {"date-parts": [[2021]]}
