"""The knowledge base file: schema, documents, search, parse cache and runs."""
