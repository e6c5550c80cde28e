"""How often the general model cuts plain-text references into the right fields, each alone.

The file has a JSON object a line, with `text`, `title`, `authors` (as written), `year` and `venue`,
and perhaps `segments`: pairs of a field's name and its text, for the volume and the pages.
Example: python benchmarks/citations.py references.jsonl --errors title
"""

import argparse
import json
import re
from collections import Counter
from html import escape
from pathlib import Path

from gleanery.core.folding import fold
from gleanery.formats.page import parse_page
from gleanery.miners.papers.entries import Listing

FIELDS = ("title", "authors", "year", "venue", "volume", "pages")
NO_CONTENT = {"in", "the", "and", "et", "al"}


def read(text: str) -> dict[str, str]:
    page = parse_page("", "https://example.org/", f"<h1>Publications</h1><p>{escape(text)}")
    fields = next((citation.fields for citation in Listing(page).citations), {})
    places = {name: [each.evidence[0] for each in values] for name, values in fields.items()}
    return {name: page.text[own[0].start : own[-1].end] for name, own in places.items()}


def key(text: object) -> list[str]:
    return [word for word in fold(str(text)).split() if word not in NO_CONTENT]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--errors", choices=FIELDS, help="print the mistakes in this field")
    arguments = parser.parse_args()
    right, labelled = Counter[str](), Counter[str]()
    for line in arguments.file.read_text(encoding="utf-8").splitlines():
        truth = json.loads(line)
        segments = dict(truth.get("segments", ()))
        for name, most in (("volume", 1), ("pages", 2)):
            truth[name] = " ".join(re.findall(r"\d+", segments.get(name, ""))[:most])
        found = read(truth["text"])
        for name in filter(truth.get, FIELDS):
            labelled[name] += 1
            if key(found.get(name, "")) == key(truth[name]):
                right[name] += 1
            elif name == arguments.errors:
                print(f"{truth['text']}\n  found {found.get(name)!r}, not {truth[name]!r}")
    for name, count in labelled.items():
        print(f"{name}: {right[name] / count:.3f} of {count}")


if __name__ == "__main__":
    main()
