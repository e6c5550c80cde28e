"""What a site's miners learn from corrections. Every site and person here is invented."""

import csv
from pathlib import Path

import pytest

STAFF = ["Ada Quill", "Tom Fenwick", "Clara Penrose", "Henry Alderton", "Martha Birchwick"]
OTHERS = ["Simon Tarnleigh", "Helen Rowstead", "Peter Elmbury", "Alice Wickshaw", "Edith Marholm"]
RARE = [f"{a} {b}" for a in ("Oruvan", "Telmira", "Quovek") for b in ("Zhandu", "Ibrekt", "Ulmaz")]
TITLES = [
    "Sediment budgets of tidal creeks",
    "Counting crabs from the air",
    "Salt marsh retreat under storm surges",
    "A cheap logger for estuary salinity",
    "Eelgrass recovery after dredging",
    "Mapping mudflats with kites",
]


def listed(heading, entries):
    return f"<h2>{heading}</h2><ul>{''.join(f'<li>{each}</li>' for each in entries)}</ul>"


def mailed(names, host="lab.example.edu"):
    return [f"<b>{name}</b>, Researcher, {name.split()[1].lower()}@{host}" for name in names]


TEAM = listed("Staff", mailed(STAFF))


class Lab:
    def __init__(self, kb, folder, pages, seeds=None):
        (home := folder / "site" / "lab.example.edu").mkdir(parents=True)
        for name, body in {"index": "<p>Welcome</p>", **pages}.items():
            (home / f"{name}.html").write_text(f"<title>{name}</title>{body}", encoding="utf-8")
        self.kb, self.fix = kb, kb.corrections
        if seeds:
            self.found = kb.records(folder / "site", seeds=seeds)
        else:
            self.found = kb.site(folder / "site", without=["entity tagger"])

    def rerun(self, **options):
        self.found = self.kb.rerun(self.found.id, **options)
        facts = (fact for sheet in self.found.sheets for fact in sheet.facts)
        for place in (
            e for f in facts for cell in f.fields.values() for v in cell for e in v.evidence
        ):
            assert self.kb.document(place.doc).page[place.start : place.end] == place.quote
        return self

    @property
    def people(self):
        return {person.name: person for person in self.found.people}

    @property
    def papers(self):
        return {paper.title: paper for paper in self.found.papers}

    @property
    def records(self):
        return {record.fields["name"][0]: record for record in self.found}

    def each(self, action, items, names):
        for name in names:
            getattr(self.fix, action)(items[name].id)
        return self.rerun()

    def add(self, table, column, texts):
        for text in texts:
            self.fix.add(table, {column: text})
        return self.rerun()


@pytest.fixture
def lab(empty, here):
    return lambda seeds=None, **pages: Lab(empty, here, pages, seeds)


def test_two_people_of_a_missed_list_bring_the_rest_with_their_details(lab):
    speakers = listed("Speakers", [*OTHERS[:2], "George Hazelcombe", "Arthur Penworth"])
    site = lab(people=TEAM + listed("Friends", mailed(OTHERS)), seminar=speakers)
    assert set(site.people) == set(STAFF)
    assert set(site.add("people", "name", OTHERS[:1]).people) == {*STAFF, OTHERS[0]}
    assert set(site.add("people", "name", OTHERS[1:2]).people) == {*STAFF, *OTHERS}
    assert site.people["Edith Marholm"].email == "marholm@lab.example.edu"
    assert [site.people[name].corrected for name in OTHERS[1:3]] == ["added", ""]
    first = site.found.steps[0]
    assert (first.unit, {each.text for each in first.decisions}) == ("user", set(OTHERS[:2]))
    assert len(site.rerun(without=["entity tagger", "user"]).people) == len(STAFF) + 2
    site.fix.undo(1, 2)
    assert set(site.rerun(without=["entity tagger"]).people) == set(STAFF)
    assert "user" not in {unit.name for unit in site.found.units}


