import pytest

from gleanery.store import database


@pytest.fixture
def query(here):
    """Asks the default knowledge base for one value, or one column."""

    def ask(sql):
        with database.connect(here / "gleanery.db") as db:
            return db.execute(sql).get

    return ask
