"""Money, dates and quantities in raw text, as values to sort and sum."""

from gleanery.language.values.finder import Found, find_values
from gleanery.language.values.numbers import read_number
from gleanery.language.values.resolution import day_number, resolve_date

__all__ = ["Found", "day_number", "find_values", "read_number", "resolve_date"]
