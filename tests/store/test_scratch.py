import stat
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import coo_array

from gleanery.store.scratch import Scratch


@pytest.fixture
def scratch():
    with closing(Scratch()) as own:
        yield own


@pytest.mark.parametrize("height", [3, 2**31 - 1])
def test_tables_add_up_and_come_in_whole_rows(scratch, monkeypatch, height):
    monkeypatch.setattr("gleanery.store.scratch.AT_ONCE", 50)
    rng, rows = np.random.default_rng(1), np.linspace(0, height - 1, 20).astype(int)
    tables = [(rng.choice(rows, n), *rng.integers(1, 40, (2, n))) for n in (0, 30, 200, 7, 90)]
    parts = list(scratch.sum(tables, height))
    rows, columns, counts = map(np.concatenate, zip(*tables, strict=True))
    expected = coo_array((counts, (rows, columns)))
    expected.sum_duplicates()
    assert np.array_equal(np.hstack(parts), [expected.row, expected.col, expected.data])
    assert sum(len(set(part.rows)) for part in parts) == len(set(rows))
    assert len(parts) > 1


def test_a_shortlist_keeps_the_first_of_each_key_and_the_worthiest_in_order(scratch):
    words = ["tin", "ash", "tin!", "elm", "TIN", "tin?", "oak"]

    def shortlist(room):
        entries = ((word, word.lower(), 2) for word in words)
        kept, left_out = scratch.shortlist(
            entries, room, lambda word: [word[:3]], lambda _, times: times[0] - 1
        )
        return list(kept), left_out

    assert shortlist(12) == (["tin", "ash", "tin!", "elm", "tin?", "oak"], 0)
    assert shortlist(7) == (["tin", "tin!", "tin?"], 3)


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="It lists the open files.")
def test_its_file_has_no_name_and_is_its_owners_alone(monkeypatch):
    monkeypatch.setattr("gleanery.store.scratch._CACHE_KB", 10)

    def opened():
        return {each.resolve(): each for each in Path("/proc/self/fd").iterdir() if each.is_file()}

    before = opened()
    with closing(Scratch()) as scratch:
        scratch.shortlist([("private" * 100_000, None, 1)], 1, list, max)
        (file,) = (link.stat() for name, link in opened().items() if name not in before)
        assert (file.st_nlink, stat.S_IMODE(file.st_mode)) == (0, 0o600)
