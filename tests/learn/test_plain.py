import json

import pytest

from gleanery import GleaneryError
from gleanery.learn import from_plain, to_plain


def test_a_model_survives_json(problem):
    copy = from_plain(json.loads(json.dumps(to_plain(problem.model))))
    assert to_plain(copy) == to_plain(problem.model)
    for ours, theirs in zip(*(m.tag(problem.examples) for m in (problem.model, copy)), strict=True):
        assert ours.likely_spans(0.1) == theirs.likely_spans(0.1)


def test_every_damaged_field_is_refused(problem):
    plain = to_plain(problem.model)
    for field, value in plain.items():
        damaged = [{name: kept for name, kept in plain.items() if name != field}]
        damaged += [plain | {field: other} for other in (None, "text", 7, {}, [None], [[1]], [[]])]
        if isinstance(value, list):
            damaged += [plain | {field: [odd, *value[1:]]} for odd in (float("nan"), 10**400, True)]
            damaged.append(plain | {field: value[1:]})
        for data in damaged:
            with pytest.raises(GleaneryError, match="The model can't be read"):
                from_plain(data)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "its format is 2"),
        ({"weight_parts": [99]}, "whole numbers from 0 to 9"),
        ({"conjunctions": [["a", "z"]]}, "a feature that isn't listed"),
        ({"features": ["a", "a"]}, "listed twice"),
        ({"only_after": [["O", "B-x"]]}, "order of labels"),
        ({"only_after": []}, "order of labels"),
    ],
)
def test_the_message_names_the_cause(problem, change, message):
    with pytest.raises(GleaneryError, match=message):
        from_plain(to_plain(problem.model) | change)
