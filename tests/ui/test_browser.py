"""Whole walks through the page, in Chromium."""

import csv
import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"
STORIES = {
    "alder.txt": f"🎉🎉 Good news 👩‍👩‍👧 {MARKUP} today.\n\n"
    "Alder Mining Corp bought Birch Foods Inc for $5 million.",
    "cedar.txt": "Cedar Steel Corp bought Dogwood Paper Inc for $70 million.",
    "elm.txt": "Elm Energy Corp bought Fir Software Inc for $9 million.",
    "hazel.txt": "Hazel Motors Corp bought Juniper Glass Inc for $11 million.",
}


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def link(scope, name):
    return scope.get_by_role("link", name=name)


def cell(page, text):
    return page.get_by_role("gridcell", name=text).first


def confirm(page, name):
    button(page.get_by_role("dialog"), name).click()
    expect(page.locator("dialog")).to_have_count(0)


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    for _ in range(50):  # A busy machine takes longer to draw a graph again.
        if (width := page.evaluate("document.documentElement.scrollWidth")) <= 360:
            break
        page.wait_for_timeout(100)
    page.set_viewport_size({"width": 1360, "height": 820})
    return width <= 360


@pytest.mark.reader
def test_from_nothing_to_a_corrected_export(page, here):
    (folder := here / "stories").mkdir()
    for name, text in STORIES.items():
        (folder / name).write_text(text, encoding="utf-8")
    page.goto("")
    expect(page.get_by_text("Drop files or folders here")).to_be_visible()
    session, drag = page.context.new_cdp_session(page), {"items": [], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": 700, "y": 300, "data": drag | {"files": [str(folder)]}}
        session.send("Input.dispatchDragEvent", event)
    expect(page.locator("#tray")).to_contain_text("Read 4 documents")
    page.locator(".topic", has_text="buy").click()

    drawer, prices = page.locator("#drawer"), page.locator("td.money")
    page.locator("th.money").click()
    expect(prices).to_have_text(["$5 million", "$9 million", "$11 million", "$70 million"])
    assert fits_a_phone(page)
    cell(page, "Birch Foods").click()
    expect(drawer.locator("mark")).to_have_text("Birch Foods Inc")
    link(drawer, "alder.txt").click()
    expect(page.locator("article mark")).to_have_text("Birch Foods Inc")
    assert page.locator("article").text_content() == STORIES["alder.txt"]
    expect(page.locator("main img")).to_have_count(0)
    page.go_back()

    cell(page, "$5 million").click()
    button(drawer, "Change $5 million").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("$6 million")
    confirm(page, "Save")
    expect(drawer).to_contain_text("Edited by you")
    cell(page, "Cedar Steel").click()
    expect(drawer.locator("mark")).to_have_text("Cedar Steel Corp")
    button(drawer, "Reject").click()
    expect(prices).to_have_count(3)
    button(page, "Columns").click()
    page.get_by_role("dialog").get_by_role("textbox").first.fill("Who")
    confirm(page, "Save")

    link(page, "Documents").click()
    more = b"Oak Paper Corp bought Pine Glass Inc for $2 million."
    page.locator("input[type=file]").first.set_input_files(
        {"name": "oak.txt", "mimeType": "text/plain", "buffer": more}
    )
    expect(page.locator("#tray")).to_contain_text("Read 1 document")
    page.go_back()
    expect(page.locator(".notice")).to_contain_text("The documents or the entity types have")
    button(page, "Ask again").click()
    expect(prices).to_contain_text(["$2 million", "$6 million", "$9 million", "$11 million"])
    expect(prices).to_have_count(4)

    button(page, "Export").click()
    page.get_by_role("radio", name=re.compile("^CSV")).check()
    with page.expect_download() as download:
        confirm(page, "Download")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines(True)))
    assert [row["Who"].split()[0] for row in rows] == ["Oak", "Alder", "Elm", "Hazel"]
    assert "edited by the user" in " ".join(rows[1].values())


