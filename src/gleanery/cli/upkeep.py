"""`check` and `backup`."""

import json
from dataclasses import asdict
from typing import Annotated

from typer import Argument

from gleanery.api import GleaneryError, counted
from gleanery.cli import library, options, terminal


def check(format: options.TextOrJson = "table", kb: options.Kb = None) -> None:
    """Verify the file, the documents, the search index and every quote.

    It fails if anything is wrong, lists up to 100 faults, and mends nothing.

    Example: gleanery check --kb news.db
    """
    with library.opened(kb) as base:
        checked = base.check()
    if format == "json":
        terminal.send(json.dumps(asdict(checked), ensure_ascii=False, indent=2) + "\n")
    elif checked.ok:
        sizes = f"{counted(checked.documents, 'document')} and {counted(checked.quotes, 'quote')}"
        terminal.show(f"{base.path} is sound: checked {sizes}.")
    else:
        terminal.show("\n".join(checked.faults))
    if not checked.ok:
        raise GleaneryError(
            f"{base.path} is damaged. Restore it from a backup, or add the documents to a new file."
        )


def backup(
    file: Annotated[str, Argument(metavar="FILE", help="The copy, which must not exist yet.")],
    kb: options.Kb = None,
) -> None:
    """Copy the knowledge base, even while it is in use.

    The copy is a knowledge base: to restore, use it in the place of the original.

    Example: gleanery backup news-2025-06-01.db --kb news.db
    """
    with library.opened(kb) as base:
        base.backup(file)
    terminal.show(f"Copied {base.path} to {file}.")
