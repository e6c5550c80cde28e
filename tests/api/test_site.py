import csv
import io
import json
import re
import shutil
from pathlib import Path

import apsw
import pandas
import pytest

from gleanery import GleaneryError, UsageError
from gleanery.sites import Oracle, Proposal, Strategy, Verdict

ROOT = Path(__file__).parents[2]
LAB, PROJECTS = ROOT / "examples/lab", ROOT / "examples/projects.csv"


@pytest.fixture
def lab(empty):
    return empty.site(LAB)


def test_the_example_site(lab):
    assert [(p.name, p.position, p.status, p.email, p.phone) for p in lab.people] == [
        ("Tomás Núñez Ferrer", "PhD student", "current", "tnunez@example.edu", None),
        (
            "Nicholas Okonkwo",
            "postdoctoral researcher",
            "current",
            "nokonkwo@example.edu",
            "+1 202 555 0177",
        ),
        (
            "Marta Quillon",
            "Professor of Coastal Science",
            "current",
            "quillon@example.edu",
            "+1 202 555 0142",
        ),
        ("Yuting Shao", "PhD student", "current", "yshao@example.edu", None),
        ("Ilse van der Meulen", "Postdoc", "current", "ilse.vandermeulen@example.edu", None),
        ("Owen McAlder", "postdoc", "alumni", None, None),
        ("Priya Raghunath", "PhD student", "alumni", None, None),
    ]
    assert (lab.people[2].orcid, lab.people[2].titles) == ("0000-0000-0000-0001", "Prof. Dr.")
    assert [paper.year for paper in lab.papers] == [2025, 2024, 2021, 2016]
    assert lab.papers[1].members == ["Nicholas Okonkwo", "Marta Quillon"]
    assert lab.notes == ()


def test_every_value_is_a_stored_fact_with_true_evidence(empty, lab):
    for item in [*lab.people, *lab.papers]:
        assert all(item.evidence_for(field) for field in item.fact.fields)
        for place in item.evidence:
            assert empty.document(place.doc).page[place.start : place.end] == place.quote
    sql = """SELECT predicate, count(DISTINCT facts.key) FROM facts
        JOIN arguments ON fact = facts.key
        JOIN entities ON entities.key = entity WHERE name = 'Marta Quillon' GROUP BY 1"""
    assert dict(apsw.Connection(str(empty.path)).execute(sql)) == {"paper": 3, "person": 1}


def test_the_answer_is_kept_until_a_page_changes(empty, here):
    copy = shutil.copytree(LAB, here / "lab")
    first = empty.site(copy)
    assert empty.site(copy).to_dict() == first.to_dict()
    page = copy / "tidelab.example.edu/people.html"
    page.write_text(page.read_text("utf-8").replace("Yuting Shao", "Yuting Shen"), "utf-8")
    assert "Yuting Shen" in [person.name for person in empty.site(copy).people]
    assert [sum(question.tables.values()) for question in empty.questions()] == [11]


def test_a_crawl_finds_what_the_folder_does(empty, lab, serve):
    crawled = empty.site(serve(LAB / "tidelab.example.edu").address)
    assert [(p.name, p.email) for p in crawled.people] == [(p.name, p.email) for p in lab.people]
    assert [paper.title for paper in crawled.papers] == [paper.title for paper in lab.papers]


def test_only_other_sites_lend_patterns(empty, here):
    def site(host, *names):
        (here / host).mkdir()
        lines = "".join(f"<p class=who>{name}</p>" for name in names)
        (here / host / "index.html").write_text(f"<h1>Team</h1>{lines}")
        return here / host

    first = site("one.example.org", "Marta Quillon", "Owen McAlder", "Laura Castellane")
    second = site("two.example.org", "Xiuqo Vrandel", "Ngozichi Oyelaran")
    for _ in range(2):
        steps = empty.site(first).steps
        assert [step.proposed for step in steps if step.unit == "learned patterns"] == [0]
    assert len(empty.site(second, without="entity tagger").people) == 2


class Broken:
    name = "shelf"

    def works(self, author):
        raise GleaneryError("it is down")


def test_a_failing_library_is_reported_once(empty):
    found = empty.site(LAB, libraries=Broken())
    assert (len(found.people), len(found.papers)) == (7, 4)
    assert found.notes == ("The library shelf failed: it is down",)


