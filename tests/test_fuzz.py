"""The first cases of benchmarks/fuzz.py, and the faults that its long run found."""

import runpy
from pathlib import Path

import pytest

from gleanery.core.latex import DEEPEST_LATEX, plain_text

FUZZ = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "fuzz.py"))


@pytest.mark.parametrize("name", FUZZ["TARGETS"])
def test_damaged_input_gives_no_crash_and_no_wrong_offset(name):
    for number in range(400):
        text = FUZZ["case"](name, number)
        try:
            FUZZ["TARGETS"][name].check(text)
        except Exception as error:
            error.add_note(f"case {number}: {text!r}")
            raise


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("names", "A. B.ß"),
        ("citations", "“Wet sand”, with Tom Reed, Tech.“ )A Report 7, May 2003"),
        ("queries", "İzmir fined"),
    ],
)
def test_past_faults(name, text):
    FUZZ["TARGETS"][name].check(text)


def test_latex_that_nests_too_deeply_keeps_its_commands():
    def roots(depth):
        return plain_text(r"\sqrt{" * depth + "x" + "}" * depth)

    assert roots(DEEPEST_LATEX).count("√") == DEEPEST_LATEX
    assert roots(40) == r"\sqrt" * 40 + "x"
