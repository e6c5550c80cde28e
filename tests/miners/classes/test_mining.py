import random
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

from gleanery.compute.pool import Pool
from gleanery.core.documents import MarkedUp
from gleanery.core.protocols import quiet
from gleanery.miners.classes import clusters, miner, strict, variants
from gleanery.miners.classes.declaration import CLASSES
from gleanery.miners.classes.options import Options
from gleanery.miners.classes.survey import Survey
from gleanery.store.scratch import Scratch

TOWNS = ["Aldwyck", "Fennick", "Morrowgate", "Quarrow", "Selby", "Tarnbridge"]
LANDS = ["Borvia", "Caldoria", "Drusland", "Estmark", "Velmora", "Zanthia"]


@pytest.fixture
def mine(model):
    def classes(*texts, queries=(), **options):
        batches = [[MarkedUp(f"d{n}", "", text) for n, text in enumerate(texts)]]
        with closing(Scratch()) as scratch:
            survey = Survey(batches, model, Pool(1), quiet, scratch)
            found = miner.mine(survey, [], list(queries), [], Options(**options))
        return {each.name: each for each in CLASSES.answer(Options(), [found], Path())}

    return classes


def texts(found):
    return sorted(instance.text for instance in found.instances)


def listed(label, names):
    return f"We know {label} such as {', '.join(names[:-1])} and {names[-1]}."


def test_the_label_that_other_statements_bear_out_gets_the_list(mine):
    found = mine(
        listed("towns", TOWNS[:5]),
        listed("countries", LANDS[:5]),
        f"We saw towns in countries such as {LANDS[0]}, {LANDS[1]} and {LANDS[5]}.",
        f"We saw towns in several countries, such as {TOWNS[0]}, {TOWNS[1]} and {TOWNS[5]}.",
        min_confidence=0.7,
    )
    assert (texts(found["towns"]), texts(found["countries"])) == (TOWNS, LANDS)


def test_a_list_brings_in_the_company_that_instances_keep(mine):
    found = mine(
        listed("towns", TOWNS[:3]),
        listed("towns", TOWNS[2:5]),
        f"The road links {TOWNS[0]}, {TOWNS[5]}, {TOWNS[3]} and {TOWNS[4]}.",
    )
    newcomer = next(each for each in found["towns"].instances if each.text == TOWNS[5])
    assert newcomer.found_by == ("list",)
    assert newcomer.evidence[0].doc == "d2"


def test_a_list_is_read_without_its_marks_and_quoted_with_them(mine):
    stored = f"{TOWNS[0]},[4] Tarn\xadbridge, {TOWNS[3]}<del> Cross</del> and {TOWNS[4]}"
    known = listed("towns", TOWNS[:3]), listed("towns", TOWNS[2:5])
    found = mine(*known, f"<b>The road</b> links {stored}.")
    newcomer = next(each for each in found["towns"].instances if each.text == TOWNS[5])
    assert newcomer.evidence[0].quote == stored


def test_classes_nest_and_empty_labels_sink(mine):
    found = mine(
        listed("coastal towns", TOWNS[:4]),
        listed("many other coastal towns", TOWNS[1:5]),
        listed("things", TOWNS),
        listed("towns", TOWNS[3:]),
        listed("things", LANDS),
    )
    assert {name: each.parent for name, each in found.items()} == {
        "towns": None,
        "coastal towns": "towns",
    }
    assert texts(found["towns"]) == TOWNS


def test_a_name_with_and_stays_whole(mine):
    found = mine(
        "We know firms such as Orvexa, Brackwell and Finch, Nimbrel and Halvorne.",
        "We know firms such as Voltaine and Brackwell and Finch.",
    )
    names = ["Brackwell and Finch", "Halvorne", "Nimbrel", "Orvexa", "Voltaine"]
    assert texts(found["firms"]) == names


def test_variants_merge(mine):
    found = mine(
        "We use minerals such as sulphur, rock-salt, mica and talc.",
        "We sell minerals such as sulfur, rock salt and gypsum. We like sulfur and rock salt.",
    )
    spellings = {each.text: each.variants for each in found["minerals"].instances}
    assert (spellings["sulfur"], spellings["rock salt"]) == (("sulphur",), ("rock-salt",))
    assert len(spellings) == 5


