import random
from collections import Counter
from itertools import combinations

from gleanery.compute.pool import Pool
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention
from gleanery.miners.columns.slots import Slot
from gleanery.miners.events import subtrees
from gleanery.miners.events.frames import Branch, Clause, Frame
from gleanery.miners.events.settings import SETTINGS

TYPES = Hierarchy()
FRAME = Frame("buy", "buy", "verb")


def random_clauses(count):
    chance = random.Random(3)
    labels = [f"label{n}" for n in range(30)]
    weights = [1 / (n + 1) ** 2 for n in range(30)]

    def branch(label):
        return Branch(Slot(label), Mention("x", chance.choice(["Person", "City"]), "name", ()))

    return [
        Clause(
            None, 0, None, FRAME, "happened", [*map(branch, chance.choices(labels, weights, k=5))]
        )
        for _ in range(count)
    ]


def test_pruned_counting_finds_just_the_frequent_subtrees():
    clauses = random_clauses(2000)
    every = Counter(
        subtrees.Pattern(FRAME, twigs)
        for clause in clauses
        for size in range(1, SETTINGS.most_branches + 1)
        for twigs in combinations(sorted({subtrees.twig(b, TYPES) for b in clause.branches}), size)
    )
    frequent = {p: n for p, n in every.items() if n * SETTINGS.clauses_per_occurrence >= 2000}
    assert subtrees.count(clauses, TYPES, Pool(1), prune=False) == every
    assert subtrees.count(clauses, TYPES, Pool(1)) == frequent
    assert 0 < len(frequent) < len(every)


def test_a_pattern_that_is_everywhere_is_dropped_unless_it_was_asked_for():
    clauses = random_clauses(50)
    [(common, _)] = subtrees.count(clauses, TYPES, Pool(1)).most_common(1)
    background = subtrees.Background(Counter({common: 100}), sampled=500, sentences=10_000)
    assert common not in subtrees.Patterns(clauses, background, [], TYPES, Pool(1)).scores
    assert (
        subtrees.Patterns(clauses, background, ["buy"], TYPES, Pool(1)).scores[common].overall
        == 2000
    )
