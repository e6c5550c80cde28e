"""`classes`, and its `expand` and `forget`."""

import inspect
from typing import Annotated, Literal

from typer import Argument, Context, Option, Typer

from gleanery.cli import exporting, library, options, reading, terminal
from gleanery.cli.class_views import View
from gleanery.core.errors import UsageError

app = Typer()
WithEvidence = Annotated[
    bool, Option("--evidence", help="Show the words that make each instance one of its class.")
]


@app.callback(invoke_without_command=True)
@reading.with_options
def classes(
    context: Context,
    sources: options.From = None,
    queries: Annotated[
        str | None, Option(metavar="FILE", help="A log of searches. Its queries are stored.")
    ] = None,
    seed_attributes: Annotated[
        str | None,
        Option(metavar="TEXT", help='A few attributes of one class: "countries: capital, flag".'),
    ] = None,
    known: Annotated[
        str | None,
        Option(metavar="FILE", help="A SKOS or CSV vocabulary: its terms are seeds, the rest new."),
    ] = None,
    label: Annotated[
        str | None, Option("--class", metavar="LABEL", help="Show or export only this class.")
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Use only the paper's rules.")] = False,
    rare: Annotated[
        bool, Option("--rare", help="Keep the hardly mentioned instances of large classes.")
    ] = False,
    min_confidence: Annotated[
        float | None, Option(min=0, max=1, metavar="P", help="Leave out less sure instances: 0.8.")
    ] = None,
    min_instances: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Leave out smaller classes: 4, or 25 if strict."),
    ] = None,
    where: options.Where = None,
    since: options.Since = None,
    until: options.Until = None,
    table: Annotated[
        Literal["instances", "attributes"] | None, Option(help="Show or export only this table.")
    ] = None,
    rows: exporting.Rows = 20,
    with_evidence: WithEvidence = False,
    explained: Annotated[
        bool, Option("--explain", help="Count what each pattern found and each filter dropped.")
    ] = False,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    kb: options.Kb = None,
    how: reading.Reading = reading.DEFAULT,
) -> None:
    """Find the kinds of thing in the documents, their instances and their attributes.

    Example: gleanery classes --from articles/ --queries searches.csv -o classes.csv
    """
    if context.invoked_subcommand:
        _hand_on(context, context.invoked_subcommand)
        return
    from gleanery.api import scopes

    scopes.make(where, since, until)  # A mistake is reported before anything is added.
    with library.opened(kb) as base:
        inputs = [*(sources or []), *filter(None, [queries, known])]
        export = exporting.format_of(format, output, base.path, inputs, ["instance"])
    how.add_first(sources, kb, workers)
    with library.for_mining(kb, model, workers, cluster) as base:
        found = base.classes.find(
            queries=queries,
            seed_attributes=seed_attributes,
            known=known,
            strict=strict,
            rare=rare,
            min_confidence=min_confidence,
            min_instances=min_instances,
            where=where,
            since=since,
            until=until,
        )
    view = View(export, output, rows, with_evidence, explained)
    chosen = found.only(label) if label else found
    if table:
        view.show_table(chosen, table, base.document)
    else:
        view.show(chosen, in_full=bool(label), every=found)


def _hand_on(context: Context, command: str) -> None:
    given = [
        p for p in context.command.params if context.params[p.name or ""] not in (p.default, (), [])
    ]
    allowed = inspect.signature(expand).parameters if command == "expand" else ("kb",)
    if unused := [p.opts[0] for p in given if p.name not in allowed]:
        raise UsageError(f"{', '.join(unused)} can't stand before `{command}`: leave it out.")
    context.default_map = {command: {p.name: context.params[p.name or ""] for p in given}}


@app.command()
@reading.with_options
def expand(
    examples: Annotated[
        list[str],
        Argument(metavar="EXAMPLES", help="A few of the kind, between commas.", show_default=False),
    ],
    sources: options.From = None,
    where: options.Where = None,
    since: options.Since = None,
    until: options.Until = None,
    rows: exporting.Rows = 20,
    with_evidence: WithEvidence = False,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    kb: options.Kb = None,
    how: reading.Reading = reading.DEFAULT,
) -> None:
    """Find more things of the same kind as a few examples.

    Example: gleanery classes expand "aspirin, ibuprofen"
    """
    from gleanery.api import scopes

    scopes.make(where, since, until)
    with library.opened(kb) as base:
        export = exporting.format_of(format, output, base.path, sources or [], ["instance"])
    how.add_first(sources, kb, workers)
    with library.for_mining(kb, model, workers, cluster) as base:
        # Without quotes, the shell has split "tin, cast iron" at its spaces.
        text = " ".join(examples)
        given = text if "," in text else examples
        found = base.classes.expand(given, where=where, since=since, until=until)
    View(export, output, rows, with_evidence).show(found, in_full=True, every=found)


@app.command()
def forget(
    queries: Annotated[bool, Option("--queries", help="Erase the stored queries too.")] = False,
    kb: options.Kb = None,
) -> None:
    """Remove the saved classes, and the entity types that were learned from them.

    Example: gleanery classes forget --queries
    """
    with library.opened(kb) as base:
        erased = base.classes.forget(queries=queries)
    also = f" Stored queries erased: {erased:,}."
    terminal.show(f"Removed the saved classes and the learned types.{also if queries else ''}")
