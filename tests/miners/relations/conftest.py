"""Invented families, whose biographies are labelled by marks: [Ada Quill|mother]."""

import re
from random import Random

import pytest

from gleanery.compute import jobs
from gleanery.compute.pool import Pool
from gleanery.core.protocols import quiet
from gleanery.language.analyser import Analyser
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.parser import Parser
from gleanery.language.workers import LentParses
from gleanery.miners.relations import parsing, subjects

MEN = ["Walter", "Thomas", "Arthur", "Henry", "George", "Edward", "Peter", "Simon"]
WOMEN = ["Edith", "Hannah", "Clara", "Martha", "Alice", "Helen"]
TOWNS = ["Dundee", "Glasgow", "Perth", "Leeds", "Bristol", "Oxford", "Boston"]
SURNAMES = [
    start + end
    for start in ("Alder", "Birch", "Fen", "Tarn", "Mar", "Pen", "Hazel", "Row", "Elm", "Wick")
    for end in ("ton", "wick", "combe", "leigh", "worth", "stead", "holm", "bury", "shaw", "dale")
]


class Here:
    """Does what a worker does, without the time that a process takes to start."""

    room = 1
    submit = staticmethod(jobs.perform)
    outcome = staticmethod(bytes)


@pytest.fixture
def send(monkeypatch):
    """Once it is called, every job travels as it would to a worker."""
    return lambda: monkeypatch.setattr(Pool, "_workers_for", lambda *_: Here)


@pytest.fixture(scope="session")
def analyser(model):
    return Analyser(None, Parser(model, LentParses({}), Pool(1), quiet), Hierarchy())


@pytest.fixture(scope="session")
def read(analyser):
    """Parses documents, with each one's title taken as its subject."""

    def parse(documents):
        lives = [parsing.Life(each, subjects.named(each.title, each)) for each in documents]
        return list(parsing.each(lives, analyser, lambda parsed: parsed))

    return parse


@pytest.fixture(scope="session")
def marked():
    """Makes a labelled biography's record."""

    def make(title, text):
        plain, relations = "", []
        for at, part in enumerate(re.split(r"\[(.*?)\]", text)):
            words, _, label = part.partition("|")
            if at % 2:
                relations.append({"start": len(plain), "end": len(plain + words), "label": label})
            plain += words
        return {"id": title, "title": title, "text": plain, "relations": relations}

    return make


@pytest.fixture(scope="session")
def family(marked):
    """Makes four biographies. The first names a cousin and a stranger in the same words."""

    def make(number):
        random = Random(number)
        own, maiden, other = SURNAMES[3 * number : 3 * number + 3]
        men, women = random.sample(MEN, 3), random.sample(WOMEN, 2)
        child, mother = f"{women[0]} {own}", f"{women[1]} {own}"
        uncle, cousin, stranger = f"{men[0]} {maiden}", f"{men[1]} {maiden}", f"{men[2]} {other}"
        met = random.sample([f"[{cousin}|cousin]", stranger], 2)
        texts = {
            child: f"She sailed with {met[0]}. She sailed with {met[1]}.",
            mother: f"Her daughter [{child}|daughter] became a botanist.",
            uncle: f"His sister, [{mother}|sister], was a painter.",
            cousin: f"He was the son of [{uncle}|father].",
        }
        return [
            marked(name, f"{name} was born in [{random.choice(TOWNS)}|home_town]. {text}")
            for name, text in texts.items()
        ]

    return make
