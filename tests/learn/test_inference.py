"""Inference against the enumeration of every path."""

from dataclasses import replace

import numpy as np
import pytest

from gleanery.learn import Example, Span


def cases(problem):
    tagged = problem.model.tag(problem.examples)
    return [(e, t, problem.probabilities(e)) for e, t in zip(problem.examples, tagged, strict=True)]


def span_probabilities(size, paths):
    found = {}
    for start in range(size):
        for end in range(start + 1, size + 1):
            for kind in "xy":
                own = (f"B-{kind}", *[f"I-{kind}"] * (end - start - 1))
                found[Span(start, end, kind)] = sum(
                    p
                    for path, p in paths.items()
                    if path[start:end] == own and path[end : end + 1] != (f"I-{kind}",)
                )
    return found


def test_marginals(problem):
    for example, tagged, paths in cases(problem):
        expected = np.zeros((len(example), 5))
        for path, p in paths.items():
            expected[range(len(path)), problem.labels.numbers(path)] += p
        assert tagged.marginals == pytest.approx(expected)


@pytest.mark.parametrize("least", [1e-6, 0.05, 0.3])
def test_likely_spans_are_the_surest_above_the_threshold_that_do_not_overlap(problem, least):
    for example, tagged, paths in cases(problem):
        spans, expected = span_probabilities(len(example), paths), {}
        for span in sorted(spans, key=spans.get, reverse=True):
            free = all(span.end <= other.start or other.end <= span.start for other in expected)
            if free and spans[span] >= least:
                expected[span] = spans[span]
        found = {replace(s, confidence=1.0): s.confidence for s in tagged.likely_spans(least)}
        assert found == pytest.approx(expected)


def test_a_long_sequence_with_huge_scores_stays_finite(problem):
    features = [{name: 1e4 * problem.random.uniform(-1, 1) for name in "abc"} for _ in range(2000)]
    [tagged] = problem.model.tag([Example(features)])
    assert tagged.marginals.sum(axis=1) == pytest.approx(np.ones(2000))
    assert all(0 <= span.confidence <= 1 for span in tagged.likely_spans(0.3))


def test_nothing_to_tag(problem):
    assert list(problem.model.tag([])) == []
    [tagged] = problem.model.tag([Example([])])
    assert tagged.likely_spans(0.5) == []


def test_a_path_is_possible_and_keeps_to_the_labels_if_bound(problem):
    for _, tagged, paths in cases(problem):
        assert paths[tuple(problem.labels.names[label] for label in tagged.path)] > 0
    last = problem.labels.names[-1]
    [tagged] = problem.model.tag([Example([["a"]] * 3, [None, last, None])], bound=True)
    assert problem.labels.names[tagged.path[1]] == last
