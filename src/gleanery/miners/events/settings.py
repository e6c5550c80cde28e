"""The event miner's thresholds."""

from dataclasses import dataclass

from gleanery.core.corrections import MOST_DAYS_APART


@dataclass(frozen=True)
class Settings:
    # Pattern discovery
    most_branches: int = 3
    """A subtree's size beside its predicate: enough for "A buys B for MONEY"."""
    smoothing: float = 2.0
    """The paper's c, which keeps log(f_all + c) above zero."""
    clauses_per_occurrence: int = 400
    """A pattern must occur once for every so many clauses of its predicate, or it is noise."""
    too_common: float = 0.02
    """A pattern in more than this share of all sentences says nothing about one topic."""
    background_documents: int = 250
    background_sentences: int = 3
    """From each background document; a sample of 750 shows a 2% pattern about 15 times."""
    topic_predicates: int = 5
    """How many tables to try for a query that names a subject but no event."""

    least_object_share: float = 0.02
    """A query's second word is its verb's object if this share of the verb's clauses have it."""

    sketched_matches: int = 120
    """The matching sentences that give the provisional rows. One document may have five times as
    many."""

    # Suggested topics
    topic_documents: int = 1500
    topic_sentences: int = 3000
    """Shared among those documents, from their start: about ten seconds of parsing."""

    # Paraphrase discovery
    learning_documents: int = 800
    """The best-ranked documents, in which other wordings of the events are looked for."""
    most_candidates: int = 12
    """Each candidate paraphrase costs a sample of its own."""
    candidate_sample: int = 150
    fewest_shared: int = 2
    """One shared pair of names can be chance; a shared triple counts as two."""
    least_shared_rate: float = 0.3
    """The share of a paraphrase's own pairs that the set has too. It eases as more are shared."""
    least_converse_rate: float = 0.02
    """The same for a verb that agrees on three roles, or has the parties the other way round."""
    least_verb_share: float = 0.012
    """A verb beside an event noun ("hid a bomb") gives it a slot if it is at least this usual."""
    least_likeness: float = 0.45
    """The cosine of two slots' fillers above which they can be one role."""

    least_verb_use: float = 0.03
    """A query's word for a party is a verb too if its participle is this usual beside the noun."""

    # Searching by meaning
    most_compared_sentences: int = 5000
    """Less one for each sentence with the query's words, down to `fewest_compared`."""
    fewest_compared: int = 300
    rare_share: float = 0.01
    """An event is rare if the query's words are in a smaller share of the sentences."""
    most_compared_words: int = 3000
    density_prior: int = 200
    """Sentences without a match that a corpus is credited with, as a few show nothing."""
    least_word_likeness: float = 0.42
    least_sentence_likeness: float = 0.17
    """Cosines with the query, below which nothing is parsed."""
    least_cue: float = 0.15
    """The chance of reporting the event below which a new wording is not asked about."""

    fewest_tried: int = 100
    most_tried: int = 400
    """As many as there are matches, within these bounds, need only a quarter of that chance."""
    least_opening_share: float = 0.7
    """Where this share of the matching documents open with the event, each is about one."""

    # The reader
    most_tokens: int = 300_000
    """For a table of named columns, and half of it for discovered ones."""
    tokens_per_match: int = 30
    """Taken off for each matching sentence, whose parsing takes as long."""
    fewest_tokens: int = 30_000
    first_round: float = 0.6
    blanks_share: float = 0.3
    """Of the budget, spent again on blank cells."""
    longest_passage: int = 450
    """In characters."""
    probes: int = 8
    """The clauses with each role that show which role a named column is."""
    least_party_share: float = 0.45
    """The reader is asked "who" about a role with this share of people and organisations."""
    least_fit: float = 0.3

    other_sense_odds: float = -6
    sense_gap: float = 6
    """A verb's use is of another sense if the reader's log odds for its synonym are below the
    first, and lower by the second than for another use."""

    # Learning
    caution: float = 1.0
    """The precision of the learner's prior."""
    prior_odds: float = -3.0
    meaning_weight: float = 2.0
    least_support: float = 0.06
    """A phrase that the reader and the learner give less than this is not weighed."""
    least_value: float = 0.19
    sure_value: float = 0.5
    margin: float = 0.33
    """A value is kept if its chance is within this of its table's usual one, between those two."""
    least_sure_event: float = 0.35
    """The chance of its best value from which an event's blanks are looked for."""
    least_far_value: tuple[float, float] = (0.75, 0.5)
    """The reader's probability that fills a blank from other sentences: where the document tells
    of other events too, and where it doesn't."""
    patterns_shown: int = 100
    most_passages: int = 200
    """Sentences with no row that are kept for review."""

    # Learning from examples
    example_cue: float = 0.3
    """The most chance that a word which only the examples show has of reporting the event."""
    unseen_examples: int = 10
    """Added to the number of examples, since a few say little about how usual their words are."""
    most_new_uses: int = 400
    """The further sentences with such words that are read."""
    example_tokens: int = 20_000
    """What the reader may read of them for each column."""
    values_to_convince: float = 8
    """With this many values, the examples count as much as the untaught miner's choices."""
    passed_over: float = 20
    """The unmarked values of a column count as so many examples, until it has right ones."""
    trust_in_llm: float = 0.5
    """A language model's example, as a share of a user's."""
    hopeless_odds: float = -7
    """Below these log odds a phrase is not looked at further."""
    sign_scale: float = 0.4
    trait_scale: float = 0.55
    cue_scale: float = 0.7
    edge_scale: float = 0.45
    """How far examples are expected to move a weight: the deviations of the priors."""
    shared_scale: float = 0.6
    """The same for a weight that all columns share, beside each column's own."""
    event_say: float = 0.5
    """How much of a cue's learned log odds goes to its values."""
    untaught_edge: float = 6
    """The log odds by which the untaught bounds are preferred, until the examples convince."""
    least_taught_value: float = 0.27
    least_firm_value: float = 0.3
    """From this chance, times the examples' say, no name in another report displaces a value."""
    least_far_share: float = 0.2
    """Of the examples' cells that their own sentence doesn't fill, the share that another must."""
    surest_taught: float = 0.99
    """Only an example row's own value is certain."""

    # Table construction
    least_sense_share: float = 0.05
    """A type this rare beside a role's commonest belongs to another sense of the word."""
    least_name_share: float = 0.12
    """A name of unknown type fits a role in which names are this usual."""
    least_site_share: float = 0.25
    """Where facilities are this usual in the key role, "at the embassy" fills it too."""
    fewest_rows: int = 3
    fewest_values: int = 3
    """The paper's two thresholds; see `rows_per_value` for small tables."""
    rows_per_value: int = 12
    """A small table's column needs only one value for every so many rows."""
    least_fill: float = 0.04
    """A large table's column must be this full."""
    most_columns: int = 9
    least_usual: float = 0.16
    """The reader is asked about whatever else this share of the query's sentences has."""

    # Merging reports
    reach: int = 8
    """How many sentences after a report may still be about its event."""
    most_compared: int = 50
    """A report is compared with this many earlier events, so that a long list takes linear time."""
    most_rounding: float = 1.05
    """Sums that are further apart than this are never one sum."""
    most_exchange_rate: float = 2.5
    """No rates are known, so sums in two currencies may be one only if their figures are close."""
    days_of_news: int = 3
    """Reports this close in time may round or convert a sum, and need share only a person."""
    most_days_apart: int = MOST_DAYS_APART
    """Reports with the same named parties are of one event if they are this close in time."""


SETTINGS = Settings()
