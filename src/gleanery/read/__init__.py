"""Files to documents. Every input ends as a `Record` or as a `Problem` that gives the reason."""

from gleanery.read.dates import parse_date
from gleanery.read.fields import FieldNames
from gleanery.read.formats import read
from gleanery.read.lists import read_list

__all__ = ["FieldNames", "parse_date", "read", "read_list"]
