"""`add`, `remove` and `status`."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

from gleanery.api import (
    NO_PROSE,
    AddOptions,
    AddReport,
    SourceStatus,
    Summary,
    counted,
    json,
    problems,
)
from gleanery.cli import declared, library, options, terminal
from gleanery.cli.wording import worded

MOST_PROBLEMS = 50
MOST_LISTED = 10
_OUTCOMES = {"read": "read", "skipped": "skipped", "failed": "that failed"}
_UNMINED = "`search`, `site` and `records` use such documents; the other miners leave them out."


@declared.taking(AddOptions)
def add(
    sources: Annotated[
        list[str],
        Argument(
            metavar="SOURCE", help="Files, folders, patterns, addresses, or - for standard input."
        ),
    ],
    sync: Annotated[
        bool, Option("--sync", help="Also remove the documents that these sources no longer have.")
    ] = False,
    workers: options.Workers = None,
    kb: options.Kb = None,
    **values: Any,
) -> None:
    """Store and index documents, mail, feeds and archives, or crawl a site.

    Adding again changes nothing, and a changed document replaces the old one. Nothing is parsed
    yet. It lists what it couldn't read, and fails only if it could read nothing.

    Example: gleanery add articles/ export.csv --text-field story
    """
    with library.opened(kb, workers=workers) as base:
        report = base.add(*sources, sync=sync, **declared.given(AddOptions, values))
    show_added(report, terminal.show)


def show_added(report: AddReport, say: Callable[[str], None]) -> None:
    outcomes = {"new": report.added, "replaced": report.replaced, "unchanged": report.unchanged}
    parts = ", ".join(f"{number:,} {word}" for word, number in outcomes.items() if number)
    say(f"Read {counted(report.read, 'document')}: {parts}.")
    notes = []
    if report.removed:
        lost = counted(report.removed, "document")
        notes.append(f"Removed {lost} that the sources no longer have.")
    if report.other_language:
        notes.append(f"Not in English: {counted(report.other_language, 'document')}. {_UNMINED}")
    if report.renamed:
        renamed = [f"{given} is stored as {stored}" for given, stored in report.renamed]
        notes.append("Other documents already have these ids, so the file's name was added:")
        notes += terminal.first(renamed, MOST_LISTED, "")
    if report.problems:
        notes.append(f"Couldn't read {counted(len(report.problems), 'input')}:")
        notes += [
            f"  {worded(line)}"
            for line in problems.brief(report.problems, MOST_PROBLEMS, problems.SEE_ALL)
        ]
    terminal.tell_notes([*notes, *report.notes])


def remove(
    names: Annotated[
        list[str],
        Argument(metavar="NAME", help="Document ids, or added files, folders and addresses."),
    ],
    kb: options.Kb = None,
) -> None:
    """Delete documents and all that was derived from them.

    The files themselves are not touched. If one name matches nothing, nothing is deleted. An
    address stands for its page, the pages under it and those that a crawl from it stored. A
    document that another added file has too stays, unless it is named by its id.

    Example: gleanery remove wire-017 articles/drafts/
    """
    with library.opened(kb) as base:
        removed = base.remove(*names)
    terminal.show(f"Removed {counted(removed, 'document')}.")
    terminal.tell_notes(removed.notes)


def status(
    every: Annotated[bool, Option("--all", help="List every source, however many.")] = False,
    format: options.TextOrJson = "table",
    kb: options.Kb = None,
) -> None:
    """Show what the knowledge base holds, and which files were read, skipped or failed.

    It lists ten sources of each outcome. The JSON has them all, with each failed line under
    `problems`.

    Example: gleanery status --kb news.db
    """
    with library.opened(kb) as base:
        summary = base.status()
    if format == "json":
        plain = asdict(summary)
        for each in (*plain["sources"], *plain["problems"]):
            each["reason"] = worded(each["reason"])
        terminal.send(json.dumps(plain))
        return
    terminal.show(str(base.path), "bold")
    for text in _describe(summary, len(summary.sources) if every else MOST_LISTED):
        terminal.show(text)


def _describe(summary: Summary, most: int) -> list[str]:
    dates = [f"{summary.first_date} to {summary.last_date}"] if summary.first_date else []
    undated = [f"{summary.undated:,} undated"] if summary.undated else []
    always = {
        "Documents": f"{summary.documents:,}",
        "Dates": ", ".join(dates + undated) or "none",
        "Fields": ", ".join(summary.fields) or "none",
        "Passages": f"{summary.passages:,}",
        "Parsed sentences": f"{summary.parsed_sentences:,}",
    }
    if_any = {
        "Not in English": summary.other_language,
        "Search queries": summary.queries,
        "Known facts": summary.known_facts,
        "Questions": summary.questions,
        "Corrections": summary.corrections,
    }
    lines = [f"{label}: {text}" for label, text in always.items()]
    lines += [f"{label}: {count:,}" for label, count in if_any.items() if count]
    if summary.has_model:
        lines.append("Relations: a trained model")
    # The largest come first, and a site's images and scripts last.
    ordered = sorted(
        summary.sources,
        key=lambda s: (-s.other_language, -s.documents, s.reason.code == NO_PROSE.code),
    )
    for outcome, word in _OUTCOMES.items():
        if items := [_source(each) for each in ordered if each.outcome == outcome]:
            lines.append(f"Sources {word}: {len(items):,}")
            lines += terminal.first(items, most, " (`gleanery status --all` lists them)")
    return lines


def _source(source: SourceStatus) -> str:
    sizes = {
        counted(source.documents, "document"): source.documents,
        f"{source.other_language:,} not in English": source.other_language,
        counted(source.duplicates, "duplicate"): source.duplicates,
    }
    counts = [text for text, size in sizes.items() if size]
    name = f"{source.name} ({', '.join(counts)})" if counts else source.name
    return f"{name}: {worded(source.reason)}" if source.reason else name
