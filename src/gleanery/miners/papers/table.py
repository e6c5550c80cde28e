"""The table of papers."""

from gleanery.core.shapes import Role, Shape
from gleanery.core.sheets import Sheet

PAPER = Shape(
    "paper",
    ("paper", "papers"),
    {
        "title": Role("Title", key=True, term="schema:name"),
        "authors": Role(
            "Person", several=True, findable=True, term="schema:author", range="entity"
        ),
        "year": Role("Date", untyped=True, term="schema:datePublished", range="date"),
        "venue": Role("Venue", term="schema:isPartOf", range="schema:CreativeWork"),
        "doi": Role("DOI", label="DOI", term="schema:sameAs", range="https://doi.org/"),
        "members": Role("Person", several=True, names="always", unwritten=True, aside=True),
        "author_order": Role(label="Order of authors", unwritten=True),
        "volume": Role(aside=True, term="schema:volumeNumber"),
        "issue": Role(aside=True, term="schema:issueNumber"),
        "pages": Role(aside=True, term="schema:pagination"),
    },
    predicate="paper",
    node="Paper",
    term="schema:ScholarlyArticle",
)
PAPERS = Sheet.of("papers", PAPER)
