"""Moving the knowledge base, its project, or the files that it has read."""

import random
import shutil
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from gleanery import GleaneryError, KnowledgeBase
from gleanery.store import database
from gleanery.ui.uploads import Uploads


def texts(kb):
    with database.connect(kb.path) as db:
        return sorted(text for (text,) in db.execute("SELECT text FROM documents"))


def counts(report):
    return report.added, report.replaced, report.unchanged, report.removed


def carry(folder, place):
    """Move it as between two disks, so that no file keeps its inode."""
    shutil.copytree(folder, place)
    shutil.rmtree(folder)


@pytest.fixture
def project(write):
    write("a/news/rain.txt", "Rain fell.")
    write("a/news/snow.txt", "Snow fell.")
    write("a/news/old/log.csv", "text\nFog came.\nHail came.\n")
    write("a/news/old/ids.csv", "id,text\n1,Frost came.\n")
    KnowledgeBase("a/k.db").add("a/news")


def test_a_knowledge_base_that_moves_alone_still_knows_its_files(project, write):
    Path("a/k.db").rename("k.db")
    write("a/news/rain.txt", "Rain stopped.")
    kb = KnowledgeBase("k.db")
    assert counts(kb.add("a/news")) == (0, 1, 4, 0)
    assert kb.remove("a/news") == 5


@pytest.mark.parametrize("deleted", [False, True])
def test_a_namesake_in_its_new_folder_is_another_file(project, write, deleted):
    write("b/news/rain.txt", "Wind blew.")
    Path("a/k.db").rename("b/k.db")
    if deleted:
        shutil.rmtree("a")
    kb = KnowledgeBase("b/k.db")
    assert counts(kb.add("b/news")) == (1, 0, 0, 0)
    assert {"Rain fell.", "Wind blew."} < set(texts(kb))


def test_a_name_that_has_come_to_mean_two_files_removes_neither(project, write):
    Path("a/k.db").rename("k.db")
    kb = KnowledgeBase("k.db")
    kb.add(write("news/rain.txt", "Wind blew."))
    with pytest.raises(GleaneryError, match="may mean"):
        kb.remove("news/rain.txt")
    assert (kb.remove("./news/rain.txt"), "Rain fell." in texts(kb)) == (1, True)


def test_a_moved_project_follows_changes_and_deletions(project, write):
    shutil.move("a", "b")
    Path("b/news/snow.txt").unlink()
    write("b/news/rain.txt", "Rain stopped.")
    kb = KnowledgeBase("b/k.db")
    assert counts(kb.add("b/news", sync=True)) == (0, 1, 3, 1)
    assert (kb.remove("b/news"), kb.status().sources) == (4, [])


def test_a_moved_project_follows_a_change_to_its_only_file(write):
    KnowledgeBase("a/k.db").add(write("a/rain.txt", "Rain fell."))
    shutil.move("a", "b")
    assert counts(KnowledgeBase("b/k.db").add(write("b/rain.txt", "Rain stopped."))) == (0, 1, 0, 0)


def test_files_that_came_along_vouch_for_no_other(project, write):
    carry("a", "b")
    write("b/news/rain.txt", "Wind blew.")
    assert counts(KnowledgeBase("b/k.db").add("b/news", sync=True)) == (1, 0, 4, 0)


def test_a_copied_project_has_its_own_files(project, write):
    shutil.copytree("a", "b")
    write("b/news/rain.txt", "Rain stopped.")
    kb = KnowledgeBase("b/k.db")
    assert (counts(kb.add("b/news")), kb.remove("b/news")) == ((0, 1, 4, 0), 5)


def test_a_copied_project_has_the_files_beside_the_knowledge_bases_folder(write):
    Path("p/db").mkdir(parents=True)
    KnowledgeBase("p/db/k.db").add(write("p/data/rain.txt", "Rain fell."))
    shutil.copytree("p", "q")
    assert counts(KnowledgeBase("q/db/k.db").add("q/data")) == (0, 0, 1, 0)


