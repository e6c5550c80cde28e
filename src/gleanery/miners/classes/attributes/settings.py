"""The limits and thresholds of the search for attributes."""

MOST_ATTRIBUTES = 50
"""For each class: as far as the paper ranks."""
LEAST_CHANCE = {"reader": 0.35, "fast": 0.4}
"""Of being an attribute. Without the model of meaning, vague words pass the lower one."""
SAID, ASKED = 0.1, 0.35
"""Of two real attributes, the one that is more often said and asked matters more. These are the
powers of those two in its score."""
AGREEMENT = 2
"""What is both said and asked counts as asked the more, by their geometric mean times this."""
MOST_EVIDENCE = 3
"""Quotes, and example values, for each attribute: enough to judge it by."""

LEAST_INSTANCES = 2
"""What is said of one instance says nothing of its class, and could give a query away."""
LEAST_LABEL_MENTIONS = 3
"""Said of "the drug" this often, a phrase needs no named instance."""
LEAST_CLASS_FOR_QUERIES = 5
"""In a smaller class, an attribute would nearly name the queries that it came from."""
LEAST_ASKED_ABOUT = 3
"""A phrase that only the log has must be asked of this many instances, of whatever class."""
LOOKALIKE_WEIGHT = 0.2
"""Most queries with "matrix" or "moon" are not about the film."""
REPETITION = 0.2
"""Asking it again of the same instance adds little: this much for each e-fold."""
PLAIN_WEIGHT = 0.5
"""The plain templates count as half a seed, so they decide only where seeds are scarce."""

KIN = 12
"""The classes that one borrows candidates from."""
LEAST_BORROWING = 10
"""A class with fewer members gets only what is said or asked of them, since its kin are unsure."""
BORROWED = 30
"""The candidates that it takes from them."""

SIGHTINGS = 240_000
"""For each gigabyte: so many from the documents, and as many from the log."""

TOKENS_A_SIGHTING = 1
FEWEST_TOKENS, MOST_TOKENS = 6_000, 500_000
"""The reader's budget, which takes less time than finding the classes."""
ROUNDS = 4
CHECKED = 12
"""The reader is asked about so many of a class's best attributes."""
HOPELESS = 0.15
"""The reader is not asked about words with less chance of being a value."""
SURE = 0.8
"""With this chance, the words in a value's place are shown though the reader has not seen them."""
