import json
import random
from dataclasses import replace

import pytest

from gleanery import GleaneryError
from gleanery.core.corrections import Correction
from gleanery.core.documents import Document
from gleanery.core.facts import Fact
from gleanery.core.rows import Facts
from gleanery.core.sheets import Column, Sheet
from gleanery.corrections import anchors, review
from gleanery.corrections.matching import alike, in_terms_of
from gleanery.corrections.weighing import weighed
from gleanery.miners.events.declaration import EVENT


def facts(count, confidence, pattern, **more):
    return [Fact("buy", {}, confidence, (), (), patterns=(pattern,), **more)] * count


def reweigh(rows, threshold):
    found = Facts(rows)
    found.weigh(*weighed(found, [Sheet.of(rows[0].predicate, EVENT)], threshold))
    return found


def shown(found, pattern):
    return sum(not f.hidden and not f.corrected for f in found if f.patterns == (pattern,))


GOOD, BAD = "buy(obj: FIRM)", "buy(obj: FOOD)"


def test_verdicts_move_like_items_across_the_threshold():
    table = [
        *facts(50, 0.45, GOOD, hidden="doubtful"),
        *facts(20, 0.55, BAD),
        *facts(200, 0.8, "x"),
    ]
    verdicts = [
        *facts(4, 0.45, GOOD, corrected="accepted"),
        *facts(4, 0.55, BAD, hidden="rejected"),
    ]
    found = reweigh([*table, *verdicts], 0.5)
    assert (shown(found, GOOD), shown(found, BAD), shown(found, "x")) == (50, 0, 200)


def test_one_rejection_hides_nothing_else():
    found = reweigh(
        [*facts(5, 0.51, BAD), *facts(99, 0.8, "x"), *facts(1, 0.9, BAD, hidden="rejected")], 0.5
    )
    assert shown(found, BAD) == 5 and found[0].confidence == 0.5


@pytest.mark.parametrize("rejected", [3, 30, 300])
def test_weeding_a_table_of_one_pattern_leaves_the_rest(rejected):
    found = reweigh(
        [*facts(2000, 0.65, GOOD), *facts(rejected, 0.65, GOOD, hidden="rejected")], 0.5
    )
    assert shown(found, GOOD) == 2000 and found[0].confidence < 0.65


def test_the_queue_puts_doubt_and_influence_first_and_then_varies():
    table = [
        *facts(1, 0.5, "lone"),
        *facts(3, 0.5, "few"),
        *facts(8, 0.5, "many"),
        *facts(90, 0.97, "sure"),
    ]
    picked = review.pick([*table, *facts(1, 0.5, "many", corrected="accepted")], 0.5, 13)
    order = [each.fact.patterns[0] for each in picked]
    assert order[:2] == ["many", "few"] and order[-1] == "sure" and "sure" not in order[:-1]
    assert picked[0].like == 7


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Birch Foods Inc", "the birch foods", True),
        ("Zoë Quill", "Dr Zoe Quill", True),
        ("$5 million", "$5.5 million", False),
        ("Birch Foods", "Birch Steel", False),
    ],
)
def test_alike(one, other, same):
    assert alike(one, other) == alike(other, one) == same


class Shelf:
    fields = ("text",)

    def __init__(self, document):
        self.document = document

    def get(self, id):
        return self.document if id == self.document.id else None

    def having(self, phrases):
        yield self.document


@pytest.mark.parametrize("seed", range(30))
def test_an_anchor_finds_its_own_repetition_after_the_text_has_moved(seed):
    chance = random.Random(seed)
    words = ["Ash", "e\u0301lan", "😀", "a+b", "(c)", "$5", "İzmir", "x.y"]
    text = " ".join(f"{chance.choice(words)} w{number}" for number in range(40))
    old = Document("a", text)
    place = chance.choice(list(anchors.occurrences(old, text.split()[0], ["text"])))
    anchor = anchors.anchor(Shelf(old), place)
    new = replace(old, id=chance.choice("ab"), text=f"😀 {place.quote} first. {text}")
    found = anchors.resolve(Shelf(new), anchor)
    assert found.start - place.start == len(new.text) - len(text) or place.start == 0
    assert new.text[found.start : found.end] == place.quote


def test_a_damaged_file_of_corrections_is_refused_or_harmless(kb, here):
    rows, fix = kb.tables("buy")[0].rows, kb.corrections
    fix.edit(rows[0], {"buyer": "Alder"}, old="Alder Mining Corp")
    fix.add("buy", {"buyer": "Oak", "status": "planned"})
    fix.merge("Elm Energy", "Cedar Steel")
    fix.split("Hazel Motors", "Hazel (Ohio)", documents="d4")
    fix.reject_pattern("buy", "buy(for: MONEY)")
    good = json.loads(fix.render())["corrections"]
    fix.undo(1, 2, 3, 4, 5)
    chance, refused = random.Random(1), 0
    odd = [
        None,
        3,
        "",
        "x",
        [],
        [""],
        ["x"],
        [3],
        {},
        {"status": []},
        {"name": "x"},
        "add",
        "person",
    ]
    for _ in range(150):
        one = dict(chance.choice(good))
        one[chance.choice([*one, "column", "old", "id"])] = chance.choice(odd)
        (here / "c.json").write_text(json.dumps({"corrections": [one]}))
        try:
            fix.read(here / "c.json")
        except GleaneryError:
            refused += 1
        else:
            assert kb.answer(rows[0].id[:8]).render("csv") and str(fix.undo()[0])
    assert 50 < refused < 150


def test_a_correction_takes_the_headings_of_another_verb():
    names = ("buyer", "bought", "bought from")
    table = Sheet("buy", EVENT, tuple(Column(name, "Company") for name in names))
    types = dict.fromkeys(["buyer", "acquired", "acquired from"], "Company")
    made = Correction(
        "edit", "row", "acquire", {"acquired": ("A",)}, new={"acquired from": ("B",)}, types=types
    )
    now = in_terms_of(table, made, {})
    # Two headings of one type changed, so only the one that ends alike is plainly the same.
    assert (now.target, now.new) == ({"acquired": ("A",)}, {"bought from": ("B",)})
