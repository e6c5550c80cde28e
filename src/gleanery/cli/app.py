import sys
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def add(sources: list[str], kb: str | None = None) -> None:
    from gleanery.api import KnowledgeBase

    print(f"Documents read: {KnowledgeBase(kb).add(*sources).read}", file=sys.stderr)


@app.command()
def tables(
    query: list[str],
    sources: Annotated[list[str] | None, typer.Option("--from")] = None,
    kb: str | None = None,
    format: str = "json",
) -> None:
    from gleanery.api import KnowledgeBase

    base = KnowledgeBase(kb)
    if sources:
        base.add(*sources)
    sys.stdout.write(base.tables(" ".join(query)).render("csv" if format == "csv" else "json"))


def main() -> None:
    app()
