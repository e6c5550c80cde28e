"""Applying what users have said to what the miners found, and learning from it."""
