"""Profiles: a row for each document or named thing, filled from what is said of it."""
