"""Attributes from invented queries and texts, about invented countries and drugs."""

import pytest

from gleanery.core.errors import UsageError
from gleanery.language.neural.oracle import Oracle
from gleanery.miners.classes.attributes import settings
from gleanery.miners.classes.attributes.seeds import parse_seeds

COUNTRIES = ["Aldoria", "Borvia", "Cresland", "Dunmark", "East Elvia", "Fenwick Isles"]
DRUGS = ["zorbatol", "quelmin", "vantrex", "dolupan", "mirafen", "tessarin"]
CLASSES = {"countries": COUNTRIES, "drugs": DRUGS}
SEEDS = "countries: capital, flag"


def each(instances, *wordings):
    return [wording.format(instance) for instance in instances for wording in wordings]


def texts(found, label):
    return [attribute.text for attribute in found.by_class[label]]


LOG = [
    *each(COUNTRIES, "what is the capital of {}", "{} capital", "flag of {}"),
    *each(DRUGS[:4], "what is the dosage of {}", "{} side effects", "side effect of {}"),
    *each(DRUGS, "{} and pregnancy", "how do i stop taking {} safely at home"),
]


def test_phrases_used_like_the_seeds_beat_more_frequent_ones(find):
    found = find(CLASSES, LOG, seed_attributes=SEEDS)
    assert [text.removesuffix("s") for text in texts(found, "drugs")] == ["side effect", "dosage"]
    assert found.by_class["drugs"][0].searches == 8
    assert sorted(texts(found, "countries")) == ["capital", "flag"]
    assert found.notes == ()


def test_the_seeds_of_one_class_decide_the_order_in_another(find):
    log = [
        *each(COUNTRIES, "who is the president of {}", "what is the capital of {}"),
        *each(DRUGS, "who is the maker of {}", "what is the dosage of {}"),
    ]
    assert texts(find(CLASSES, log, seed_attributes="countries: president"), "drugs")[0] == "maker"
    assert texts(find(CLASSES, log, seed_attributes="Country: Capitals"), "drugs")[0] == "dosage"


def test_text_alone_needs_no_seeds_and_no_countries(find):
    said = each(
        DRUGS, "The dosage of {} is low.", "We noted {}'s taste.", "The rest of {} is lost."
    )
    found = find({"drugs": DRUGS}, texts=said)
    assert sorted(texts(found, "drugs")) == ["dosage", "taste"]
    dosage = next(a for a in found.by_class["drugs"] if a.text == "dosage")
    assert (dosage.mentions, dosage.searches, len(dosage.evidence)) == (6, 0, 3)
    for quoted in dosage.evidence:
        assert said[int(quoted.doc[1:])][quoted.start : quoted.end] == quoted.quote
        assert quoted.quote.startswith("The dosage of ")


def test_both_sources_add_up(find):
    said = each(DRUGS[:3], "The dosage of {} is low.", "The taste of {} is odd.")
    found = find(CLASSES, each(DRUGS[3:], "dosage of {}", "{} price"), said)
    best, *others = found.by_class["drugs"]
    assert (best.text, best.searches, best.mentions) == ("dosage", 3, 3)
    assert sorted(other.text for other in others) == ["price", "taste"]
    assert all(best.score > other.score for other in others)


def test_the_label_stands_for_an_instance(find):
    said = [
        f"In trial {n}, the drug's price rose. The price of the drug is high." for n in range(4)
    ]
    assert texts(find(CLASSES, texts=said), "drugs") == ["price"]


def test_a_class_takes_the_attributes_of_one_with_like_members(find):
    said = each(DRUGS[:4], "The dosage of {} is 5 mg.", "The price of {} is low.")
    found = find({**CLASSES, "sedatives": DRUGS[3:]}, texts=said)
    assert {(a.text, a.mentions) for a in found.by_class["sedatives"]} == {
        ("dosage", 1),
        ("price", 1),
    }
    assert found.by_class["countries"] == ()


def test_attributes_with_different_values_come_first(find):
    said = [
        f"The taste of {drug} is like {n}. The mass of {drug} is 7." for n, drug in enumerate(DRUGS)
    ]
    said += [f"The weight of {drug} is {n}." for n, drug in enumerate(DRUGS)]
    found = texts(find(CLASSES, texts=said), "drugs")
    assert found.index("weight") < found.index("mass")


def test_the_reader_gives_example_values_and_refuses_what_is_none(find):
    capitals = dict(zip(COUNTRIES, ["Ost", "Varn", "Port Quill", "Tarn"], strict=False))
    said = [f"<p>The capital of {land} is {city}.</p>" for land, city in capitals.items()]
    said += each(COUNTRIES, "After the economy of {}, Ada Quill studied birds.")
    capital, *others = find(CLASSES, texts=said, fast=False).by_class["countries"]
    assert capital.text == "capital" and len(capital.examples) > 1
    for example in capital.examples:
        (at,) = example.evidence
        assert said[int(at.doc[1:])][at.start : at.end] == example.text
        assert example.text == capitals[example.instance]
    assert [(each.text, each.examples) for each in others] == [("economy", ())]


