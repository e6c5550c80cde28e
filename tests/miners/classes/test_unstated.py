"""Classes that no sentence states. The reports are invented, and their claims are nonsense."""

from collections import Counter
from itertools import cycle

from gleanery.compute.pool import Pool
from gleanery.core.documents import Document
from gleanery.miners.classes import settings, terms, unstated
from gleanery.miners.classes.items import Class, Instance
from gleanery.miners.classes.known import Vocabulary
from gleanery.miners.classes.options import Options

DRUGS = """clozapine olanzapine quetiapine risperidone fluoxetine paroxetine sertraline tamoxifen
lisinopril captopril warfarin metformin omeprazole naproxen ibuprofen vancomycin"""
ILLS = """hepatitis pancreatitis nephritis colitis myopathy neuropathy psoriasis leukopenia
vasculitis dermatitis sarcoidosis uveitis myocarditis retinopathy cholestasis alopecia"""
CELLS = ["glial", "mesangial", "stromal", "myeloid", "epithelial", "HELX"]


def documents(*texts):
    return [Document(f"d{n}", text) for n, text in enumerate(texts)]


def added(model, texts, stated=()):
    found = unstated.Unstated(documents(*texts), model, Pool(1), None)
    return {c.name: c for c in found.added_to(stated, Vocabulary(), Options(), Counter())}


def test_terms_lose_passing_words_and_gain_abbreviations(model):
    texts = (
        "In Aldwyck, marsh fenlung (MF) was quilparin-induced.",
        "We saw severe marsh fenlung[4] after quilparin therapy.",
    )
    found = {term.text: term for term in terms.collect(model, documents(*texts), Pool(1))}
    assert set(found) == {"quilparin", "quilparin therapy", "marsh fenlung"}
    assert found["marsh fenlung"].spellings == ["marsh fenlung", "MF"]
    assert [each.evidence.quote for each in found["quilparin"].mentions] == list(texts)


def test_technical_compounds_join_their_head_words_class(model):
    texts = [f"The dye stained {kind} cells during {kind} therapy." for kind in CELLS]
    stated = Class("cells", (Instance("glial cell", 0.9, (), ("such as",)),), 0.9)
    found = added(model, [*texts, "The dye stained damp cells."], [stated])
    assert list(found) == ["cells"]
    assert {each.text: each.found_by for each in found["cells"].instances} == {
        "glial cell": ("such as",),
        **{f"{kind} cells": ("head word",) for kind in CELLS[1:]},
    }


def test_the_reader_finds_a_class_that_is_never_stated(empty, jsonl, monkeypatch):
    monkeypatch.setattr(unstated, "TEACHING", settings.Teaching(fewest_terms=30))
    frames = cycle(["He took {} and got {}.", "She was given {} before her {} began."])
    texts = [next(frames).format(*pair) for pair in zip(DRUGS.split(), ILLS.split(), strict=True)]
    lost = "drugs, the rooms, the boxes, the buses, the fees and the letters"
    texts += [f"They counted the {lost} on day {day}." for day in range(2, 7)]
    empty.add(jsonl("reports.jsonl", *texts))
    (drugs,) = empty.classes()
    found = {each.text for each in drugs.instances}
    assert drugs.name == "drugs"
    assert len(found) >= 12
    assert found <= set(DRUGS.split())
    assert all(each.text in each.evidence[0].quote for each in drugs.instances)
    assert not list(empty.classes(fast=True))
