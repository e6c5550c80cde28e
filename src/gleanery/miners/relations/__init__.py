"""Relations from biographies, after Culotta, McCallum and Betz.

`miner.py` trains and extracts. The paper's steps are in these files:

- The principal entity: `topic`, `subjects`, `biography`.
- Sequence labelling, with a name or a link as one position: `pieces`, `features`, `syntax`,
  `labelling`, `training`, and the package `learn`.
- Relational patterns and feature induction: `paths`, `kinship`, `path_weights`, `patterns`. A path
  has up to three edges, and passes through no hub.
- Iterative construction: `extraction`; and implicit relations: `implicit`.
- Not in the paper: `seeds`, `signs`, `reading`, `questions`, `sexes`, `self_training`,
  `skimming`, `supervision`, `teaching`. Untrained, the seeds come first, then the signs, the reader
  and self-training.

Each run starts afresh: of earlier runs' relations, only those that the user vouched for are known.
A trained model stands in for a built-in relation only if a labelled file has labels on ten of the
mentions that the seeds give it. A relation of kin is taken over only under its own name.
"""
