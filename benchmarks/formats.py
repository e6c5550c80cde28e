"""What reading the same invented documents costs in each format, as a ratio to JSON Lines, and how
fast `add` takes folders of PDF and Word files, beside the bare libraries' text.

Example: python benchmarks/formats.py --documents 2000 --files 300
"""

import argparse
import json
import random
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import docx
import openpyxl
import psutil
import pyarrow
import pyarrow.parquet
import pypdfium2
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate

from gleanery import KnowledgeBase
from gleanery.formats.dispatch import read
from gleanery.formats.fields import FieldNames

WORDS = "the firm Alder bought a well-known mill near Birchton for cash after long talks"
SEPARATOR = "From ada@example.org Tue Mar  5 10:00:00 2024"


def write_files(folder: Path, texts: list[str]) -> Iterator[Path]:
    rows = [{"text": text} for text in texts]
    (folder / "a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "a.json").write_text(json.dumps(rows))
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), folder / "a.parquet")
    book = openpyxl.Workbook()
    for text in ["text", *texts]:
        book.active.append([text])
    book.save(folder / "a.xlsx")
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.txt", text)
    (folder / "a.mbox").write_text("".join(f"{SEPARATOR}\nSubject: A\n\n{t}\n\n" for t in texts))
    write_pdf(folder / "a.pdf", texts)
    for extension in ("jsonl", "json", "parquet", "xlsx", "zip", "mbox", "pdf"):
        yield folder / f"a.{extension}"


def processor_seconds() -> float:
    """Of this process and its children, living or not."""
    own = psutil.Process()
    return sum(own.cpu_times()[:4]) + sum(sum(child.cpu_times()[:2]) for child in own.children())


def invented(chance: random.Random, count: int) -> list[str]:
    return [" ".join(chance.choices(WORDS.split(), k=200)) + "." for _ in range(count)]


def write_pdf(path: Path, texts: list[str]) -> None:
    style = ParagraphStyle("body", spaceAfter=8)
    SimpleDocTemplate(str(path)).build([Paragraph(text, style) for text in texts])


def write_docx(path: Path, texts: list[str]) -> None:
    """With several runs in a paragraph, as editing leaves them."""
    file = docx.Document()
    for text in texts:
        paragraph = file.add_paragraph()
        for number, start in enumerate(range(0, len(text), 150)):
            paragraph.add_run(text[start : start + 150]).italic = number % 2 == 1
    file.save(str(path))


def bare_pdf(path: Path) -> str:
    with pypdfium2.PdfDocument(path) as file:
        return "\n".join(page.get_textpage().get_text_range() for page in file)


def bare_docx(path: Path) -> str:
    return "\n".join(paragraph.text for paragraph in docx.Document(str(path)).paragraphs)


LIBRARIES = {
    "pdf": ("pypdfium2", write_pdf, bare_pdf),
    "docx": ("python-docx", write_docx, bare_docx),
}


def measure(folder: Path, files: int = 300) -> Iterator[str]:
    """A line for each format, of files that have 1 to 15 pages."""
    for extension, (_, write, _) in LIBRARIES.items():
        (own := folder / extension).mkdir()
        chance = random.Random(0)
        for number in range(files):
            write(own / f"{number}.{extension}", invented(chance, chance.randrange(4, 60)))
        yield folder_figure(own, extension)


def folder_figure(folder: Path, extension: str) -> str:
    """The whole `add`, with the start of its readers and with the search index."""
    library, _, bare = LIBRARIES[extension]
    paths = sorted(folder.iterdir())
    start, cpu = time.perf_counter(), time.process_time()
    size = sum(len(bare(path)) for path in paths)
    plain, plain_cpu = time.perf_counter() - start, time.process_time() - cpu
    kb = KnowledgeBase(folder.with_suffix(".db"))
    start, cpu = time.perf_counter(), processor_seconds()
    kb.add(folder)
    seconds, cpu = time.perf_counter() - start, processor_seconds() - cpu
    return (
        f"add of {len(paths):,} .{extension} files: {size / seconds / 1e6:.2f} MB/s of text, "
        f"{library} on one core {size / plain / 1e6:.2f}: {plain / seconds:.2f} of its rate "
        f"({plain_cpu / cpu:.2f} in CPU time, {cpu / seconds:.1f} cores busy)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=2000, help="of 200 words each")
    parser.add_argument("--files", type=int, default=300, help="in each folder")
    given = parser.parse_args()
    texts = invented(random.Random(0), given.documents)
    plain = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for path in list(write_files(Path(folder), texts)):
            for _ in range(2):  # The first reading imports the libraries.
                start = processor_seconds()
                found = sum(len(item.document.text) for item in read([path], FieldNames()))
                seconds = processor_seconds() - start
            plain = plain or seconds
            print(f"{path.suffix:9} {seconds / plain:6.1f} x  {found / seconds / 1e6:6.1f} MB/s")
        for line in measure(Path(folder), given.files):
            print(line, flush=True)


if __name__ == "__main__":
    main()
