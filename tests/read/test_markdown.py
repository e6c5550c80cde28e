ARTICLE = """\
# Alder *buys* Birch

Alder **bought** [Birch](https://birch.example)
for `$5` million &amp; shares. ![logo](logo.png)

- First
- Second
  - Nested

> Quoted<br>words.

| Buyer | Price |
|---|---|
| Alder | 5 |

```
code()
```

<!-- a note -->

<div>Boxed <b>text</b></div>
"""


def test_markup_is_removed(read_file):
    (record,) = read_file("2024-03-05-deal.md", ARTICLE).records
    assert (record.document.title, record.document.date) == ("Alder buys Birch", "2024-03-05")
    assert record.document.text.split("\n\n") == [
        "Alder bought Birch for $5 million & shares.",
        "First",
        "Second",
        "Nested",
        "Quoted words.",
        "Buyer | Price",
        "Alder | 5",
        "Boxed text",
    ]
    assert record.original == ARTICLE


def test_front_matter(read_file):
    content = (
        '---\nTitle: "Deal: done"\ndate: 5 March 2024\nid: 007\ntags: [a, b]\nby:\n  - Ann\n'
        "note: >\n  two\n  lines\n---\n# Heading\n\nText."
    )
    (document,) = read_file("a.md", content).documents
    assert (document.id, document.title, document.date) == ("007", "Deal: done", "2024-03-05")
    assert document.fields == {"tags": ["a", "b"], "by": ["Ann"], "note": "two lines"}
    assert document.text == "Heading\n\nText."


def test_prose_between_rules_is_not_front_matter(read_file):
    assert read_file("a.md", "---\n\nSome prose.\n\n---\n\nMore.").texts == ["Some prose.\n\nMore."]


def test_an_ambiguous_date_needs_an_order(read_file):
    content = "---\ndate: 01/02/2024\n---\nText."
    assert "--day-first" in read_file("a.md", content).problems[0].reason
    assert read_file("a.md", content, day_first=True).dates == ["2024-02-01"]