def test_a_renamed_folder_takes_only_its_unchanged_files(project, write):
    Path("a/news").rename("a/weather")
    Path("a/weather/snow.txt").unlink()
    write("a/weather/old/ids.csv", "id,text\n1,Frost went.\n")
    kb = KnowledgeBase("a/k.db")
    assert counts(kb.add("a/weather", sync=True)) == (1, 0, 3, 0)
    assert kb.document("weather/old/log.csv#2").text == "Hail came."
    assert kb.remove("a/news") == 2


@pytest.mark.parametrize("deleted", [False, True])
def test_a_moved_folder_takes_none_of_its_neighbours(project, deleted):
    Path("a/archive").mkdir()
    Path("a/news/old").rename("a/archive/old")
    if deleted:
        shutil.rmtree("a/news")
    kb = KnowledgeBase("a/k.db")
    assert counts(kb.add("a/archive", sync=True)) == (0, 0, 3, 0)
    assert (kb.remove("a/archive"), texts(kb)) == (3, ["Rain fell.", "Snow fell."])


def test_a_new_file_at_a_vacated_path_stays(project, write):
    Path("a/news").rename("a/jan")
    kb = KnowledgeBase("a/k.db")
    kb.add(write("a/news/rain.txt", "Wind blew."))
    kb.add("a/jan")
    assert [kb.document(f"{at}/rain.txt").text for at in ("news", "jan")] == [
        "Wind blew.",
        "Rain fell.",
    ]


@pytest.mark.parametrize("rows", ["text\n{}\nShared.\n", "id,text\n1,{}\n2,Shared.\n"])
def test_one_equal_row_is_no_move(empty, write, rows):
    empty.add(write("r.csv", rows.format("Rain.")))
    Path("r.csv").unlink()
    empty.add(write("other.csv", rows.format("Snow.")))
    empty.remove("other.csv")
    assert texts(empty) == ["Rain.", "Shared."]


def test_a_file_that_only_starts_alike_is_no_move(empty, write):
    empty.add(write("a.txt", "Rain fell. " * 9000 + "North."))
    Path("a.txt").unlink()
    assert counts(empty.add(write("b.txt", "Rain fell. " * 9000 + "South."))) == (1, 0, 0, 0)


def test_a_folder_in_a_renamed_archive_can_be_removed(empty):
    with ZipFile("a.zip", "w") as archive:
        archive.writestr("2024/a.txt", "Rain.")
        archive.writestr("2025/a.txt", "Snow.")
    empty.add("a.zip")
    Path("a.zip").rename("b.zip")
    assert (empty.remove("b.zip/2024"), texts(empty)) == (1, ["Snow."])


def test_a_renamed_folder_can_be_removed_by_its_new_name(project):
    Path("a/news").rename("a/weather")
    assert KnowledgeBase("a/k.db").remove("a/weather") == 5


def test_a_folder_from_another_disk_is_known_by_its_content(project):
    carry("a/news", "a/weather")
    kb = KnowledgeBase("a/k.db")
    assert counts(kb.add("a/weather")) == (0, 0, 5, 0)
    assert kb.document("weather/rain.txt").text == "Rain fell."
    assert kb.remove("a/weather") == 5


def test_a_like_folder_in_the_place_of_a_deleted_one_replaces_nothing(project, write):
    shutil.rmtree("a/news")
    write("a/south/rain.txt", "Rain fell.")
    write("a/south/snow.txt", "Snow stayed away.")
    kb = KnowledgeBase("a/k.db")
    assert counts(kb.add("a/south", sync=True)) == (1, 0, 1, 0)


def test_files_that_swap_names_keep_their_documents(project):
    for old, new in (("rain", "x"), ("snow", "rain"), ("x", "snow")):
        Path(f"a/news/{old}.txt").rename(f"a/news/{new}.txt")
    kb = KnowledgeBase("a/k.db")
    assert counts(kb.add("a/news/rain.txt", "a/news/snow.txt")) == (0, 0, 2, 0)
    assert kb.document("news/snow.txt").text == "Rain fell."


