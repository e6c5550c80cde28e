"""English: words, sentences, parses, entity types, names, coreference and values."""
