"""Library titles, and the rules that are induced from known titles."""

from dataclasses import dataclass, field

from gleanery.core.errors import GleaneryError
from gleanery.core.works import Work

TITLES = [
    "Sorting pebbles by their faint evening shadows",
    "Tidal memory and learning from wet sand",
    "How limpets keep time during long winters",
    "Kelp forests under cold northern water",
    "Robust models of singing desert dunes",
]


@dataclass
class Shelf:
    titles: list
    name: str = "shelf"
    asked: list = field(default_factory=list)

    def works(self, author):
        self.asked.append(author)
        if self.titles is None:
            raise GleaneryError("no answer")
        return [Work(title, (author,), 2001, "Estuaries") for title in self.titles]


def listed(item, titles=TITLES):
    return "<h2>Things that I wrote</h2><ul>" + "".join(map(item.format, titles)) + "</ul>"


def rules(mined):
    return [rule for step in mined.steps for rule in step.rules]


def test_a_rule_finds_the_titles_that_the_library_lacks(mine):
    page = (
        listed("<li>see <a href=x>{}</a> for that") + "<h2>Links</h2><ul><li>see <a>Sand Club</a>"
    )
    assert mine(page).titles == []
    mined = mine(page, libraries=[Shelf(TITLES[:3])])
    assert mined.titles == sorted(TITLES)
    assert rules(mined) == ["On https://example.org/, a title is the <a> in body > ul > li"]


def test_a_rule_can_rest_on_the_signs_around_a_title(mine):
    mined = mine(listed("<li>no. x7 | {} | shelf b"), libraries=[Shelf(TITLES[:3])])
    assert mined.titles == sorted(TITLES)
    assert "between '|' and '|'" in rules(mined)[0]


def test_a_wrong_seed_does_not_spoil_the_rule(mine):
    venue = "Collected essays about northern coastal landscapes"
    page = listed("<li>see <a href=x>{}</a>").replace("dunes</a>", f"dunes</a>, <i>{venue}</i>")
    page = page.replace("</ul>", "<li>see <a href=x>Salt in the wind</a>, <i>Other essays</i></ul>")
    mined = mine(page, libraries=[Shelf([*TITLES[:3], venue])])
    assert set(mined.titles) - {venue} == {*TITLES, "Salt in the wind"}


def test_papers_of_one_page_seed_a_coauthors_page_without_a_library(mine):
    cited = "<li>A. van Quill and T. Reed. {}. Journal of Shores, 2001."
    mined = mine({"ada": listed(cited, TITLES[:3]), "tom": listed("<li><b>{}</b>")})
    assert mined.titles == sorted(TITLES)


def test_a_library_confirms_only_whole_titles_that_cannot_match_by_chance(mine):
    page = f"<li>Wet Sand<li>{TITLES[0]} and by smell<li>{TITLES[1]}: a reply<p>{TITLES[2]}"
    shelf = Shelf(["Wet sand", *TITLES])
    assert mine(page, libraries=[shelf]).titles == [TITLES[2]]


def test_a_library_fills_only_what_the_reference_shows(mine):
    page = f"<li>Estuaries | {TITLES[0]}<h2>Older</h2><p>{TITLES[1]}"
    assert mine(page, libraries=[Shelf(TITLES)]).records == [
        {"title": TITLES[0], "venue": "Estuaries"},
        {"title": TITLES[1]},
    ]


def test_a_failing_library_is_reported_and_the_others_go_on(mine):
    broken, working = Shelf(None, "broken"), Shelf(TITLES)
    mined = mine(listed("<li>{}"), ("Ada van Quill", "Tom Reed"), [broken, working])
    assert mined.titles == sorted(TITLES)
    assert broken.asked == working.asked == ["Ada van Quill", "Tom Reed"]
    assert ["broken" in note and "no answer" in note for note in mined.board.notes] == [True]
