import json
import threading

import pytest

from gleanery import GleaneryError, UsageError
from gleanery.core.protocols import quiet
from gleanery.ingest.sites import add_site, load_pages
from gleanery.store import database
from gleanery.web.settings import CrawlSettings

ARTICLE = "<title>News</title><nav>Menu</nav><article><p>The lab has moved uphill.</p></article>"
FILES = {
    "index.html": '<a href="people/">People</a> <a href="news.html">News</a>',
    "people/index.html": '<title>People</title><nav><a href="../"><img alt="Ann"></a></nav>',
    "news.html": ARTICLE,
}


@pytest.fixture
def save(here):
    def write(folder, files=FILES):
        for name, content in files.items():
            (path := here / folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return here / folder

    return write


@pytest.fixture
def gathered(base):
    return lambda *sources, workers=1: add_site(base.path, sources, CrawlSettings(), workers, quiet)


def state(base):
    with database.connect(base.path) as db:
        return database.revision(db), db.execute("SELECT key, id FROM documents").fetchall()


def loaded(base, ids):
    with database.connect(base.path) as db:
        return load_pages(db, ids)


def test_a_document_has_its_article_and_its_whole_page(base, save, gathered):
    ids = gathered(save("copy/lab.example.edu").parent).ids
    assert ids == [f"https://lab.example.edu/{path}" for path in ("", "news.html", "people/")]
    news, people = map(base.document, ids[1:])
    assert (news.text, people.text, people.title) == ("The lab has moved uphill.", "", "People")
    assert news.part("page").startswith("Menu\nThe lab")
    assert [page.text for page in loaded(base, ids)] == [base.document(id).page for id in ids]
    assert [hit.passage.doc for hit in base.search("uphill")] == [news.id]


@pytest.mark.parametrize("kind", ["wget", "plain", "address"])
@pytest.mark.parametrize("add_first", [False, True])
def test_add_and_gather_agree(base, save, gathered, serve, kind, add_first):
    folder = save("lab.example.edu" if kind == "wget" else "saved")
    source = serve(folder).address if kind == "address" else folder
    if add_first:
        base.add(source, day_first=True)
    ids = gathered(source).ids
    before = state(base)
    assert base.add(source).added == 0
    assert gathered(source).ids == ids
    assert (state(base), len(before[1])) == (before, 3)


def test_a_crawl_and_a_folder_give_the_same_pages(base, save, gathered, serve):
    site = serve(save("served"))
    ids = gathered(site.address).ids
    again = gathered(save(f"copy/127.0.0.1:{site.server_port}"))
    assert (again.ids, again.report.unchanged) == (ids, 3)


def test_a_plain_folder_keeps_file_ids_and_working_links(base, save, gathered):
    ids = gathered(save("saved.v2")).ids
    assert ids == ["saved.v2/index.html", "saved.v2/news.html", "saved.v2/people/index.html"]
    home, news, _ = loaded(base, ids)
    assert home.links[1].address == news.address


def test_only_the_pages_of_now_are_returned(base, save, gathered):
    folder = save("lab.example.edu")
    gathered(folder, save("other.example.org"))
    (folder / "index.html").unlink()
    (folder / "news.html").write_text("<p>Changed</p>")
    found = gathered(folder)
    assert (len(found.ids), found.report.replaced, found.report.unchanged) == (2, 1, 1)
    assert base.document(found.ids[0]).page == "Changed"


def test_a_row_with_a_pages_address_as_its_id_is_kept(base, save, gathered, jsonl):
    address = "https://lab.example.edu/news.html"
    base.add(jsonl("rows.jsonl", {"id": address, "text": "Something else."}))
    assert f"{address}#page" in gathered(save("lab.example.edu")).ids
    assert base.document(address).text == "Something else."


def test_wgets_own_files_are_no_documents(base, save):
    files = {**FILES, "robots.txt": "User-agent: *", "news.html.orig": ARTICLE, "a.txt": "Rain."}
    report = base.add(save("lab.example.edu", files))
    assert (report.added, report.problems) == (4, [])


def test_two_copies_of_one_page(save, gathered):
    found = gathered(save("a/lab.example.edu"), save("b/lab.example.edu", {"news.html": "<p>B"}))
    assert len(found.ids) == 3
    assert "same address as" in found.notes[0]


def test_workers_change_nothing(base, save, gathered):
    padding = f"<!-- {'x' * 150_000} -->"
    folder = save("lab.example.edu", {f"{n}.html": f"<p>Page {n}</p>{padding}" for n in range(7)})
    ids = gathered(folder, workers=2).ids
    assert [base.document(id).page for id in ids] == [f"Page {n}" for n in range(7)]


def test_notes_on_a_folder(save, gathered):
    files = {
        "app.html": '<div id="root"></div><script src="app.js"></script>',
        "cv.pdf": "%PDF",
        "bad.html": b"<meta charset=utf-8>Jos\xe9",
        "empty.html": "",
    }
    notes = gathered(save("lab.example.edu", files)).notes
    expected = (
        "`render=True`: https://lab.example.edu/app.html",
        "/bad.html",
        "cv.pdf",
        "is empty",
    )
    assert all(words in note for words, note in zip(expected, notes, strict=True))


def test_no_page_is_an_error_with_the_cause(save, gathered, serve):
    with pytest.raises(GleaneryError, match=r"not HTML.*a\.pdf"):
        gathered(save("papers", {"a.pdf": "%PDF"}))
    with pytest.raises(GleaneryError, match=r"robots\.txt forbids"):
        gathered(serve(routes={"/robots.txt": (200, {}, "User-agent: *\nDisallow: /")}).address)


@pytest.mark.parametrize("given", ["https://ann:x7/cret@lab.test/", "htp://ann:x7cret@lab.test/"])
def test_a_wrong_address_is_refused_without_its_password(base, given):
    with pytest.raises(UsageError, match=r"://lab\.test/") as error:
        base.add(given)
    assert "x7" not in str(error.value)


def test_credentials_are_sent_but_never_kept_or_shown(here, serve, run, links):
    def home(request):
        known = request.headers["Authorization"] == "Basic YW5uOnMzY3JldA=="
        return links("gone") if known else (401, {}, "")

    site = serve(routes={"/": home})
    address = site.address.replace("//", "//ann:s3cret@")
    done = [run("add", address, env={}), run("status"), run("remove", f"{address}x", status=1)]
    assert f"{site.address} (1 document)" in done[1].stdout
    assert f"{site.address}gone" in done[1].stdout
    assert not any("s3cret" in each.stdout + each.stderr for each in done)
    assert not any(b"s3cret" in file.read_bytes() for file in here.iterdir())


def test_remove_takes_an_address(base, save, serve):
    site = serve(save("served", {**FILES, "news.html": '<a href="gone">x</a>'}))
    base.add(site.address)
    assert base.remove(f"{site.address}people") == 1
    assert base.remove(site.address.rstrip("/")) == 2
    assert base.status().problems == []
    with database.connect(base.path) as db:
        assert db.execute("SELECT * FROM visits").fetchall() == []


def test_a_mended_page_is_no_longer_a_problem(base, serve, links):
    site = serve(routes={"/": links("a")})
    assert len(base.add(site.address).problems) == 1
    site.routes["/a"] = "A"
    base.add(site.address)
    assert base.status().problems == []


def test_a_killed_crawl_goes_on(serve, start, run, links):
    reached, killed = threading.Event(), threading.Event()

    def slow(request):
        reached.set()
        killed.wait(60)
        return "B"

    site = serve(routes={"/": links("a", "b", "c"), "/a": "A", "/b": slow, "/c": "C"})
    with start("add", site.address) as process:
        assert reached.wait(60)
        process.kill()
    killed.set()
    limits = ("--max-pages", 3, "--max-seconds", 100)  # So it has no time to check the first two.
    assert "--max-pages" in run("add", site.address, *limits).stderr
    assert json.loads(run("status", "--format", "json").stdout)["documents"] == 3
    assert [site.paths.count(path) for path in ("/", "/a", "/b", "/c")] == [1, 1, 2, 0]


def test_tables_from_an_address(serve, run):
    site = serve(routes={"/": "<p>Alder Mining Corp bought Birch Foods Inc for $5 million.</p>"})
    assert "Birch Foods" in run("tables", "buy", "--from", site.address, "--format", "csv").stdout
