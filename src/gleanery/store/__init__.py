"""The knowledge base file: schema, documents, search, parse cache and runs.

The scripts in `migrations/` define and explain the tables. A change is a new script there, with a
test that opens the format before it. Formats 1 to 5 were never released, and are refused.

A finished `add`, `remove` or correction is on the disk, while a power cut may lose the latest
parses and fetched pages. After a removal from an index of over a million passages, reading
`passage_index` or `scope_index` takes SQLite 3.42.
"""
