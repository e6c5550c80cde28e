"""Invented shops and staff lists, read with the real page reader."""

import pytest

from gleanery.core.protocols import quiet
from gleanery.formats.page import parse_page
from gleanery.miners.records.miner import mine
from gleanery.sites import Site
from gleanery.sites.units import Choice

HOST = "https://shop.example.org/"
FRAME = """<title>{title} | Alder Goods</title>
<nav><ul><li><a href="/">Home</a><li><a href="/about">About us</a></ul></nav>
<main>{body}</main><footer><p>Alder Goods, 1 Example Way</p><p>555 010 0000</p></footer>"""


class Mined:
    def __init__(self, pages, seeds=(), columns=None, extra=(), number=1):
        pages = {"list": pages} if isinstance(pages, str) else pages
        self.site = Site(_page(name, body) for name, body in pages.items())
        columns = columns or list(dict.fromkeys(column for seed in seeds for column in seed))
        self.result = mine(self.site, columns, seeds, Choice(extra), quiet, number=number)
        self.facts, self.notes = self.result.facts, self.result.notes
        steps = self.result.report.get("steps", ())
        self.rules = [rule for step in steps for rule in step["rules"]]
        self.rows = [
            {column: "; ".join(value.text for value in own) for column, own in fact.fields.items()}
            for fact in self.facts
        ]
        for fact in self.facts:
            values = [value for own in fact.fields.values() for value in own]
            places = [*fact.evidence, *(place for value in values for place in value.evidence)]
            assert all(map(self.site.bears_out, places))


def _page(name, body):
    title = body.partition("<h1>")[2].partition("<")[0] or "Catalogue"
    return parse_page(name, HOST + name, FRAME.format(title=title, body=body))


@pytest.fixture
def mined():
    return Mined
