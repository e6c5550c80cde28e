"""`relations`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from gleanery.cli import explain, exporting, library, options, reading, relation_views, terminal
from gleanery.cli.terminal import counted

if TYPE_CHECKING:
    from gleanery.api.relation_results import Figures
    from gleanery.export.formats import Format

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None)

File = Annotated[str, Argument(metavar="FILE", show_default=False)]
NoPaths = Annotated[
    bool, Option("--no-paths", help="Go by the words alone, and not by other facts.")
]
MinConfidence = Annotated[
    float | None, Option(min=0, max=1, metavar="P", help="Leave out less sure relations: 0.3.")
]


@app.callback()
def _relations() -> None:
    """Find how each biography's subject is related to whatever it mentions.

    Example: gleanery relations extract --from biographies/
    """


@app.command()
@reading.with_options
def extract(
    sources: options.From = None,
    where: options.Where = None,
    since: options.Since = None,
    until: options.Until = None,
    min_confidence: MinConfidence = None,
    no_paths: NoPaths = False,
    rows: exporting.Rows = 20,
    with_evidence: Annotated[
        bool, Option("--evidence", help="Show each relation with the words or facts behind it.")
    ] = False,
    explained: Annotated[
        bool, Option("--explain", help="Show the patterns and paths that were used, and counters.")
    ] = False,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    kb: options.Kb = None,
    how: reading.Reading = reading.DEFAULT,
) -> None:
    """List the relations of each biography's subject. It works untrained too.

    Example: gleanery relations extract --from biographies/ -o relations.csv
    """
    from gleanery.api import scopes

    scopes.make(where, since, until)  # A mistake is reported before anything is added.
    with library.opened(kb) as base:
        export = exporting.format_of(format, output, base.path, sources or [], ["relation"])
    how.add_first(sources, kb, workers)
    with library.for_mining(kb, model, workers, cluster) as base:
        found = base.relations.extract(
            where=where, since=since, until=until, min_confidence=min_confidence, paths=not no_paths
        )
    if export:
        exporting.export(found, export, output)
    console = exporting.console_beside(export, output)
    if found and with_evidence:
        relation_views.show_evidence(found, rows, base.document, console)
    elif found and not export:
        relation_views.show(found, rows)
    if explained:
        explain.show_relations(found, console)
    terminal.tell_notes(found.notes)


@app.command()
@reading.with_options
def train(
    labelled: Annotated[
        str | None,
        Argument(metavar="[FILE]", help="Labelled biographies, as JSON Lines.", show_default=False),
    ] = None,
    sources: options.From = None,
    facts: Annotated[
        str | None, Option(metavar="FILE", help="A table of subject, relation and object.")
    ] = None,
    no_paths: NoPaths = False,
    no_induction: Annotated[
        bool, Option("--no-induction", help="Add no conjunctions of features.")
    ] = False,
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    kb: options.Kb = None,
    how: reading.Reading = reading.DEFAULT,
) -> None:
    """Train on labelled biographies, or on the stored ones as known facts label them.

    Example: gleanery relations train --from biographies/ --facts facts.csv
    """
    how.add_first(sources, kb, workers)
    with library.for_mining(kb, model, workers, cluster) as base:
        trained = base.relations.train(
            labelled, facts=facts, paths=not no_paths, induction=not no_induction
        )
    lives = f"{trained.biographies:,} biograph{'y' if trained.biographies == 1 else 'ies'}"
    terminal.show(
        f"Learned {counted(len(trained.labels), 'relation')} and "
        f"{counted(trained.patterns, 'pattern')} from "
        f"{counted(sum(trained.labels.values()), 'label')} in {lives}."
    )
    terminal.out.print(terminal.line(", ".join(f"{r} {n:,}" for r, n in trained.labels.items())))
    terminal.tell_notes(trained.notes)


@app.command()
def patterns(
    rows: exporting.Rows = 20,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    kb: options.Kb = None,
) -> None:
    """List the mined paths, each with its weight, its support and an example.

    Example: gleanery relations patterns --rows 50
    """
    with library.opened(kb) as base:
        export = exporting.format_of(format, output, base.path, [], ())
        found = base.relations.patterns()
    _show(found, export, output, rows)


@app.command()
def evaluate(
    labelled: File,
    min_confidence: MinConfidence = None,
    no_paths: NoPaths = False,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    kb: options.Kb = None,
) -> None:
    """Score extraction against a file of labelled biographies, by relation.

    Example: gleanery relations evaluate held-out.jsonl
    """
    with library.for_mining(kb, model, workers, cluster) as base:
        export = exporting.format_of(format, output, base.path, [labelled], ())
        found = base.relations.evaluate(labelled, min_confidence=min_confidence, paths=not no_paths)
    _show(found, export, output, len(found))


@app.command("export")
def export_model(file: File, kb: options.Kb = None) -> None:
    """Save the trained model as JSON.

    Example: gleanery relations export model.json
    """
    with library.opened(kb) as base:
        base.relations.export_model(file)
    terminal.tell(f"Wrote the model to {file}.")


@app.command("import")
def import_model(file: File, kb: options.Kb = None) -> None:
    """Put an exported model in the place of this knowledge base's own.

    Example: gleanery relations import model.json
    """
    with library.opened(kb) as base:
        names = base.relations.import_model(file)
    terminal.show(f"Imported a model of {counted(len(names), 'relation')}.")


@app.command()
def forget(kb: options.Kb = None) -> None:
    """Delete the trained model and the table of facts, to extract untrained again.

    Example: gleanery relations forget
    """
    with library.opened(kb) as base:
        had_one = base.relations.forget()
    terminal.show("Deleted the model and its facts." if had_one else "There was no model.")


def _show(found: "Figures[Any]", format: "Format | None", output: Path | None, rows: int) -> None:
    if format:
        exporting.export(found, format, output, what=counted(len(found), "row"))
    elif found:
        relation_views.show_columns(found.name, found.columns(), rows)
    terminal.tell_notes(found.notes)
