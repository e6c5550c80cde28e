"""Errors that a user can act on. Each message gives the value, the cause and the remedy."""


class GleaneryError(Exception):
    """Something failed for a reason that the message explains."""


class UsageError(GleaneryError):
    """The request itself is wrong: an empty query, an unknown field, a malformed date."""