def test_past_its_budget_the_reader_has_taught_the_wording(find, monkeypatch):
    lands = [
        f"{start}{end}" for start in ("Al", "Bor", "Cres") for end in ("via", "land", "mark", "nia")
    ]
    said = [f"{land} has a population of {n}00." for n, land in enumerate(lands, 1)]
    asked, answers = [], Oracle.answers
    monkeypatch.setattr(
        Oracle, "answers", lambda own, new, step: asked.extend(new) or answers(own, new, step)
    )
    monkeypatch.setattr(settings, "FEWEST_TOKENS", 70)
    (found,) = find({"countries": lands}, texts=said, fast=False).by_class["countries"]
    assert len(asked) == 2 and len(found.examples) == 3
    assert all(
        f"{each.instance} has a population of {each.text}." in said for each in found.examples
    )


def test_what_an_instance_is_is_no_attribute_of_it(find):
    said = each(COUNTRIES, "The island of {} is small.", "The flag of {} is red.")
    assert texts(find({**CLASSES, "islands": COUNTRIES}, texts=said), "countries") == ["flag"]


def test_vague_words_sink(find):
    said = each(DRUGS, "The use of {} is rare.") + each(DRUGS[:3], "The taste of {} is odd.")
    assert texts(find(CLASSES, texts=said), "drugs") == ["taste"]


def test_queries_with_an_ordinary_word_are_hardly_about_its_namesake(find):
    films = ["Moon", "Rock", "Storm", "Zorblax", "Quelmar", "Vantoria"]
    log = each(films[:3], "size of {}") + each(films[3:], "cast of {}")
    assert texts(find({"films": films}, log), "films") == ["cast"]


def test_too_little_evidence_gives_nothing_and_says_so(find):
    found = find(CLASSES, texts=["The taste of zorbatol is odd. " * 30])
    assert found.by_class == {"countries": (), "drugs": ()}
    assert "2 of the 2 classes" in found.notes[0]
    assert "`queries`" in found.notes[0]


def test_one_instances_queries_are_never_shown(find):
    log = [*LOG, "zorbatol overdose", ("quelmin recall", 900), *each(COUNTRIES, "{} overdose")]
    found = find(CLASSES, log, seed_attributes=SEEDS)
    assert not {"overdose", "recall"} & set(texts(found, "drugs"))
    assert not any(instance in repr(found) for instance in (*DRUGS, *COUNTRIES))


def test_a_lone_query_is_not_counted_beside_quotes(find):
    found = find(CLASSES, ["zorbatol taste"], each(DRUGS[:3], "The taste of {} is odd."))
    assert [(a.text, a.searches) for a in found.by_class["drugs"]] == [("taste", 0)]


def test_two_spellings_of_an_instance_are_one_in_a_query(find):
    log = [*LOG, "zorbatol overdose", *each(COUNTRIES, "{} overdose")]
    found = find({**CLASSES, "drugs": [*DRUGS, "Zorbatol"]}, log)
    assert "overdose" not in texts(found, "drugs")


def test_variants_count_for_their_instance_and_only_once(find):
    drugs = [("zorbatol", "zorbatole"), ("quelmin", "quelmine"), *DRUGS[2:]]
    said = each(["zorbatol", "zorbatole"], "The smell of {} is odd.")
    said += each(["zorbatole", "quelmine"], "The taste of {} is odd.")
    assert texts(find({"drugs": drugs}, texts=said), "drugs") == ["taste"]


def test_a_tiny_class_would_give_its_queries_away(find):
    found = find({**CLASSES, "sedatives": DRUGS[:2]}, LOG, seed_attributes="sedatives: dosage")
    assert found.by_class["sedatives"] == ()
    assert "'dosage' of 'sedatives', so the built-in seeds" in found.notes[0]


def test_a_name_in_queries_is_no_attribute(find):
    assert texts(find(CLASSES, each(DRUGS, "{} ada quillfeather", "{} borvia")), "drugs") == []


def test_an_unknown_seed_class_gets_near_ones(find):
    with pytest.raises(UsageError, match=r"'contries'.*nearest are 'countries'"):
        find(CLASSES, seed_attributes="contries: capital")
    with pytest.raises(UsageError, match="nearest are 'drugs'"):
        find(CLASSES, seed_attributes="sleeping drugs: dosage")
    with pytest.raises(UsageError, match="Among the classes are 'countries', 'drugs'"):
        find(CLASSES, seed_attributes="films: cast")


def test_a_seed_class_with_several_senses_is_its_first(find):
    classes = {"countries (nations)": COUNTRIES, "countries (music)": DRUGS}
    assert find(classes, LOG, seed_attributes=SEEDS).notes == ()


def test_an_unused_seed_is_named(find):
    (note,) = find(CLASSES, LOG, seed_attributes="countries: capital, anthem").notes
    assert "'anthem' of 'countries', so the other seeds" in note


@pytest.mark.parametrize("text", ["", "capital, flag", "countries:", ": flag", "a: b; c: d"])
def test_malformed_seeds_get_an_example(text):
    with pytest.raises(UsageError, match="Write them like"):
        parse_seeds(text)


def test_no_classes_and_empty_classes(find):
    assert find({}, LOG, seed_attributes=SEEDS).by_class == {}
    assert find({"things": [], "marks": ["?", "the"]}, LOG).by_class == {"things": (), "marks": ()}


def test_workers_and_order_change_nothing(find):
    wordings = [f"The taste of {{}} is like number {n}." for n in range(210)]
    said = each(DRUGS, *wordings)
    shuffled = {label: CLASSES[label][::-1] for label in reversed(CLASSES)}
    alone = find(CLASSES, LOG, said)
    assert "taste" in texts(alone, "drugs")
    assert find(shuffled, LOG[::-1], said, workers=2) == alone
