"""Discovering a site's papers: the loop's units for the kind "paper", and the merged records.

`strategies` and `seeding` give the first papers, `induction` learns each page's own model from
three or more of them, and `merging` makes one record of each. Run `benchmarks/reference_model.py`
after a change to `tokens` or `features`. To teach the general model a style, add that to
`benchmarks/invented_pages.py`.
"""