def test_the_page_asks_before_a_file_replaces_another(page, empty):
    page.goto("#/documents")
    for number, text in enumerate((b"The mill was sold.", b"The ferry is late.", b"It rains.")):
        page.locator("input[type=file]").first.set_input_files(
            {"name": "report.txt", "mimeType": "text/plain", "buffer": text}
        )
        if number == 2:
            page.get_by_role("radio", name="Replace the earlier one").check()
        if number:
            confirm(page, "Add")
        expect(page.locator("#tray")).to_contain_text("1 replaced" if number == 2 else "1 new")
        button(page, "Dismiss").click()
    assert [len(empty.search(word)) for word in ("mill", "ferry", "rains")] == [0, 1, 1]


def test_tables_review_and_names_by_keyboard(page, kb):
    page.goto(f"#/answers/{kb.tables('buy').id}")
    button(page, "Add row").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("th[aria-sort=ascending]")).to_be_focused()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#drawer mark")).to_have_text("Dogwood Paper Inc")
    page.keyboard.press("Escape")
    expect(cell(page, "Dogwood Paper")).to_be_focused()

    link(page.locator("main"), "Review").click()
    for done, key in enumerate("ar", 1):
        before = page.locator(".review dl").text_content()
        page.keyboard.press(key)
        expect(link(page, f"Corrections {done}")).to_be_visible()
        expect(page.locator(".review dl")).not_to_have_text(before)
    link(page, "Corrections").click()
    for left in (1, 0):
        page.locator("main").get_by_role("button", name="Undo").first.click()
        expect(page.locator("main li")).to_have_count(left)

    link(page, "Names").click()
    page.get_by_label("Find a name").fill("birch")
    expect(page.locator("a.chip")).to_have_count(1)
    page.locator("a.chip").click()
    button(page, "Merge with another").click()
    page.get_by_label("The other name").fill("Fir Software Inc")
    confirm(page, "Merge")
    expect(page.locator("h1")).to_contain_text("Fir Software")
    expect(page.locator("td.money")).to_have_count(2)
    button(page, "Split").click()
    page.get_by_label("Name of the other one").fill("Birch (Leeds)")
    page.get_by_label("d1").check()
    confirm(page, "Split")
    expect(page.locator("td.money")).to_have_text(["$9 million"])


def test_a_site_its_rounds_and_a_run_without_a_strategy(page, serve, examples):
    site = serve(examples / "lab" / "tidelab.example.edu")
    page.goto("#/?for=site")
    page.get_by_label("Site address").fill(site.address)
    button(page, "Find people and papers").click()
    page.get_by_role("gridcell").first.click()
    expect(page.locator("#drawer mark").first).to_be_visible()
    link(page.locator(".tabs"), "Papers").click()
    expect(button(page, "Add paper")).to_be_visible()
    button(page, "Charts").click()
    page.locator(".chart .column").first.click()
    expect(page.get_by_role("button", name="Remove the filter: Year in")).to_be_visible()

    link(page, "How it was found").click()
    expect(page.get_by_role("img", name="after each round").first).to_be_visible()
    page.get_by_text("Round 2").click()
    expect(page.get_by_text(re.compile(r"Seeds: \d+ members"))).to_be_visible()
    assert fits_a_phone(page)
    fetched = len(site.requests)
    strategy = page.get_by_role("group", name="Strategies").locator("label").last
    name = strategy.text_content()
    strategy.click()
    button(page, "Run again").click()
    expect(page.get_by_role("group", name="Switched off")).to_contain_text(name)
    assert len(site.requests) == fetched


def test_records_from_typed_examples_and_a_saved_site(page, examples):
    page.goto("#/?for=records")
    page.locator("input[webkitdirectory]").set_input_files(examples / "lab")
    button(page, "Find records").click()
    other = page.get_by_role("group", name="Lists on this site").get_by_role("button").nth(1)
    other.click()
    expect(other).to_have_attribute("aria-pressed", "true")
    assert fits_a_phone(page)
    link(page, "Change the options").click()
    with (examples / "projects.csv").open(encoding="utf-8") as file:
        known = [row[:2] for row in csv.reader(file)]
    for line, row in zip(page.locator(".examples tr").all(), known, strict=True):
        for box, text in zip(line.locator("input").all(), row, strict=False):
            box.fill(text)
    button(page, "Find records").click()
    cell(page, known[1][0]).click()
    expect(page.locator("#drawer mark").first).to_have_text(known[1][0])
    assert page.locator("tbody tr").count() > len(known) - 1

    link(page, "Change the options").click()
    expect(page.locator(".chosen").first).to_have_text("lab")
    expect(page.get_by_label("Name of column 2")).to_have_value(known[0][1])
    expect(page.get_by_label("Example 2, column 1")).to_have_value(known[2][0])