def test_a_correction_follows_a_renamed_file(kb, write):
    kb.add(write("in/deal.txt", "Larch Mining Corp bought Maple Tools Inc for $3 million."))
    kb.corrections.reject(next(row for row in kb.tables("buy")[0].rows if "Larch" in repr(row)))
    Path("in").rename("out")
    kb.add("out")
    assert {anchor.doc for anchor in kb.corrections.list()[0].anchors} == {"out/deal.txt"}
    assert len(kb.tables("buy")[0].rows) == 4


def test_a_saved_page_is_not_replaced_by_one_at_its_old_path(empty, write):
    write("in/a.html", "<p>The kiln is hot.</p>")
    empty.site("in")
    Path("in").rename("out")
    empty.site("out")
    empty.site(write("in/a.html", "<p>The barn is red.</p>"))
    assert (empty.status().documents, len(empty.search("kiln"))) == (2, 1)


def make_older(path):
    with database.connect(Path(path)) as db:
        db.execute(
            "DROP TABLE home; DROP TABLE files; DROP TABLE uploads;"
            "DROP INDEX documents_by_given_id;"
            "DROP INDEX qualified_documents; ALTER TABLE documents DROP COLUMN given;"
            "ALTER TABLE passages DROP COLUMN plain;"
            "DROP TRIGGER document_moved; DROP TRIGGER page_stored; DROP TRIGGER page_changed;"
            "ALTER TABLE runs DROP COLUMN stamp; ALTER TABLE state DROP COLUMN edits;"
            "ALTER TABLE facts ADD COLUMN certainty REAL; DROP INDEX facts_marked;"
            "DROP TABLE certainties; PRAGMA user_version = 8"
        )


def test_an_older_format_knows_moved_files_and_its_qualified_ids(write):
    write("a/x#y.csv", "id,text\n7,Rain.\n7,Snow.\n7,Hail.\n")
    write("a/note.txt", "Fog.")
    KnowledgeBase("a/k.db").add("a")
    make_older("a/k.db")
    Path("a").rename("b")
    assert counts(KnowledgeBase("b/k.db").add("b")) == (0, 0, 4, 0)
    write("b/x#y.csv", "id,text\n7,Rain.\n7,Snow.\n7,Sleet.\n")
    write("b/note.txt", "Mist.")
    assert counts(KnowledgeBase("b/k.db").add("b")) == (0, 2, 2, 0)


def test_an_older_format_takes_no_namesake_for_a_deleted_file(write):
    KnowledgeBase("p/k.db").add(write("p/notes.txt", "Rain."))
    make_older("p/k.db")
    Path("p/notes.txt").unlink()
    write("q/notes.txt", "Snow.")
    Path("p/k.db").rename("q/k.db")
    assert counts(KnowledgeBase("q/k.db").add("q/notes.txt")) == (1, 0, 0, 0)


