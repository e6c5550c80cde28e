"""What each page's own model adds: a site's papers without `paper rules`, and with it.

Example: python benchmarks/paper_induction.py data/sites data/websites --scorer score/

A site's folder has `site.tar.gz`, and the answers in `papers.jsonl` and `unjudged.jsonl`. The
scorer's folder has `sites.py`, which compares an answer with them. No library is used.
"""

import argparse
import sys
import tarfile
import tempfile
from importlib import import_module
from pathlib import Path

from gleanery import KnowledgeBase

RUNS = {"general model alone": ["paper rules"], "with the pages' own": []}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="sites' folders, or folders of them")
    parser.add_argument("--scorer", type=Path, required=True)
    given = parser.parse_args()
    sys.path.insert(0, str(given.scorer))
    scorer = import_module("sites")
    totals = dict.fromkeys(RUNS, scorer.Tally())
    for folder in sorted(f.parent for data in given.data for f in data.rglob("papers.jsonl")):
        with tempfile.TemporaryDirectory() as name, tarfile.open(folder / "site.tar.gz") as archive:
            archive.extractall(name, filter="data")
            kb = KnowledgeBase(Path(name) / "site.db", workers=1)
            for run, without in RUNS.items():
                found = kb.site(Path(name) / "site", without=without).to_dict()
                tally = scorer.score_site(found, folder)["papers"]
                totals[run] += tally
                print(f"{folder.name:<20} {run:<20} {tally}", flush=True)
    for run, tally in totals.items():
        print(f"{'all':<20} {run:<20} {tally}")


if __name__ == "__main__":
    main()
