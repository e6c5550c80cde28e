import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gleanery import GleaneryError, UsageError
from gleanery.export import files


def test_a_failed_write_leaves_the_old_file_and_no_draft(here, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("ha")
        raise OSError(errno.ENOSPC, "No space left on device")

    (here / "out.csv").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(GleaneryError, match="No space left"):
        files.write(here / "out.csv", "half")
    assert {file.name: file.read_text() for file in here.iterdir()} == {"out.csv": "old"}


def test_a_link_is_followed_and_permissions_are_kept(here):
    (here / "real.csv").touch(0o600)
    (here / "link.csv").symlink_to("real.csv")
    files.write(here / "link.csv", "new")
    assert (here / "real.csv").read_text() == "new"
    assert (here / "real.csv").stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(here):
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as thread:
        received = thread.submit((here / "pipe").read_text)
        files.write(here / "pipe", "new")
    assert received.result() == "new"


@pytest.mark.parametrize("name", ["gleanery.db", "link.csv", "gleanery.db-wal"])
def test_the_knowledge_base_is_refused_under_any_name(kb, here, name):
    (here / "link.csv").symlink_to(kb.path)
    with pytest.raises(UsageError, match="Won't write over"):
        files.check(Path(name), kb.path)
