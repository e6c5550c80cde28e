from collections import Counter

from gleanery.core.documents import Document
from gleanery.miners.relations import implicit, paths
from gleanery.miners.relations.articles import Article
from gleanery.miners.relations.identities import People
from gleanery.miners.relations.items import Pattern, Triple
from gleanery.miners.relations.paths import Graph
from gleanery.miners.relations.settings import Settings


def facts(*lines):
    return [Triple(*line.split(", "), type="Person") for line in lines]


FAMILY = facts(
    "Ada Quill, father, Bob Quill", "Cy Quill, brother, Bob Quill", "Cy Quill, son, Dan Quill"
)


def between(known, subject, end):
    return set(Graph(known).between(subject, [end]).get(end, ()))


def inferred(known, subject, patterns=()):
    article = Article(Document("d", ""), subject, (), ())
    found = implicit.infer([article], [], known, patterns, Settings())
    return {(triple.relation, triple.object) for triple in found}


def test_paths_have_two_or_three_edges_in_either_direction():
    assert between(FAMILY, "Ada Quill", "cy quill") == {("father", "^brother")}
    assert between(FAMILY, "Ada Quill", "dan quill") == {("father", "^brother", "son")}
    assert not between(FAMILY + facts("Dan Quill, wife, Eve Tarn"), "Ada Quill", "eve tarn")


def test_a_path_uses_the_others_edge_and_never_the_subjects_own():
    assert not between(FAMILY + facts("Bob Quill, brother, Cy Quill"), "Ada Quill", "bob quill")
    known = FAMILY + facts("Bob Quill, daughter, Ada Quill")
    assert between(known, "Ada Quill", "bob quill") == {("^daughter",)}


def test_a_path_of_kin_speaks_most_for_the_relation_that_english_gives_it():
    shared = paths.shared(["father", "grandson", "grandfather", "employer"])

    def votes(*path):
        return Counter(name for each in paths.features_of(path) for name in shared.get(each, ()))

    assert votes("mother", "^son") == {"grandfather": 3, "father": 1, "grandson": 1}
    assert votes("^grandfather", "^wife") == {"grandson": 2, "father": 1, "grandfather": 1}
    assert not votes("father", "employer")


def test_a_hub_is_not_crossed():
    def born(count):
        return [Triple(f"Ada Quill{n}", "birth_place", "Tarn") for n in range(count)]

    assert between(born(paths.WIDEST), "Ada Quill0", "ada quill1")
    assert not between(born(paths.WIDEST + 1), "Ada Quill0", "ada quill1")


def test_two_women_called_mary_are_not_one():
    known = facts("Ada Quill, mother, Mary", "Eve Tarn, mother, Mary")
    assert not between(known, "Ada Quill", "eve tarn")


def test_a_name_is_resolved_only_if_it_can_be_no_others():
    people = People(["Thomas A. Quill", "Walter B. Quill", "Walter B. C. Quill"])
    assert people.resolve("Tom Quill") == "Thomas A. Quill"
    assert people.resolve("walter b quill") == "Walter B. Quill"
    assert people.resolve("Walter Quill") == "Walter Quill"
    assert people.resolve("Thomas Quill Jr.") == "Thomas Quill Jr."
    assert people.resolve("Tom Quill", but="Thomas A. Quill") == "Tom Quill"


def test_kin_are_inferred_unless_a_relation_is_known():
    assert ("cousin", "Dan Quill") in inferred(FAMILY, "Ada Quill")
    known = FAMILY + facts("Ada Quill, husband, Dan Quill")
    assert ("cousin", "Dan Quill") not in inferred(known, "Ada Quill")


def test_cousins_who_share_only_a_grandparent_are_inferred():
    known = facts(
        "Ada Quill, father, Bob Quill",
        "Bob Quill, father, Gus Quill",
        "Eve Tarn, father, Gus Quill",
        "Dan Tarn, mother, Eve Tarn",
    )
    assert ("cousin", "Dan Tarn") in inferred(known, "Ada Quill")


def test_grandchildren_with_unknown_parents_may_be_siblings_and_so_are_no_cousins():
    known = facts("Ada Quill, grandfather, Gus Quill", "Dan Tarn, grandfather, Gus Quill")
    assert not inferred(known, "Ada Quill")


def test_what_the_other_says_is_inferred_or_makes_a_stated_relation_surer():
    assert inferred(facts("Bob Quill, niece, Ada Quill"), "Ada Quill") == {("uncle", "Bob Quill")}
    said = [Triple("Ada", "father", "Bob", 0.5), Triple("Bob", "daughter", "Ada", 0.8)]
    said.append(Triple("Ada", "brother", "Cy", 0.5))
    assert [each.confidence for each in implicit.corroborated(said)] == [0.9, 0.9, 0.5]


def test_nobody_is_their_own_sibling():
    known = facts("Ada May Quill, father, Bob Quill", "Bob Quill, daughter, Ada")
    assert not inferred(known, "Ada May Quill")


def test_only_a_well_supported_pattern_gives_a_relation_without_a_mention():
    known = facts("Ada Quill, father, Bob Quill", "Bob Quill, wife, Eve Quill")

    def rule(support, pairs):
        return [Pattern("mother", ("father", "wife"), 2.0, support, pairs, ())]

    assert inferred(known, "Ada Quill", rule(9, 10)) == {("mother", "Eve Quill")}
    assert not inferred(known, "Ada Quill", rule(5, 10))
    assert not inferred(known, "Ada Quill", rule(2, 2))


def test_nothing_is_inferred_from_facts_that_contradict_each_other():
    assert not inferred(FAMILY + facts("Bob Quill, wife, Ada Quill"), "Ada Quill")