def test_the_graph_of_relations(page, empty, examples):
    empty.add(examples / "biographies")
    page.goto("#/?for=relations")
    page.get_by_label("Further relations").fill("profession")
    button(page, "Find relations").click()
    page.get_by_label("Centre on", exact=True).fill("Edith Marlow")
    expect(page.get_by_role("button", name="Edith Marlow’s profession is")).to_be_visible()
    cousin = page.get_by_role("button", name="Edith Marlow’s cousin is Thomas Quill (inferred)")
    expect(cousin.locator("path")).to_have_css("stroke-dasharray", "5px, 4px")
    assert fits_a_phone(page)
    cousin.locator("text").click()
    expect(page.locator("#drawer .chain")).to_contain_text("Hannah Marlow")
    link(page, "How it was found").click()
    expect(page.locator(".example", has_text="Edith Marlow · birth place")).to_be_visible()
    page.go_back()
    link(page, "Centre on Thomas Quill").click()
    link(page, "All about Thomas Quill").click()
    expect(cell(page, "Walter Quill")).to_be_visible()

    page.goto("#/?for=relations")
    page.get_by_text("Teach other relations").click()
    facts = "subject,relation,object\nEdith Marlow,prize,Fenwick Medal\n"
    page.get_by_role("group", name="Known facts").locator("input").set_input_files(
        {"name": "facts.csv", "mimeType": "text/csv", "buffer": facts.encode()}
    )
    button(page, "Train").click()
    expect(page.locator("#tray")).to_contain_text("Learned 1 relation")
    button(page, "Forget the training").click()
    confirm(page, "Forget")
    expect(button(page, "Forget the training")).to_have_count(0)


def test_the_tree_of_classes(page, empty, examples):
    empty.add(examples / "classes" / "clinic")
    page.goto("#/?for=classes")
    page.get_by_text("More options").click()
    log = page.get_by_role("group", name="Search log").locator("input")
    log.set_input_files(examples / "classes" / "searches.tsv")
    button(page, "Find classes").click()
    page.get_by_label("Search classes and members").fill("quilparin")
    expect(page.locator(".tree .hint").first).to_have_text("quilparin")
    expect(page.get_by_role("group", name="Attributes").locator(".chip").first).to_be_visible()
    expect(page.locator(".examples").first).to_contain_text("5 mg (quilparin)")
    assert fits_a_phone(page)
    button(page, "Add member").click()
    page.get_by_label("Member", exact=True).fill("inventoparin")
    confirm(page, "Add")
    expect(page.locator(".chip.yours")).to_have_text("inventoparin")
    button(page, "quilparin").click()
    expect(page.locator("#drawer mark").first).to_have_text(re.compile("quilparin", re.I))


def test_a_long_document_comes_a_stretch_at_a_time_and_links_only_to_the_web(page, empty, jsonl):
    text = "🙂 The tide came in. " * 20_000 + "The end."
    fields = {"script": "javascript:alert(1)", "home": "https://example.org/"}
    empty.add(jsonl("long.jsonl", {"id": "long", "title": MARKUP, "text": text, **fields}))
    page.goto(f"#/document?id=long&mark={len(text) - 4}-{len(text) - 1}")
    expect(page.locator("mark")).to_have_text("end")
    expect(page.locator("mark")).to_be_in_viewport()
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("dl a")).to_have_text([fields["home"]])
    button(page, "Show earlier text").click()
    expect(page.locator("article > span")).to_have_count(2)
    shown = page.locator("article").text_content()
    assert text.endswith(shown)
    assert len(shown) < len(text) / 10


