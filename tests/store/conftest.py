import pytest

from gleanery.store import database


@pytest.fixture
def query(here):
    """Asks the default knowledge base for one value, or one column."""

    def ask(sql):
        with database.connect(here / "gleanery.db") as db:
            return db.execute(sql).get

    return ask


@pytest.fixture
def write(here):
    """Writes a text file, and the folders that it is in."""

    def save(name, text):
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text(text, encoding="utf-8")
        return here / name

    return save


@pytest.fixture
def stored(here):
    """The ids in the default knowledge base."""

    def ids():
        with database.connect(here / "gleanery.db") as db:
            return [id for (id,) in db.execute("SELECT id FROM documents ORDER BY id")]

    return ids
