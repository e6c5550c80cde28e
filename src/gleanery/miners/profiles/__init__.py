"""Profiles: a row for each document or named thing, filled from what is said of it.

`subjects` and `statements` gather a row's sentences and labelled values. `filling` then runs one
column's cycle: `search`, `reading`, `offers`, `signs` and `weighing`. `votes` decides across
documents and miners.

A label with the column's words settles a cell. One with other words counts if the reader finds the
same values for most rows, and for two at least. The search goes by vectors of words, which find as
much as those of sentences and are bounded by the dictionary.
"""
