"""Tables from documents, with every value linked to its source."""
