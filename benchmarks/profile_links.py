"""Score profiles with and without what the other miners have saved in a knowledge base.

    python benchmarks/profile_links.py KB PROFILES

PROFILES is a `profiles.jsonl`, as `profile_weights.py` describes it. Run the other miner first.
"""

import argparse
import json
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

from profile_weights import is_right

import gleanery
from gleanery.miners.profiles import sources


def score(kb, profiles):
    """Of each cell's first value, where the cell has an answer."""
    columns = sorted({name for each in profiles for name, right in each["fields"].items() if right})
    found = kb.profiles(columns, names=[each["name"] for each in profiles if "name" in each])
    rows = {row.subject: row for row in found}
    rows |= {place.doc: row for row in found for place in row.fact.fields["subject"][0].evidence}
    right = given = wanted = 0
    for each in profiles:
        row = rows[each.get("name") or each.get("id") or each["subject"]]
        for name, values in each["fields"].items():
            first = row.cells.get(name, ())[:1] if values else ()
            right += any(is_right(value.text, values) for value in first)
            given, wanted = given + len(first), wanted + bool(values)
    return f"{right} right of {given}, and {wanted} wanted: F1 {2 * right / (given + wanted):.3f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("kb", type=Path)
    parser.add_argument("profiles", type=Path)
    given = parser.parse_args()
    profiles = list(map(json.loads, given.profiles.read_text().splitlines()))
    kb = gleanery.KnowledgeBase(given.kb)
    for name, hidden in (("without", patch.object(sources, "facts", lambda _: ())), ("with", None)):
        with hidden or nullcontext():
            print(f"{name}: {score(kb, profiles)}")


if __name__ == "__main__":
    main()
