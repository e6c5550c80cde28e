"""DBLP's publication search, for a mirror that still offers it to programs.

Another address for DBLP is taken for such a mirror, unless it ends in `/sparql`. DBLP's own search
has been reported to check for bots, and no attempt is made to pass that.
"""

from dataclasses import replace
from typing import Any

from gleanery.core.folding import fold_word
from gleanery.core.works import Work
from gleanery.web.libraries.service import ResultPage, Service, Terms
from gleanery.web.libraries.works import make_work


class Dblp(Service):
    name = "dblp"
    home = "https://dblp.org"
    path = "/search/publ/api"
    page_size = 1000
    pause = 1.5
    first_cursor = "0"
    advice = " DBLP has closed its search to programs. Unset GLEANERY_DBLP_URL to use SPARQL."

    def query(self, terms: Terms, cursor: str) -> dict[str, str | int]:
        words = [_either(word, "") for word in terms.given]
        words += [_either(word, "$") for word in terms.surname]
        return {"q": " ".join(words), "format": "json", "h": self.page_size, "f": cursor, "c": 0}

    def page(self, reply: Any) -> ResultPage:
        hits = reply["result"]["hits"]
        works = [_work(hit["info"]) for hit in _listed(hits.get("hit"))]
        return ResultPage(works, int(hits["@total"]), str(int(hits["@first"]) + len(works)))


def _either(word: str, ending: str) -> str:
    """A query for a word with or without accents. It is a prefix unless it ends in `$`."""
    spellings = dict.fromkeys([word, fold_word(word)])
    return "|".join(each + ending for each in spellings if each.isalnum()) or word


def _work(info: Any) -> Work:
    # The "authors" of a volume are its editors.
    named = [] if info.get("type") == "Editorship" else info.get("authors", {}).get("author")
    authors = [each if isinstance(each, str) else each["text"] for each in _listed(named)]
    work = make_work(
        info.get("title"), authors, info.get("year"), info.get("venue"), info.get("doi")
    )
    return without_stop(work)


def without_stop(work: Work) -> Work:
    """DBLP ends each title with a full stop."""
    return work if work.title.endswith("...") else replace(work, title=work.title.removesuffix("."))


def _listed(value: Any) -> list[Any]:
    """The value as a list. DBLP gives a lone item without one."""
    return value if isinstance(value, list) else [value] if value else []
