"""The command line: parse the request, make one library call, show the result."""

from gleanery.cli.app import main

__all__ = ["main"]
