import random

import pytest


def read(mine, reference):
    [record] = mine(f"<h1>Publications</h1><p>{reference}").records
    return record


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("van Quill, A. B., Reed, J.-T., & Zhen, X.", "A. B. van Quill; J.-T. Reed; X. Zhen"),
        ("Quill AB, de la Reed T, et al.", "A.B. Quill; T. de la Reed"),
        ("Quill, Ada, Tom Reed, and Mei Zhen", "Ada Quill; Tom Reed; Mei Zhen"),
        ("Ada Quill*, Tom Reed Jr.† and M. O'Marsh", "Ada Quill; Tom Reed Jr.; M. O'Marsh"),
        ("Ada Quill, Tom Reed", "Ada Quill; Tom Reed"),
        ("García Soria, José; Øyen, Åse", "José García Soria; Åse Øyen"),
        ("Grace RA, Quill JM", "R.A. Grace; J.M. Quill"),
        ("Quill JM", "J.M. Quill"),
        ("QUILL Ada, LE GALL Yann", "Ada Quill; Yann Le Gall"),
        ("Wei LI, Ada QUILL", "Wei Li; Ada Quill"),
        ("Quill, A., Stone- Reed, G. B. E. & Zhen, X.", "A. Quill; G. B. E. Stone-Reed; X. Zhen"),
    ],
)
def test_names_come_out_with_given_names_first(mine, written, names):
    assert read(mine, f"{written} (2021) On wet sand. Shore Letters 3, 1-9.")["authors"] == names


@pytest.mark.parametrize("rest", ["Physical Review B, 1999", "1999"])
def test_capitals_after_the_authors_are_no_more_names(mine, rest):
    record = read(mine, f"A. van Quill, Fast Sorting of Pebbles, {rest}")
    assert (record["authors"], record["title"]) == ("A. van Quill", "Fast Sorting of Pebbles")


@pytest.mark.parametrize(
    "details",
    [
        "Estuaries, 12(3), 45-67, 2021.",
        "Estuaries. 2021;12(3):45-67.",
        "<i>Estuaries</i>, vol. 12, no. 3, pp. 45-67, 2021.",
        "In: Estuaries, Jg. 12, H. 3 (2021), S. 45-67.",
    ],
)
def test_volume_issue_and_pages_are_kept(mine, details):
    record = read(mine, f"A. van Quill and T. Reed. On wet sand. {details}")
    found = [record[name] for name in ("venue", "year", "volume", "issue", "pages")]
    assert found == ["Estuaries", "2021", "12", "3", "45-67"]


@pytest.mark.parametrize(
    "title",
    [
        "Sand vs. gravel in the U.S. Midwest",
        "Do dunes sing? A study of dry sand",
        "“Wet” sand: a misnomer",
        "Growth of E. coli on kelp",
        "Sorting, sifting, and sieving",
        "Learning with Markov Chains",
        "Our shores (and how to keep them)",
    ],
)
def test_a_title_goes_on_past_its_own_punctuation(mine, title):
    text = f"A. Quill and T. Reed. {title}. In B. Finch, editor, Proc. of SHORE, 1999."
    assert read(mine, text)["title"] == title


@pytest.mark.parametrize("title", ["TK-9 slows the growth of kelp", "N,N-Dimethyl salts of kelp"])
def test_a_title_is_not_cut_inside_a_term(mine, title):
    record = read(mine, f"Reed T, Quill A. {title}. Shore Lett. 2021;3:1-9.")
    assert (record["title"], record["authors"]) == (title, "T. Reed; A. Quill")


def test_a_lone_title_of_two_capitalised_words_is_no_name(mine):
    assert read(mine, "Ada van Quill, Tom Reed, Singing Dunes, SHORE 2021.")["title"] == (
        "Singing Dunes"
    )


def test_any_jumble_gives_values_that_the_page_bears_out(mine):
    bits = """A. Quill, Ada van Quill and & et_al. (2021) 1999. " “ ” `` '' ( ) [ ] , . : ; ? - In
    Proc. Journal Wet sand with by <li> <br> <i> </i> <a> </a> <td> <table> <h2> </h2> <pre> <p>
    Publications @article{a, title={ } 10.5555/x É … eds."""
    chance, found = random.Random(7), 0
    for _ in range(25):
        words = chance.choices(bits.replace("_", " ").split(), k=120)
        markup = "".join(word + chance.choice(["", " ", " "]) for word in words)
        for fact in mine(f"<h1>Publications</h1>{markup}").facts:
            title = fact.fields["title"][0]
            assert title.text == " ".join(title.evidence[0].quote.split())
            found += 1
    assert found > 8
