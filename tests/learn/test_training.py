from dataclasses import replace

import numpy as np
import pycrfsuite
import pytest

from gleanery.learn import Example, Labels, Training, examples, to_plain, train

LABELS = Labels.bio(["father", "employer"])
THOROUGH = Training(iterations=500, tolerance=1e-9)


def accuracy(model, tests):
    best = ([model.labels.names[n] for n in t.marginals.argmax(axis=1)] for t in model.tag(tests))
    return np.mean([labels == e.labels for e, labels in zip(tests, best, strict=True)])


def losses(*args, **options):
    found = []
    train(*args, progress=found.append, **options)
    return found


def test_loss_is_the_marginal_likelihood_by_enumeration(problem):
    expected = 0
    for example in problem.examples:
        paths = problem.probabilities(example)
        allowed = sum(p for path, p in paths.items() if problem.fits(path, example.labels))
        expected -= example.weight * np.log(allowed)
    assert problem.likelihood(problem.vector)[0] == pytest.approx(expected)


def test_gradient_matches_finite_differences(problem):
    likelihood, vector = problem.likelihood, problem.vector
    steps = 1e-5 * np.eye(len(vector))
    numerical = [(likelihood(vector + s)[0] - likelihood(vector - s)[0]) / 2e-5 for s in steps]
    assert likelihood(vector)[1] == pytest.approx(numerical, abs=1e-6)


def test_same_optimum_as_crfsuite(phrases, tmp_path):
    """CRFsuite has no weights for a sequence's edges, so here a stop at each end absorbs them."""
    data = [
        Example([{"stop": 1e2}, *(dict.fromkeys(f, 1.0) for f in e.features), {"stop": 1e2}], y)
        for e in phrases(30)
        for y in [["stop", *e.labels, "stop"]]
    ]
    trainer = pycrfsuite.Trainer(verbose=False)
    for example in data:
        trainer.append(example.features, example.labels)
    every = {"feature.possible_states": True, "feature.possible_transitions": True}
    trainer.set_params({"c1": 0, "c2": 0.5, "epsilon": 1e-8, "delta": 1e-9, **every})
    trainer.train(str(tmp_path / "model"))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(tmp_path / "model"))

    names = tuple(tagger.labels())
    labels, found = Labels(names, tuple((name,) for name in names)), []
    model = train(data, labels, replace(THOROUGH, common_from=0), progress=found.append)
    assert found[-1] == pytest.approx(trainer.logparser.last_iteration["loss"], rel=1e-3)
    for example, tagged in zip(data, model.tag(data), strict=True):
        tagger.set(example.features)
        theirs = [[tagger.marginal(y, at) for y in labels.names] for at in range(len(example))]
        assert tagged.marginals == pytest.approx(np.array(theirs), abs=5e-3)


def test_learns_from_partial_labels(phrases):
    data = [
        replace(e, labels=[y if (n + at) % 2 else None for at, y in enumerate(e.labels)])
        for n, e in enumerate(phrases(100))
    ]
    assert accuracy(train(data, LABELS), phrases(50, seed=1)) > 0.95


def test_an_adapted_model_keeps_what_its_prior_knows(phrases):
    general = train(phrases(100), LABELS)

    def blind(examples):
        scored = ((e, general.scores(general.vocabulary.encode([e]))) for e in examples)
        return [replace(e, features=[["page"]] * len(e), prior=scores) for e, scores in scored]

    adapted = train(blind(phrases(3, seed=2)), LABELS, transitions=general.transitions)
    assert accuracy(adapted, blind(phrases(50, seed=1))) > 0.95


def test_a_weight_counts_as_repetition(phrases):
    first, *rest = phrases(10)
    settings = replace(THOROUGH, common_from=0)
    weighted = losses([replace(first, weight=3), *rest], LABELS, settings)
    assert weighted[-1] == pytest.approx(losses([first] * 3 + rest, LABELS, settings)[-1])


def test_batches_change_nothing(phrases, monkeypatch):
    whole = losses(phrases(30), LABELS, Training(iterations=8))
    monkeypatch.setattr(examples, "BATCH_TOKENS", 20)
    assert losses(phrases(30), LABELS, Training(iterations=8)) == pytest.approx(whole)


def test_same_input_gives_the_same_model_whatever_the_order_of_features(phrases):
    turned = [replace(e, features=[f[::-1] for f in e.features]) for e in phrases(20)]
    assert to_plain(train(phrases(20), LABELS)) == to_plain(train(turned, LABELS))


def test_a_group_shares_what_its_members_learn(phrases):
    labels = Labels.bio(["father", "employer", "uncle"], {"father": ["kin"], "uncle": ["kin"]})
    weights = train(phrases(60), labels).weights_of("before=son")
    assert weights["B-father"] > weights["B-uncle"] > weights["B-employer"]


@pytest.mark.parametrize(
    ("example", "message"),
    [
        (Example([["a"], ["b"]], ["O", "I-father"]), "no possible sequence"),
        (Example([["a"], ["b"]], [{"O", "B-employer"}, "I-father"]), "no possible sequence"),
        (Example([["a"]], ["B-aunt"]), "'B-aunt' is not one of the labels"),
        (Example([{"a": float("nan")}], ["O"]), "finite"),
        (Example([["a"]], [None]), "no example has a label"),
    ],
)
def test_impossible_examples_are_refused(example, message):
    with pytest.raises(ValueError, match=message):
        train([example], LABELS)