def test_a_library_confirms_a_doubtful_name(empty, here, jsonl):
    (here / "team.html").write_text("<h1>Team</h1><li>Xiuqo Vrandel<li>Ngozichi Oyelaran")
    shelf = jsonl("shelf.jsonl", {"title": "Wet Sand", "authors": ["X. Vrandel", "N. Oyelaran"]})
    assert not empty.site("team.html", without="entity tagger").people
    assert len(empty.site("team.html", without="entity tagger", libraries=shelf).people) == 2


def test_the_documented_units_run(here, model):
    shutil.copytree(LAB, here / "examples/lab")
    page = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1], names := {"__name__": __name__})
    found = [person.name for person in names["site"].people]
    assert "Martin Oyelaran" in found
    assert "Yuting Shao" not in found
    assert names["site"].units[-1].settings == {"left": "('Yuting Shao',)"}


def test_an_installed_unit_runs_only_when_named(empty, here, monkeypatch):
    (here / "veto.py").write_text(
        "from gleanery.sites import *\n"
        "class Veto(Oracle):\n"
        "    name, inputs = 'veto', ('member',)\n"
        "    def judge(self, candidate, board): return Verdict(-9, 'no')\n"
    )
    (here / "veto-1.dist-info").mkdir()
    (here / "veto-1.dist-info/METADATA").write_text("Name: veto\nVersion: 1\n")
    (here / "veto-1.dist-info/entry_points.txt").write_text("[gleanery.units]\nveto = veto:Veto\n")
    monkeypatch.syspath_prepend(here)
    assert (len(empty.site(LAB).people), len(empty.site(LAB, units="veto").people)) == (7, 0)
    with pytest.raises(UsageError, match="These are: veto"):
        empty.site(LAB, units="vote")


def test_a_failing_unit_is_reported_and_a_restless_one_stopped(empty):
    class Remote(Oracle):
        name, inputs = "remote", ("member",)

        def judge(self, candidate, board):
            raise ConnectionError("no answer")

    class Restless(Strategy):
        name, inputs, outputs = "restless", ("mood",), ("mood",)

        def propose(self, board):
            place = next(board.site.find("Tide Lab"))
            return [] if board.accepted("mood") else [Proposal("mood", "up", place)]

    found = empty.site(LAB, units=[Remote(), Restless()])
    assert len(found.people) == 7
    assert ["no answer" in found.notes[0], "20 rounds" in found.notes[1]] == [True, True]


def test_a_costly_oracle_hears_only_of_doubtful_candidates(empty):
    asked = []

    class Costly(Oracle):
        name, inputs, costly = "entity tagger", ("name",), True

        def judge(self, candidate, board):
            asked.append((candidate.text, candidate.score))
            return Verdict(0.1, "perhaps")

    empty.site(LAB, units=Costly())
    assert len(asked) == len(dict(asked)) > 0
    assert all(0.5 <= score < 1 for _, score in asked)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"without": "wrapper"}, "There is no unit 'wrapper'"),
        ({"units": [Strategy]}, "must be a Strategy or Oracle object"),
        ({"libraries": "dplb"}, "neither a file nor a known service"),
        ({"seeds": "staff.txt"}, "no such file"),
    ],
)
def test_a_mistake_is_refused_before_the_crawl(empty, serve, options, message):
    server = serve(LAB)
    with pytest.raises(GleaneryError, match=message):
        empty.site(server.address, **options)
    assert not server.paths
    assert not empty.path.exists()


def test_records_from_a_file_a_list_or_a_frame(empty):
    found = empty.records(LAB, seeds=PROJECTS)
    assert len(found) == 5
    assert found[2].fields == {
        "project": ["Creek Atlas"],
        "place": ["Wend Estuary"],
        "funder": [],
        "since": ["2020"],
    }
    frame = pandas.read_csv(PROJECTS)
    frame.loc[1, "since"] = None
    for seeds in (frame, frame.to_dict("records")):
        assert [r.fields for r in empty.records(LAB, seeds=seeds)] == [r.fields for r in found]


