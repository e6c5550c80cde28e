"""Classes, their instances and their attributes, after Pasca and Van Durme (2008).

`miner.py` runs the steps of the paper's Figure 2:

- Is-A patterns, for which nothing is parsed: `cues`, `tokens`, `phrases`, `patterns`, `lists`.
- Context vectors and clusters: `vectors`, `phrasebook`, `clusters`, `peers`.
- The J and K filters: exactly in `strict`, and otherwise in `beliefs`, `labels` and `assembly`. K
  then needs incoherence too, and judges only common nouns: most names are too rare to meet in a
  cluster, so a good class would seem scattered.
- Classes that no sentence states: `unstated`, `terms`, `teaching`, `likeness`.
- Not in the paper either: `cooccurrence`, `senses`, `variants`, `known`, `expansion`,
  `entity_types`.

What grows with the corpus is gathered on disk. Only as much comes back as `Options.room` allows,
which bounds every later step.
"""