def test_two_added_names_seed_a_wrapper_for_a_long_list_of_rare_ones(lab):
    site = lab(here=listed("At the bench", RARE))
    assert not site.people
    assert set(site.add("people", "name", [RARE[0], f"Dr {RARE[4]}"]).people) == {
        *RARE[:4],
        f"Dr {RARE[4]}",
        *RARE[5:],
    }
    rules = {rule for step in site.found.steps for rule in step.rules}
    assert set(site.people[RARE[1]].fact.patterns) == rules
    assert not site.people[RARE[0]].fact.patterns


def test_added_coauthors_do_not_make_members_of_the_other_authors(lab):
    paper = f"<b>{TITLES[0]}</b><br>{', '.join(OTHERS)}<br>Journal of Tides, 2021"
    site = lab(people=TEAM, papers=listed("Publications", [paper]))
    assert set(site.add("people", "name", OTHERS[:2]).people) == {*STAFF, *OTHERS[:2]}


ELSEWHERE = [f"<b>{name}</b>, Professor, {name.split()[1]} University" for name in OTHERS]


@pytest.mark.parametrize(
    "outsiders", [listed("Affiliated faculty", ELSEWHERE), listed("Our circle", OTHERS)]
)
def test_rejecting_two_of_a_list_of_outsiders_removes_the_others(lab, outsiders):
    site = lab(people=f"<h1>People</h1>{TEAM}{outsiders}")
    assert set(site.people) == {*STAFF, *OTHERS}
    assert set(site.each("reject", site.people, OTHERS[:1]).people) == {*STAFF, *OTHERS[1:]}
    assert set(site.each("reject", site.people, OTHERS[1:2]).people) == set(STAFF)
    assert any("you rejected 2 of them" in note for note in site.found.notes)
    assert set(site.add("people", "name", OTHERS[2:3]).people) == {*STAFF, *OTHERS[2:]}


@pytest.mark.parametrize(
    "good",
    [
        listed("PhD students", OTHERS) + TEAM,
        listed("Our circle", mailed(OTHERS)) + TEAM,
        listed("Our circle", OTHERS),
    ],
)
def test_two_strays_do_not_cost_a_good_list(lab, good):
    site = lab(people=f"<h1>People</h1>{good}")
    before = set(site.people)
    assert set(site.each("reject", site.people, OTHERS[:2]).people) == before - set(OTHERS[:2])


def test_a_rejected_person_takes_no_one_along_whose_name_fits(lab):
    site = lab(people=listed("Staff", mailed([*STAFF, "Wei Li", "Li Wei"])))
    assert set(site.each("reject", site.people, ["Wei Li"]).people) == {*STAFF, "Li Wei"}


def test_a_rejected_rule_is_not_used_nor_another_in_its_place(lab):
    site = lab(people=TEAM, staff=listed("Members", mailed(OTHERS)))
    (rule,) = site.people[OTHERS[0]].fact.patterns
    site.fix.reject_pattern("people", rule)
    site.fix.accept(site.people[OTHERS[1]].id)
    assert set(site.rerun().people) == {*STAFF, OTHERS[1]}
    assert "user's verdicts" in site.people[OTHERS[1]].fact.found_by
    assert rule not in {rule for step in site.found.steps for rule in step.rules}


def test_edited_details_show_where_the_others_stand(lab):
    jobs = ["Wrangler", "Boatswain", "Net mender", "Sounder", "Galley hand"]
    rows = "".join(
        f"<tr><td>{name}<td>u{at}x<td>{job}<td><a href='https://example.org/{at}'>more</a>"
        for at, (name, job) in enumerate(zip(STAFF, jobs, strict=True))
    )
    site = lab(people=f"<h1>Staff</h1><table>{rows}</table>")
    ada, tom, cook = (site.people[STAFF[at]] for at in (0, 1, 4))
    assert (cook.position, cook.email, cook.homepage) == (None, None, None)
    given = {
        "position": "Wrangler",
        "email": "u0x@example.edu",
        "homepage": "https://example.org/0",
    }
    site.fix.edit(ada.id, given)
    cook = site.rerun().people[cook.name]
    assert (cook.position, cook.email, cook.homepage) == (jobs[4], None, "https://example.org/4")
    site.fix.edit(site.people[tom.name].id, {"email": "u1x@example.edu"})
    assert site.rerun().people[cook.name].email == "u4x@example.edu"