def test_exports_keep_text_as_text_and_are_no_documents(empty, here):
    rows = "".join(f"<tr><td>{n}<td>=SUM({n}) &lt;b&gt;x" for n in ("Alder", "Birch", "Cedar"))
    (here / "trees.html").write_text(f"<table>{rows}</table>")
    found = empty.records("trees.html", seeds=[{"tree": "Alder", "sources": "=SUM(Alder) <b>x"}])
    row = list(csv.DictReader(io.StringIO(found.render("csv"))))[1]
    assert (row["sources (field)"], row["sources"]) == ("'=SUM(Birch) <b>x", "trees.html")
    assert "<b>" not in found.render("html")
    assert list(found.to_pandas()["tree"]) == ["Alder", "Birch", "Cedar"]
    for name in ("out.csv", "out.json", "out.html"):
        found.write(name)
        with pytest.raises(GleaneryError, match="Gleanery exported"):
            empty.add(name)


def test_the_commands(run):
    shown = run("site", LAB, "--explain", "--rows", "3")
    assert "The first 3 of 7 rows" in shown.stdout
    assert "listed under “Collaborators”" in shown.stdout
    assert "*tnunez at example dot edu*" in run("site", LAB, "--evidence").stdout
    answer = json.loads(run("site", LAB, "--format", "json").stdout)
    assert answer["people"][0]["evidence"][0]["of"] == "name"
    people = run("site", LAB, "--format", "csv")
    assert people.stdout.startswith("name,position")
    assert "--table papers" in people.stderr
    assert run("site", LAB, "--format", "csv", "--table", "papers").stdout.startswith("title,")
    assert "Salt Front" in run("records", LAB, "--seeds", PROJECTS).stdout
    assert (
        "Won't write over"
        in run("records", LAB, "--seeds", PROJECTS, "-o", PROJECTS, status=2).stderr
    )


def test_a_verdict_against_one_spelling_removes_the_person(empty):
    class Left(Oracle):
        name, inputs = "left", ("member",)

        def judge(self, candidate, board):
            return Verdict(-9, "left") if candidate.text == "Nicholas Okonkwo" else None

    assert [p.name for p in empty.site(LAB, units=Left()).people if "Okonkwo" in p.name] == []


def test_a_staff_list_as_it_is_pasted(empty, here):
    (here / "staff.txt").write_text("1. Helena Brandvold <hb@example.org>; jonas tiedeken; Marta")
    found = empty.site(LAB, seeds="staff.txt")
    assert {"Helena Brandvold", "Jonas Tiedeken"} < {person.name for person in found.people}
    assert len(found.people) == 9
    assert found.notes[0].endswith("staff list: Marta.")


def test_records_keep_their_signs_and_obey_without(empty, here):
    ratings = {"Norland": "AAA", "Westmark": "AA-", "Eastvale": "BB+", "Southby": "A*"}
    rows = "".join(f"<tr><td>{name}<td>{rating}" for name, rating in ratings.items())
    (here / "bonds.html").write_text(f"<table>{rows}</table>")
    seeds = [{"issuer": "Norland", "rating": "AAA"}]
    found = empty.records("bonds.html", seeds=seeds)
    assert [record.fields["rating"] for record in found] == [[each] for each in ratings.values()]
    assert len(empty.records("bonds.html", seeds=seeds, without="templates")) == 1
    with pytest.raises(UsageError, match="The units are: templates"):
        empty.records("bonds.html", seeds=seeds, without="nonsense")


def test_a_record_that_is_corrected_in_one_list_joins_no_other(empty, here):
    def table(header, *rows):
        lines = (f"<tr><td>{a}<td>{b}" for a, b in map(str.split, rows))
        return f"<table><tr><th>{header}{''.join(lines)}</table>"

    goods = table("Item<th>Price", "Stool $40", "Bench $90", "Shelf $25", "Crate $15", "Desk $99")
    hours = table("Day<th>Opens", "Monday 9:00", "Friday 8:30", "Sunday 11:00")
    (here / "shop/example.org").mkdir(parents=True)
    (here / "shop/example.org/index.html").write_text(f"{goods}<p>Our hours</p>{hours}")
    seeds = [{"day": "Monday"}, {"day": "Friday"}]
    empty.corrections.edit(empty.records("shop").sheets[0].facts[0].id, {"Price": "$45"})
    assert "$45" in empty.records("shop").render("csv")
    for other in (empty.records("shop", list=2), empty.records("shop", seeds=seeds)):
        assert len(other.sheets[0].facts) == 3 and "$45" not in other.render("csv")
