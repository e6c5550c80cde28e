"""The finder of a page's repeated structure, on invented pages."""

import pytest

from gleanery.formats.page import parse_page
from gleanery.miners.looping.repeats import around, repeats

PEOPLE = [("Ada Quill", "Chair"), ("Tom Reed", "Trésorier"), ("Io", "Clerk"), ("Eva Roth", "Cook")]
MENU = "<nav><ul><li><a href=/>Home</a><li><a href=/a>About</a></ul></nav>"
LAYOUTS = {
    "table": ("<table>{}</table>", "<tr><td>{}<td>{}"),
    "cards": ("<div>{}</div>", "<div class='card c{2}'><h3>{0}</h3><p>{1}</p></div>"),
    "terms": ("<dl>{}</dl>", "<dt>{}<dd>{}"),
    "headings": ("<p>Welcome</p>{}<h2>Contact</h2><p>Write</p>", "<h3>{}</h3><p>{}</p>"),
    "bold paragraphs": ("<div>{}</div>", "<p><b>{}</b></p><p>{}</p>"),
    "lines": ("<p>{}</p>", "{} {}<br>"),
    "paragraphs": ("<p>{}</p>", "{}<br>{}<br><br>"),
}


def listed(markup, *sure):
    page = parse_page("p", "http://example.org/", markup)
    repeat = around(repeats(page), [page.text.index(text) for text in sure])
    return repeat, [" ".join(page.text[i.start : i.end].split()) for i in repeat.items]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_sure_items_bring_the_rest_of_their_list(layout):
    frame, item = LAYOUTS[layout]
    markup = frame.format("".join(item.format(*each, n) for n, each in enumerate(PEOPLE)))
    repeat, texts = listed(MENU + markup, "Ada Quill", "Io")
    assert texts == [" ".join(each) for each in PEOPLE]
    assert not repeat.is_margin


def test_a_list_goes_on_in_other_sections_but_not_in_the_menu():
    items = [f"<li><a href=/{role}>{name}</a>" for name, role in PEOPLE]
    markup = f"<div><ul>{''.join(items[:3])}</ul></div><div><ul>{items[3]}</ul></div>"
    menu = MENU.replace("<nav>", "<div role=navigation>").replace("</nav>", "</div>")
    assert listed(menu + markup, "Ada Quill", "Tom Reed")[1] == [name for name, _ in PEOPLE]
    assert listed(menu + markup, "Home", "About")[0].is_margin


def test_the_items_of_a_list_never_overlap():
    titles = ["Eels", "Nets: a guide", "Tides", "Salt: a history", "Ropes"]
    markup = "".join(f"<h2>{title}</h2><p>Ada Quill</p>" for title in titles)
    assert listed(markup, "Eels", "Tides")[1] == [f"{title} Ada Quill" for title in titles]


def test_a_slot_is_the_same_in_each_item_whatever_its_rare_classes():
    card = "<div><b class=who>{0}</b><i class='role {1}'>{1}</i></div>"
    repeat, _ = listed("".join(card.format(*each) for each in PEOPLE), "Ada Quill", "Io")
    slots = {tuple(repeat.slot(i, p.element) for p in repeat.pieces(i)) for i in repeat.items}
    assert slots == {("b.who", "i.role")}