def test_a_value_that_is_not_on_the_page_is_only_that_person_s(lab):
    site = lab(people=TEAM)
    for name in STAFF[:2]:
        site.fix.edit(site.people[name].id, {"position": "Dean", "status": "alumni"})
    told = [(person.position, person.status) for person in map(site.rerun().people.get, STAFF)]
    assert told == [("Dean", "alumni")] * 2 + [("Researcher", "current")] * 3


def test_edits_teach_what_an_unknown_heading_means(lab):
    site = lab(people=f"<h1>People</h1>{listed('Wranglers', STAFF)}{listed('Flown', OTHERS)}")
    site.fix.edit(site.people[STAFF[0]].id, {"position": "Wrangler"})
    for name in OTHERS[:2]:
        site.fix.edit(site.people[name].id, {"status": "alumni"})
    told = {name: (one.position, one.status) for name, one in site.rerun().people.items()}
    assert told == dict.fromkeys(STAFF, ("Wrangler", "current")) | dict.fromkeys(
        OTHERS, (None, "alumni")
    )


def test_edited_positions_teach_the_labels_within_a_list(lab):
    groups = {"Y2": STAFF[:3], "Y1": STAFF[3:], "Y0": OTHERS}
    parts = (f"<dt>{label}<dd>{'<dd>'.join(names)}" for label, names in groups.items())
    site = lab(people=f"<h1>Students</h1><dl>{''.join(parts)}</dl>")
    for label in ("Y2", "Y1"):
        site.fix.edit(site.people[groups[label][1]].id, {"position": label})
    positions = [site.rerun().people[STAFF[2]].position, site.people[STAFF[3]].position]
    assert positions == ["Y2", "Y1"]
    assert {site.people[name].position for name in OTHERS} == {"Student"}


def test_a_home_page_that_the_user_gives_is_read(lab):
    site = lab(people=listed("Staff", STAFF), x7="<p>Notes</p><p>Ada Quill</p><p>aq@example.edu")
    address = site.kb.search("Notes")[0].passage.doc
    assert site.people["Ada Quill"].email is None
    site.fix.edit(site.people["Ada Quill"].id, {"homepage": address})
    assert site.rerun().people["Ada Quill"].email == "aq@example.edu"


def test_two_added_papers_seed_a_rule_for_their_list(lab):
    output = listed("Things we made", [f"<i>{title}</i> (pdf)" for title in TITLES])
    site = lab(people=TEAM, things=output + listed("Outings", ["<i>A day at the seaside</i>"]))
    assert not site.papers
    assert set(site.add("papers", "title", TITLES[:2]).papers) == set(TITLES)
    (rule,) = site.papers[TITLES[3]].fact.patterns
    site.fix.reject_pattern("papers", rule)
    assert set(site.rerun().papers) == set(TITLES[:2])


@pytest.mark.parametrize(("authors", "left"), [(OTHERS, []), (STAFF, TITLES[2:])])
def test_two_rejected_papers_remove_only_a_list_by_outsiders(lab, authors, left):
    cited = [
        f"{authors[at % 5]} and {authors[at % 3 - 2]}. {title}. Journal of Tides, 202{at}."
        for at, title in enumerate(TITLES)
    ]
    site = lab(people=TEAM, papers=listed("Our publications", cited))
    assert set(site.papers) == set(TITLES)
    assert set(site.each("reject", site.papers, TITLES[:2]).papers) == set(left)


GOODS = [
    f"{wood} {thing}" for wood in ("Oak", "Elm", "Ash") for thing in ("stool", "shelf", "tray")
]
SEEDS = [{"name": GOODS[at], "price": f"${at + 10}.50"} for at in (0, 1)]


