"""Reading several files at once."""

import threading
from email.message import EmailMessage
from itertools import count
from pathlib import Path

from gleanery.formats import ahead
from gleanery.formats.dispatch import read_files
from gleanery.formats.encoding import decoding
from gleanery.formats.fields import FieldNames
from gleanery.formats.source import Source
from gleanery.formats.walk import walk


def test_several_readers_give_what_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(ahead, "MOST_HELD", 5_000)
    for number in range(20):
        (tmp_path / f"{number:02}.md").write_text(f"Tin rose {number} times. " * (20 - number))
    mail = EmailMessage()
    mail.set_content("See the note.")
    mail.add_attachment("Zinc fell. " * 50_000, filename="note.txt")
    (tmp_path / "05.eml").write_bytes(bytes(mail))
    (tmp_path / "07.docx").write_bytes(b"PK\3\4 cut short")
    (tmp_path / "08.txt").write_text("Lead was flat.")
    (tmp_path / "09a.md").write_bytes("Le café a été acheté à côté.".encode("cp1252"))

    def read(workers):
        with decoding(None) as decoded:
            return list(read_files(walk([tmp_path], ()), FieldNames(), workers)), decoded.notes

    found, notes = read(2)
    assert (found, notes) == read(1) and len(found) == 25 and "09a.md" in notes[0]


def readers_of(files):
    def read(source):
        yield threading.current_thread()

    turns = ahead.read_ahead(files, read, lambda _: True, 2)
    return (next(items) for _, items in turns)


def test_a_few_small_files_start_no_more_readers():
    files = [Source(Path(), "a.pdf", data=b"x")] * 5
    assert set(readers_of(files)) == {threading.current_thread()}


def test_only_a_few_files_are_taken_ahead_and_a_download_is_read_before_the_next():
    taken = count()
    endless = (Source(Path(), "a.pdf", data=b"x") for _ in taken)
    assert next(readers_of(endless)) != threading.current_thread()
    assert next(taken) == ahead.FEWEST_AHEAD + 1
    downloads = (Source(Path(), "a.pdf", "s3://a/a.pdf", b"x") for _ in taken)
    before = next(taken)
    next(readers_of(downloads))
    assert next(taken) == before + 2
