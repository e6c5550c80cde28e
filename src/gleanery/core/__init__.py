"""Plain data, protocols and errors that every other package shares."""
