import pytest

from gleanery.store.languages import is_foreign

GERMAN = "Die Alder AG hat sich nach langen Gesprächen mit der Birch GmbH auf einen Preis geeinigt."
FOREIGN = [
    GERMAN,
    "La société Alder a acheté son rival pour une somme qui n'est pas connue dans le secteur.",
    "La empresa Alder compró a su rival por una suma que no se conoce en el sector.",
    "La società Alder ha comprato il suo rivale per una somma che non è stata resa nota.",
    "A empresa Alder comprou o seu rival por uma quantia que não foi divulgada.",
    "Het bedrijf Alder heeft zijn concurrent voor een onbekend bedrag gekocht.",
    "Företaget Alder har köpt sin konkurrent för en summa som inte är känd.",
    "Firma Alder kupiła swojego rywala za kwotę, która nie jest znana na rynku.",
    "Alder kertoi, että se on ostanut kilpailijansa, mutta hinta ei ole tiedossa.",
    "Alder şirketi rakibini satın aldı ve bu anlaşma için bir fiyat açıklanmadı.",
    "Компания Alder купила своего конкурента за неизвестную сумму.",
    "Компания Alder купила своего конкурента за неизвестную сумму.".encode("cp1251").decode(
        "cp1252"
    ),
    "Η εταιρεία Alder αγόρασε τον ανταγωνιστή της για άγνωστο ποσό.",
    "اشترت شركة ألدر منافستها بمبلغ لم يكشف عنه",
    "Alder公司以未公开的价格收购了竞争对手。",
    "कंपनी ने अपने प्रतिद्वंद्वी को एक अज्ञात राशि में खरीद लिया है",
]
ENGLISH = [
    "",
    "Alder buys Birch",
    "Déjà vu: café owner sued",
    "Maria de la Cruz\nJan van der Berg\nAna dos Santos\nLuc du Bois\nOmar al Farsi\nEva von Holt",
    "Los Angeles, Las Vegas, El Paso, La Paz, Des Moines, Del Rio, Le Mans",
    "DE 12.5\nLA 3.1\nAL 9.0\nET 4.4\nUN 7.7\nSE 1.2",
    "Shr 12 cts vs 10 cts\nNet 1,200 vs 900\nRevs 4.1 mln vs 3.3 mln",
    "let y = e * i + o; z = v - w + s + y + e",
    "flour\nsugar\neggs\nbutter\nsalt\nmilk\nyeast\nraisins\nalmonds",
    "www.alder.de/en/se info@birch.se /usr/bin/du et al. 2020, et al. 2021",
    "α = 0.1, β = 0.2, γ = 0.3, δ = 0.4, alpha beta gamma delta",
    "Alder (阿尔德矿业公司) buys Birch Foods for $5 million",
    f"Its chief said that it had been a long year, and read this to us: “{GERMAN}”",
]


@pytest.mark.parametrize("text", FOREIGN)
def test_prose_in_another_language_is_told(text):
    assert is_foreign("", text)
    assert is_foreign("An English title", f"{text} " * 100)


@pytest.mark.parametrize("text", ENGLISH)
def test_names_figures_and_short_texts_are_english(text):
    assert not is_foreign("", text)
    assert not is_foreign("", f"{text}\n" * 100)


def test_a_text_in_two_languages_is_mined():
    assert not is_foreign("", f"{GERMAN} " * 20 + "Alder bought the maker of the parts. " * 20)


def test_such_documents_are_counted_and_searched_but_not_mined(kb, jsonl):
    before = kb.tables("buy").render("csv")
    text = f"Larch Cement Corp bought Maple Tools Inc. {GERMAN} {GERMAN}"
    file = jsonl("de.jsonl", {"id": "de", "text": text, "outlet": "Kurier"})
    assert [kb.add(file).other_language for _ in range(2)] == [1, 1]
    status = kb.status()
    assert (status.other_language, [s.other_language for s in status.sources]) == (1, [1, 0])
    assert [hit.passage.doc for hit in kb.search("larch")] == ["de"]
    assert kb.search("larch").notes == ()
    answer = kb.tables("buy")
    assert answer.render("csv") == before
    only = {"where": "outlet=Kurier"}
    for found in (answer, kb.topics(**only), kb.classes(**only), kb.relations.extract(**only)):
        assert any("not in English: 1." in note for note in found.notes)
        assert not any("No document passes" in note for note in found.notes)