def test_failures_say_what_to_do_and_a_job_survives_a_reload(page, stalled, until):
    page.goto("")
    page.get_by_label("Site address").fill("my notes")
    button(page, "Read the site").click()
    expect(page.get_by_role("alert")).to_contain_text("is not a web address")
    page.get_by_label("Site address").fill(stalled.address)
    button(page, "Read the site").click()
    until(lambda: page.wait_for_timeout(20) or "/" in stalled.paths)
    page.reload()
    page.get_by_role("button", name="Cancel: Adding").click()
    expect(page.locator("#tray")).to_contain_text("Cancelled")
    page.goto("#/answers/none")
    expect(page.locator("main")).to_contain_text("It may have been deleted")


def test_named_columns_are_text_whatever_they_look_like(page, answered):
    names = ["status", "constructor", "because", "__proto__", "@home", "<img src>", "cells"]
    page.goto(f"#/answers/{answered(columns=names).id}")
    expect(page.locator(".cells th")).to_have_text([*names, "Status (row)", "Confidence"])
    expect(page.locator("td.status").last).to_have_text("Possible")
    drawer = page.locator("#drawer")
    page.locator(".cells tbody td").nth(4).click()
    expect(drawer.locator("mark")).to_have_text("$5 million")
    cell(page, "Alder Mining").click()
    expect(drawer.locator(".finder")).to_contain_text(["Who <i>bought</i>?", "buy(subj: COMPANY)"])
    button(drawer, "Edit").click()
    page.get_by_role("dialog").get_by_label("status", exact=True).fill("Alder Group")
    page.get_by_role("dialog").get_by_label("Status (row)").select_option("Possible")
    confirm(page, "Save")
    expect(page.locator(".cells tbody tr").first).to_contain_text(re.compile("Alder Gr.*Possible"))
    page.keyboard.press("Escape")

    page.get_by_text("1 of the 4 matching documents gave no row.").click()
    link(page.locator("main details"), "d4").click()
    expect(page.locator("article")).to_contain_text("Hazel Motors")
    page.go_back()
    expect(link(page.locator("main details"), "d4")).to_be_visible()
    assert fits_a_phone(page)
    link(page, "How it was found").click()
    expect(page.locator("main td")).to_contain_text(["What is the <img src>?", "7 of 8"])
    expect(page.locator("main img")).to_have_count(0)


@pytest.mark.reader
def test_a_column_is_named_added_and_removed(page, kb):
    heads, dialog = page.locator(".cells th"), page.get_by_role("dialog")
    page.goto("")
    page.get_by_label("Kind of event").fill("buy")
    button(page, "Name a column").click()
    page.get_by_label("Column name").fill("buyer")
    button(page, "Make a table").click()
    expect(heads).to_have_text(["buyer", "Status", "Confidence"])
    cell(page, "Cedar Steel").click()
    button(page.locator("#drawer"), "Reject").click()
    button(page, "Columns").click()
    dialog.get_by_role("textbox").fill("Who")
    confirm(page, "Save")
    expect(heads.first).to_have_text("Who")
    heads.first.click()

    button(page, "Add a column").click()
    dialog.get_by_label("Name").fill("price")
    dialog.get_by_label("Question").fill("How much was paid?")
    confirm(page, "Add")
    expect(page.locator("td.money")).to_have_text(["$5 million", "$9 million", "$11 million"])
    expect(heads).to_have_text(["Who", "price", "Status", "Confidence"])
    assert [each.asked["add_columns"] for each in kb.questions()] == [["price=How much was paid?"]]

    button(page, "Columns").click()
    button(dialog, "Remove price").click()
    confirm(page, "Remove")
    expect(heads).to_have_text(["Who", "Status", "Confidence"])
    expect(page.locator(".cells tbody tr")).to_have_count(3)
    assert [each.asked["add_columns"] for each in kb.questions()] == [[]]


def test_provisional_rows_are_marked_and_stay_text(page):
    job = {"id": 1, "kind": "tables", "title": "Finding", "state": "running", "notice": ""}
    job["provisional"] = {"columns": ["buyer", *"bcdefgh"], "rows": [[MARKUP] * 8]}
    page.route("**/api/jobs", lambda route: route.fulfill(json=[job]))
    page.route("**/api/jobs/1", lambda route: route.fulfill(json=job))
    page.goto("")
    expect(page.locator("#tray")).to_contain_text("Provisional rows")
    expect(page.locator("#tray td").first).to_have_text(MARKUP)
    assert fits_a_phone(page)
    page.unroute_all(behavior="ignoreErrors")
