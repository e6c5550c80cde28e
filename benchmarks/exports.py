"""The CPU time of each export of an invented event table, at two sizes.

XLSX is also set against bare XlsxWriter on the workbook's own cells, with the same options,
and its peak memory is traced at the smaller size.

python benchmarks/exports.py [ROWS [FORMAT...]]
"""

import gc
import io
import sys
import time
import tracemalloc
from dataclasses import replace
from datetime import date
from pathlib import Path

from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from gleanery.core.documents import Document, Evidence
from gleanery.core.facts import Fact, Result, Value
from gleanery.core.sheets import Column
from gleanery.miners.events.declaration import EVENTS
from gleanery.miners.events.findings import EventTable, saved

COLUMNS = (
    Column("buyer", "Company"),
    Column("bought", "Company"),
    Column("price", "Money", "money"),
)
SMALLER = 10


def invented(size):
    rows, documents = [], {}
    for n in range(size):
        words = f"Alder {n % 997} Corp", f"Birch {n} Inc", f"${n + 1} million"
        text = "{} bought {} for {}, it said after long talks.".format(*words)
        id = f"d{n}"
        documents[id] = Document(id, text, f"Deal {n}", "2024-03-05", {"outlet": "Gazette"})
        a, b, c = (Evidence(id, "text", text.index(w), text.index(w) + len(w), w) for w in words)
        cells = {
            "buyer": (Value(a.quote, "Company", (a,), None, a.quote),),
            "bought": (Value(b.quote, "Company", (b,), None, b.quote),),
            "price": (
                Value(c.quote, "Money", (c,), {"amount": (n + 1) * 10**6, "currency": "USD"}),
            ),
        }
        sentence = Evidence(id, "text", 0, len(text), text)
        rows.append(Fact("buy", cells, 0.9, (sentence,), ("buy",), "happened", id=f"q-{n:08x}"))
    facts, tables = saved([EventTable("buy", COLUMNS, tuple(rows))])
    result = Result(facts, report={"tables": tables})
    return replace(EVENTS.answer(EVENTS.options(query="buy"), [result], Path()), loaded=documents)


def measured(call, *arguments):
    gc.collect()
    start = time.process_time()
    content = call(*arguments)
    return time.process_time() - start, content


def bare_workbook(sheets):
    """By the method for each type, which is faster than `write_row`."""
    with Workbook(io.BytesIO(), {"constant_memory": True, "use_zip64": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            write = {str: sheet.write_string, float: sheet.write_number, date: sheet.write_datetime}
            for number, row in enumerate(rows):
                for at, cell in enumerate(row):
                    if cell != "":
                        write[type(cell)](number, at, cell)


def cells_of(workbook):
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    return [
        book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    ]


def peak_bytes(call, *arguments):
    tracemalloc.start()
    call(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(rows, *formats):
    tiny, small, large = invented(1), invented(rows // SMALLER), invented(rows)
    yield f"| Format | {rows:,} rows, s | MB | Time against {rows // SMALLER:,} rows |"
    for format in formats or large.formats:
        tiny.render(format)  # Imports its writer.
        before, _ = measured(small.render, format)
        seconds, content = measured(large.render, format)
        yield f"| {format} | {seconds:.1f} | {len(content) / 1e6:.0f} | {seconds / before:.1f} |"
        if format == "xlsx":
            bare, _ = measured(bare_workbook, cells_of(content))
            yield f"| xlsx against bare XlsxWriter | {seconds / bare:.2f} times | | |"
            peak = peak_bytes(small.render, format) / (rows // SMALLER)
            yield f"| xlsx, memory for each row | | {peak:.0f} bytes | |"


if __name__ == "__main__":
    gc.disable()  # As the commands do.
    size, *formats = sys.argv[1:] or [50_000]
    for line in measure(int(size), *formats):
        print(line, flush=True)
