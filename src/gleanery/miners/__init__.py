"""The miners, each in a package of its own. `base.py` says what one declares.

To build a miner in, put it in a package here, add it to `BUILT_IN` in `registry.py`, and give it a
question in `tests/miners/test_contract.py`. An installed one is checked as it runs: it is left out
if one of its names is taken, and an answer with a wrong quote or column is refused. Every command
imports the declarations, so import anything heavy inside `mine`.

A miner reads through its `Context`, and imports no other, except that people and papers are found
together. It gives one `Fact` for each set of keys, since rows are not joined for it. A result has
no descriptions of its own: `describe` gives them from the options and the report, so that a saved
answer follows the present declaration.

A row's identity is its keys or, without any, its values and first quote. Its id is a digest of
that. A table's identity is its name or, where that depends on the question, its `words`. An answer
goes stale when a file changes in its miner's package, in `core`, `language` or `learn`, or in its
`sources`.
"""
