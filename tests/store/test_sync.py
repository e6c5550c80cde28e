import os
import random
import shutil
import zipfile

import pytest

from gleanery import CrawlSettings, GleaneryError, KnowledgeBase
from gleanery.store import database

RAIN = {"id": "w1", "text": "Rain fell on the northern hills."}
TRAINS = {"id": "w2", "text": "Trains ran late all week."}


@pytest.fixture
def folder(empty, here, jsonl, write):
    jsonl("in/wire.jsonl", RAIN, TRAINS)
    write("in/a.txt", "Snow closed the pass.")
    write("in/sub/b.txt", "Fog shut the port.")
    empty.add("in")
    return here / "in"


def test_only_sync_follows_deleted_files_and_records(empty, folder, jsonl, write, stored, run):
    empty.add(write("inside.txt", "Elsewhere."), write("in/.named.txt", "Hidden, but named."))
    (folder / "sub" / "b.txt").unlink()
    write("in/a.txt", "")
    jsonl("in/wire.jsonl", TRAINS)
    assert empty.add("in").removed == 0
    assert "Removed 3 documents" in run("add", "in", "--sync").stderr
    assert stored() == ["in/.named.txt", "inside.txt", "w2"]


@pytest.mark.parametrize("left", [[], ["in"], ["in", "in/sub"]])
def test_a_missing_or_empty_folder_loses_nothing(empty, folder, write, stored, left):
    shutil.rmtree(folder)
    for name in left:
        (folder.parent / name).mkdir()
    with pytest.raises(GleaneryError):
        empty.add("in", sync=True)
    report = empty.add("in", write("other/c.txt", "Hail."), sync=True)
    assert (report.removed, len(stored())) == (0, 5)
    assert "are kept: 4." in report.notes[0]


def test_an_unmounted_disk_in_the_folder_loses_nothing(empty, folder, write, stored, monkeypatch):
    with monkeypatch.context() as mounted:
        mounted.setattr(os.path, "ismount", lambda path: str(path) in ("/", str(folder / "sub")))
        empty.add("in")
    shutil.rmtree(folder / "sub")
    (folder / "a.txt").unlink()
    write("in/sub/notice.txt", "The disk is not mounted.")
    for _ in range(2):
        report = empty.add("in", sync=True)
        assert stored() == ["in/sub/b.txt", "in/sub/notice.txt", "w1", "w2"]
        assert report.notes[0].startswith(str(folder / "sub"))
    empty.remove("in/sub/b.txt")
    empty.add("in", sync=True)
    (folder / "sub" / "notice.txt").unlink()
    assert empty.add("in", sync=True).removed == 1


@pytest.mark.parametrize(
    "content", [b'{"id": "w1", "text": "Rain."}\n{"id": "w', b"\0\1\2\xff" * 9]
)
def test_a_file_that_fails_keeps_its_documents(empty, folder, stored, content):
    (folder / "wire.jsonl").write_bytes(content)
    assert empty.add("in", sync=True).removed == 0
    assert len(stored()) == 4


def test_an_archive_loses_members_only_if_it_is_read(empty, folder, stored):
    def pack(*names):
        with zipfile.ZipFile(folder / "old.zip", "w") as archive:
            for name in names:
                archive.writestr(name, f"The text of {name}.")

    pack("x.txt", "y.txt")
    empty.add("in")
    (folder / "old.zip").write_bytes((folder / "old.zip").read_bytes()[:40])
    assert empty.add("in", sync=True).removed == 0
    pack("y.txt")
    assert empty.add("in", sync=True).removed == 1
    assert [id for id in stored() if "zip" in id] == ["in/old.zip/y.txt"]
    (folder / "old.zip").unlink()
    assert empty.add("in", sync=True).removed == 1


def test_a_pattern_follows_only_the_files_that_fit_it(empty, folder, write, stored):
    write("in/c.txt", "Hail.")
    for name in ("a.txt", "wire.jsonl"):
        (folder / name).unlink()
    empty.add("in/*.txt", sync=True)
    assert stored() == ["in/c.txt", "in/sub/b.txt", "w1", "w2"]


def test_a_site_loses_the_pages_that_its_server_says_are_gone(empty, serve, stored):

    names = ["gone", "broken", "unlinked"]

    def index(names):
        return "<p>Our pages</p>" + "".join(f'<a href="/{name}">{name}</a> ' for name in names)

    site = serve(routes={"/": index(names), **{f"/{n}": f"<p>About {n}.</p>" for n in names}})
    crawl = CrawlSettings(delay=0)
    empty.add(site.address, crawl=crawl)
    site.routes |= {"/": index(names[:2]), "/gone": (410, {}, ""), "/broken": (403, {}, "")}
    assert empty.add(site.address, crawl=crawl, sync=True).removed == 1
    assert [id.removeprefix(site.address) for id in stored()] == ["", "broken", "unlinked"]


def state(kb):
    """All that results are made from, and what a user sees of it."""
    status = kb.status()
    with database.connect(kb.path) as db:
        documents = db.execute("SELECT id, digest FROM documents ORDER BY id").fetchall()
    sources = {each.name: each.documents + each.duplicates for each in status.sources}
    counts = status.documents, status.undated, status.other_language, status.passages
    hits = [(hit.passage, hit.date) for hit in kb.search("buy", limit=100)]
    return documents, sources, counts, status.fields, status.first_date, hits


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_changes_ends_as_a_fresh_build(empty, model, here, jsonl, write, seed):
    chance = random.Random(seed)
    names = ["Alder", "Birch", "Cedar", "Elm", "Hazel"]

    def text():
        one, other = chance.sample(names, 2)
        deal = f"{one} Mining Corp bought {other} Foods Inc for ${chance.randint(2, 4)} million."
        return chance.choice([deal, deal, f"{deal}\n\nIt rained.", "Es hat sich nicht auf ein Ja"])

    def record(**id):
        more = chance.choice([{}, {"desk": "home"}, {"date": "2024-03"}])
        return {**id, "text": text(), **more}

    common = [record(id=f"c{n}") for n in range(4)]
    write("in/first.txt", "This one stays.")
    for step in range(25):
        name = f"in/{chance.choice(['', 'sub/'])}{chance.choice('abc')}"
        files = sorted(file for file in here.glob("in/**/*.*") if file.stem != "first")
        match chance.choice(["text", "rows", "ids", "ids", "delete", "remove"]):
            case "text":
                write(f"{name}.txt", text())
            case "rows":
                jsonl(f"{name}.ndjson", *(record() for _ in range(chance.randint(0, 3))))
            case "ids":
                own = [record(id=f"{name}{n}") for n in chance.sample(range(3), 2)]
                jsonl(f"{name}.jsonl", *own, *chance.sample(common, chance.randint(0, 3)))
            case "delete" if files:
                chance.choice(files).unlink()
            case "remove" if files:
                empty.add("in")
                (file := chance.choice(files)).unlink()
                empty.remove(file)
        if chance.random() < 0.5:
            empty.add("in", sync=chance.random() < 0.5)
            if step % 5 == 0:
                empty.tables("buy")
    empty.add("in", sync=True)
    fresh = KnowledgeBase("fresh.db", model=model.folder, workers=1)
    fresh.add("in")
    assert state(empty) == state(fresh)
    assert empty.tables("buy").render("json") == fresh.tables("buy").render("json")
    assert empty.check().faults == ()