@pytest.mark.parametrize(("one", "other"), [("C", "C++"), ("C++", "C#"), ("tour", "tor")])
def test_different_things_are_no_variants(one, other):
    assert variants.key(one) != variants.key(other)


def test_senses_separate(mine):
    chemical = ["boron", "carbon", "cobalt", "helium", "neon", "sodium", "zinc"]
    story = ["dialogue", "humor", "irony", "plot", "suspense", "tragedy"]
    frames = {
        "Atoms of {} decay.|We melted {} slowly.|Isotopes with {} exist.": chemical,
        "Her novel lacks {} entirely.|Readers enjoy {} most.|A tale needs {} too.": story,
    }
    uses = [f.format(n) for own, names in frames.items() for f in own.split("|") for n in names]
    found = mine(
        "\n\n".join(uses * 2),
        listed("chemical elements", chemical[:5]),
        listed("elements", chemical[2:]),
        listed("elements of a story", story),
        listed("elements of a story", story[::-1]),
        listed("elements", story[1:] + story[:1]),
    )
    assert texts(found["elements"]) == chemical
    assert texts(found["elements (of a story)"]) == story


def test_strict_takes_the_first_item_of_two_patterns_if_it_is_a_whole_query(mine):
    found = mine(
        f"We know old towns such as {TOWNS[0]} and {TOWNS[1]}.",
        f"We know old towns, including {TOWNS[2]}.",
        f"We know old towns such as {TOWNS[3]}.",
        f"We know old towns like {TOWNS[4]}.",
        f"Old towns such as {TOWNS[5]} are small.",
        queries=[(town.lower(), 1) for town in TOWNS if town != TOWNS[3]],
        strict=True,
        min_instances=1,
    )
    assert {name: texts(each) for name, each in found.items()} == {"old towns": TOWNS[:3:2]}


def test_j_wants_a_share_of_the_cluster_and_k_few_clusters():
    sizes = Counter({0: 100, 1: 100})
    assert strict.passing([0, 1, 2], [0, 0, 1], sizes, Counter()) == [0, 1]
    spread = list(range(30))
    assert strict.passing(spread, spread, Counter(spread), Counter()) == []
    assert strict.passing(spread[1:], spread, Counter(spread), Counter()) == spread[1:]


def test_neighbours_are_those_of_all_pairs_where_no_posting_is_cut():
    rng = np.random.default_rng(3)
    dense = rng.random((50, 30)) * (rng.random((50, 30)) < 0.2)
    near = clusters.neighbours(csr_array(dense), np.full(50, 10**9), Pool(1))
    products = dense @ dense.T
    np.fill_diagonal(products, 0)
    assert [next(iter(near[row]), 0) for row in range(50)] == products.argmax(axis=1).tolist()


def test_the_order_of_sentences_does_not_change_the_instances(mine):
    said = [listed("towns", TOWNS[n : n + 3]) for n in range(4)]
    shuffled = random.Random(1).sample(said, len(said))
    assert texts(mine(*said)["towns"]) == texts(mine(*shuffled)["towns"]) == TOWNS


def test_a_capitalised_plural_in_a_list_is_the_noun_of_a_sentence(mine):
    found = mine(
        "Fruits:\n- Plums\n- Pears\n- Quinces\n- Figs",
        "We sell fruits such as plums, pears and limes.",
        min_confidence=0.5,
    )
    assert len(found["fruits"].instances) == 5


def test_the_fields_of_a_form_are_no_list(mine):
    assert not mine("Borders:\nClimate: mild\nCoastline: none\nTerrain: flat\nSoil: clay")


@pytest.mark.parametrize(("newcomers", "rare", "shown"), [(20, 0, 70), (1, 0, 50), (1, 1, 51)])
def test_a_large_class_keeps_its_long_tail_but_no_lone_stranger(mine, newcomers, rare, shown):
    starts = ["Ald", "Bor", "Cal", "Dru", "Est", "Fen", "Gor", "Hal", "Ith", "Jor"]
    names = [a + b for b in ("wyck", "via", "mark", "holm", "gate", "ford", "by") for a in starts]
    known, new = names[:50], names[50 : 50 + newcomers]
    said = [listed("towns", known[at : at + 5]) for at in range(0, 50, 5)]
    said += [listed("towns", [name, *known[:2]]) for name in new]
    said += [f"We drove to {name} today. " * 120 for name in known]
    assert len(mine(*said, rare=bool(rare))["towns"].instances) == shown