def card(at, name, kind=""):
    return f"<li class='item {kind}'><h3>{name}</h3><p>${at + 10}.50</p></li>"


def test_a_seed_that_is_given_twice_or_accepted_changes_nothing(empty):
    examples = Path(__file__).parents[2] / "examples"

    def fields(records):
        return [record.fields for record in records]

    seeds = list(csv.DictReader((examples / "projects.csv").read_text().splitlines()))
    found = empty.records(examples / "lab", seeds=seeds)
    assert fields(empty.records(examples / "lab", seeds=[*seeds, seeds[-1]])) == fields(found)
    for record in found:
        empty.corrections.accept(record)
    assert fields(empty.records(examples / "lab", seeds=seeds)) == fields(found)


def test_an_edited_record_shows_where_its_field_is(lab):
    cards = [card(at, name) for at, name in enumerate(GOODS)]
    cards[5:] = (each.replace("<p>", "<p>$99.00</p><p class='now'>") for each in cards[5:])
    site = lab(SEEDS, shop=f"<ul>{''.join(cards)}</ul>")
    assert site.records[GOODS[8]].fields["price"] == ["$99.00"]
    site.fix.edit(site.records[GOODS[5]].id, {"price": "$15.50"})
    site.fix.edit(site.records[GOODS[2]].id, {"price": "sold out"})
    prices = [record.fields["price"] for record in site.rerun().records.values()]
    assert prices == [["sold out" if at == 2 else f"${at + 10}.50"] for at in range(9)]


def test_edits_of_both_columns_are_learned_and_give_no_row_twice(empty, here):
    rows = (f"<tr><td>{name}, size {at}<td>Bay {at}, shelf 2{at}" for at, name in enumerate(GOODS))
    (here / "shop.html").write_text(f"<table><tr><th>good<th>bay{''.join(rows)}", encoding="utf-8")
    found = empty.records(here / "shop.html")
    empty.corrections.edit(found[1], {"good": GOODS[1]})
    empty.corrections.edit(found[2], {"good": "Not on the page"})
    empty.corrections.edit(empty.rerun(found.id)[3], {"bay": "Bay 3"})
    wanted = [{"good": [name], "bay": [f"Bay {at}"]} for at, name in enumerate(GOODS)]
    wanted[2]["good"] = ["Not on the page"]
    assert [record.fields for record in empty.rerun(found.id)] == wanted


def test_an_added_record_seeds_a_template_and_a_rejected_rule_is_not_used(lab):
    rows = "".join(
        f"<dt>{title}</dt><dd>costs ${at + 30}.25</dd>" for at, title in enumerate(TITLES)
    )
    cards = "".join(card(*each) for each in enumerate(GOODS))
    site = lab(SEEDS, shop=f"<ul>{cards}</ul>", books=f"<dl>{rows}</dl>")
    assert set(site.records) == set(GOODS)
    site.fix.add("records", {"name": TITLES[1], "price": "$31.25"})
    assert sorted(r.fields["name"][0] for r in site.rerun().found) == sorted(GOODS + TITLES)
    site.fix.reject_pattern("records", *site.records[GOODS[4]].fact.patterns)
    assert set(site.rerun().records) == {*GOODS[:2], *TITLES}


def test_rejected_records_take_their_like_along_but_strays_do_not(lab):
    cards = [card(at, name) for at, name in enumerate(GOODS)]
    cards += [card(at, title, "advert") for at, title in enumerate(TITLES)]
    site = lab(SEEDS, shop=f"<ul>{''.join(cards)}</ul>")
    assert set(site.records) == {*GOODS, *TITLES}
    assert set(site.each("reject", site.records, GOODS[-2:]).records) == {*GOODS[:-2], *TITLES}
    assert set(site.each("reject", site.records, TITLES[:2]).records) == set(GOODS[:-2])
    assert set(site.each("reject", site.records, GOODS[:2]).records) == set(GOODS[2:-2])
