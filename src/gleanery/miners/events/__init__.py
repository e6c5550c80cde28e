"""Event tables on demand, after Sekine (2006): a file for each step.

`miner.py` runs the paper's steps:

- Retrieval: `query`, `retrieval`. BM25 over passages, and again with each paraphrase.
- Language analysis: `predicates`, `frames`, `branches`.
- Pattern discovery: `subtrees`, scored by f_retrieved / log(f_all + c).
- Paraphrase discovery: `paraphrases`, `alignment`.
- Table construction: `reports`, `senses`, `columns`, `construction`.
- Not in the paper: `document_events`, `corpus_events`, `particulars`, `identities`, `elaborations`,
  `events`, `confidence`, `topics`.

`main_table.py` then has the reader take the part of Armadillo's oracles, for the first table:

- Read the request: `questions`, `placing`, `discovery`; and tell senses apart: `synonyms`.
- Retrieve by meaning: `cues`, `openings`.
- Ask, first about the likeliest and the unlike clauses, then the doubtful: `wording`, `asking`.
- Learn: `candidates`, `learner`; and weigh: `fillers`, `weighing`, `selection`.
- Learn from any examples: `marking`, `offers`, `verdicts`, `tutoring`, `bounds`.
- Fill blanks: `fields`, `blanks`.

After a change to a sign, fit `weights.toml` again with `benchmarks/table_weights.py` and
`benchmarks/table_teaching_weights.py`.
"""
