"""What is asked and said about each class: section 2.2 of Pasca and Van Durme.

All of the result may be shown: nothing in it ties a query to an instance.

The four stages are `candidates` (for documents `mentions`, `frames` and `owners`), `signatures`,
`reference` and `ranking` (with `tallies` and `kin`). `gathering` runs the first one.
`slots` and `values` are not in the paper.
Signatures come only from queries that are wholly a template, an instance and the candidate: further
words would split a few queries over many templates.
"""