class Project:
    """A knowledge base and its files, beside a plain account of what it should hold."""

    def __init__(self, chance, model):
        self.chance, self.model, self.numbers = chance, model, count()
        self.home = Path("home").absolute()
        self.home.mkdir()
        self.held = {}
        """The word of each document, by its file's path from the home."""
        self.gone = {}
        """The same, for the files that are no longer there."""
        self.vacated, self.lost = [], []

    @property
    def kb(self):
        return KnowledgeBase(self.home / "k.db", model=self.model.folder, workers=1)

    def word(self):
        """The search index keeps only a word's end, where the one before has the same start."""
        return "Xq" + "".join(self.chance.choices("bcdfghjklmnpqrstvwz", k=12))

    @staticmethod
    def text(word):
        return f"{word} Mining Corp bought Birch Foods Inc for $5 million."

    def write(self, path, words):
        """Every table has the same wording, and those with ids number their rows from 1."""
        rows = list(map(self.text, words if path.suffix == ".txt" else [*words, "Shared"]))
        if path.suffix == ".csv":
            rows = ["id,text", *(f"{number},{row}" for number, row in enumerate(rows, 1))]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(["text", *rows] if path.suffix == ".tsv" else rows))

    def own_file(self):
        own = [name for name in self.held if "uploads" not in name.parts[0]]
        return self.chance.choice(own) if own else self.add()

    def add(self):
        """A new file, often where another has been."""
        suffix = self.chance.choice([".txt", ".csv", ".tsv"])
        name = Path(self.chance.choice("ab"), self.chance.choice(["x", "one/x", "two/x"]) + suffix)
        name = self.chance.choice([name, *self.vacated[-1:]])
        if name not in self.held:
            self.lost += self.gone.pop(name, [])
            self.held[name] = [self.word() for _ in range(1 if name.suffix == ".txt" else 3)]
            self.write(self.home / name, self.held[name])
        self.kb.add(self.home / name)
        return name

    def upload(self):
        uploads, words = Uploads(self.kb.path), [self.word() for _ in range(3)]
        batch = uploads.start()
        self.write(uploads.batch(batch) / "notices.csv", words)
        (place,) = uploads.keep(batch, "beside")
        self.kb.add(place)
        self.held[place.relative_to(self.home)] = words

    def change(self):
        words = self.held[name := self.own_file()]
        self.lost.append(words[at := self.chance.randrange(len(words))])
        words[at] = self.word()
        self.write(self.home / name, words)
        self.read(Path(name.parts[0]))

    def read(self, place):
        self.kb.add(self.home / place, sync=(sync := self.chance.random() < 0.5))
        for name in [name for name in self.gone if sync and name.is_relative_to(place)]:
            self.lost += self.gone.pop(name)

    def delete(self):
        name = self.own_file()
        (self.home / name).unlink()
        self.gone[name] = self.held.pop(name)

    def rename(self):
        """A file or a folder gets another name, or goes into another folder."""
        name, fresh = self.own_file(), f"n{next(self.numbers)}"
        old = self.chance.choice([name, name.parent, Path(name.parts[0])])
        new = self.chance.choice([old.with_stem(fresh), Path(fresh, old.name)])
        (self.home / new).parent.mkdir(exist_ok=True)
        (self.home / old).rename(self.home / new)
        self.held = {
            new / each.relative_to(old) if each.is_relative_to(old) else each: words
            for each, words in self.held.items()
        }
        self.vacated.append(name)
        self.read(self.chance.choice([new, Path(new.parts[0])]))

    def move(self):
        old, self.home = self.home, self.home.with_name(f"home{next(self.numbers)}")
        (move := self.chance.choice([shutil.move, carry]))(old, self.home)
        if move is carry:
            self.gone = {old / name: words for name, words in self.gone.items()}

    def remove(self):
        """A file, or one row of an upload, whose copy goes with it."""
        self.own_file()
        words = self.held.pop(name := self.chance.choice(sorted(self.held)))
        if "uploads" in name.parts[0]:
            self.lost.append(words.pop())
            (hit,) = self.kb.search(self.lost[-1])
            assert self.kb.remove(hit.passage.doc) == 1
            self.gone[name] = words
        else:
            self.lost += words
            assert self.kb.remove(self.home / name) >= len(words)
            (self.home / name).unlink()

    def ask(self):
        self.kb.tables("buy")

    def check(self):
        """The row that all tables share is one document where it has an id."""
        every = self.held | self.gone
        kinds = [name.suffix for name in every]
        words = [word for own in every.values() for word in own]
        words += ["Shared"] * (kinds.count(".tsv") + (".csv" in kinds))
        assert texts(self.kb) == sorted(map(self.text, words))
        assert {it.name: it.documents + it.duplicates for it in self.kb.status().sources} == {
            str(self.home / name): len(own) + (name.suffix != ".txt") for name, own in every.items()
        }
        kept = [*self.home.glob("k.db*"), *self.home.glob("k-uploads/**/*.csv")]
        content = b"".join(file.read_bytes() for file in kept).lower()
        assert [word for word in self.lost if word[5:].encode() in content] == []


@pytest.mark.parametrize("seed", range(5))
def test_no_sequence_loses_doubles_or_leaves_a_document(here, model, seed):
    project = Project(chance := random.Random(seed), model)
    project.add()
    steps = ["upload", "change", "delete", "move", "ask", *["add", "add", "rename", "remove"] * 2]
    for step in chance.choices(steps, k=40):
        getattr(project, step)()
        project.check()
    assert project.kb.check().faults == ()
