"""The profile miner's limits and thresholds."""

BATCH = 200
"""The subjects that are held in memory together, and learn from each other."""
MOST_DOCUMENTS = 8
"""Those searched for one name, beside the ones that have it as their title."""
MOST_STATING = 5
"""The further ones for each column, in which its name stands by the subject's."""
MOST_PASSAGES = 4
"""The documents read for one cell in one round. Each gives one passage."""
SENTENCES = 6
LONGEST_PASSAGE = 1100
"""In characters. The reader does better with sentences together than with each alone."""
MENTIONS = 2
"""The sentences read in a document that only mentions the subject."""
RELATED = 0.6
"""A sentence with less of a column's meaning is taken to be about something else."""
CHECKED = 2
"""The sentences of a document that are read again, each alone."""
CHOSEN = 0.3
"""A phrase with more of the reader's belief is its answer in such a sentence."""
SURE = 0.5
"""A value with this chance tells what a label means, and that a list may go on."""
STATED = 0.9
"""The chance of a value that stands under its column's own name."""
TRUST = 3.0
"""One of the user's examples counts as so many of the reader's answers."""
MOST_PROPOSED = 8
TRIAL = 8
"""The subjects on which a proposed column is tried."""
