"""English: words, sentences, parses, entity types, names, coreference and values.

A sentence takes these steps:

- `core/plain.py` sees through marks, ligatures and HTML. A sentence's offsets are the plain text's:
  `Sentence.source` and `offset` convert them.
- `sentences` splits by rule, `casing` restores the letter case, and `simplify` puts in stand-ins.
- `parser` looks in the cache, and `inference` tags and parses the rest.
- `analysis` goes back to the real offsets, `repairs` mends the tree, and `sentence_cache` keeps the
  result.
"""
