"""The formats, and which one a name or an extension asks for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.sheets import Kind
from gleanery.export.text import encodable

if TYPE_CHECKING:
    from gleanery.export.answer import Answer

Format = Literal[
    "csv",
    "xlsx",
    "parquet",
    "json",
    "markdown",
    "html",
    "bibtex",
    "csl-json",
    "graphml",
    "turtle",
    "json-ld",
]


@dataclass(frozen=True)
class FileFormat:
    label: str
    """For a menu."""
    extension: str
    media_type: str
    writer: str
    """A module of this package and its function, which is imported only when it is needed."""
    binary: bool = False
    one_table: bool = False
    kinds: tuple[Kind, ...] | None = None
    """What it can express. None is any table at all."""
    needs: str = ""
    """A package that is not installed with Gleanery."""

    @property
    def available(self) -> bool:
        return not self.needs or find_spec(self.needs) is not None


_FACTS, _PAPERS = get_args(Kind), get_args(Literal["paper"])
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_PARQUET, _CSL = "application/vnd.apache.parquet", "application/vnd.citationstyles.csl+json"
FORMATS: Mapping[Format, FileFormat] = {
    "csv": FileFormat("CSV", ".csv", "text/csv", "csv.table", one_table=True),
    "xlsx": FileFormat("Excel workbook", ".xlsx", _XLSX, "xlsx.workbook", binary=True),
    "parquet": FileFormat(
        "Parquet", ".parquet", _PARQUET, "parquet.table", True, one_table=True, needs="pyarrow"
    ),
    "json": FileFormat("JSON", ".json", "application/json", "json.document"),
    "markdown": FileFormat("Markdown", ".md", "text/markdown", "markdown.document"),
    "html": FileFormat("HTML report", ".html", "text/html", "report.page"),
    "bibtex": FileFormat("BibTeX", ".bib", "application/x-bibtex", "papers.bibtex", kinds=_PAPERS),
    "csl-json": FileFormat("CSL-JSON", ".csl.json", _CSL, "papers.csl", kinds=_PAPERS),
    "graphml": FileFormat(
        "GraphML", ".graphml", "application/graphml+xml", "graphml.document", kinds=_FACTS
    ),
    "turtle": FileFormat("RDF (Turtle)", ".ttl", "text/turtle", "rdf.turtle", kinds=_FACTS),
    "json-ld": FileFormat(
        "RDF (JSON-LD)", ".jsonld", "application/ld+json", "rdf.json_ld", kinds=_FACTS
    ),
}
_ENDINGS: Mapping[str, Format] = {
    **{about.extension: name for name, about in FORMATS.items()},
    ".htm": "html",
    ".markdown": "markdown",
}


def suiting(kinds: Collection[Kind]) -> tuple[Format, ...]:
    """The formats for a result whose tables are of these kinds."""
    return tuple(n for n, f in FORMATS.items() if f.kinds is None or set(f.kinds) & set(kinds))


def format_of(path: Path, offered: Sequence[Format]) -> Format:
    if endings := [ending for ending in _ENDINGS if path.name.lower().endswith(ending)]:
        return _ENDINGS[max(endings, key=len)]
    raise UsageError(
        f"The name {path} doesn't tell the format. End it in "
        f"{_either([FORMATS[name].extension for name in offered])}, or give --format."
    )


def check(format: Format, offered: Sequence[Format]) -> FileFormat:
    if not isinstance(format, str) or format not in FORMATS:
        raise UsageError(f"There is no format {format!r}: choose {_either(offered)}.")
    about = FORMATS[format]
    if format not in offered:
        holds = "papers" if about.kinds == _PAPERS else "mined facts"
        raise UsageError(
            f"{about.label} holds only {holds}, and this result has none: "
            f"choose {_either(offered)}."
        )
    if not about.available:
        raise GleaneryError(
            f"{about.label} needs {about.needs}, which is not installed. "
            f"Run `pip install {about.needs}`."
        )
    return about


def render(answer: "Answer", format: Format) -> str | bytes:
    module, function = FORMATS[format].writer.split(".")
    content: str | bytes = getattr(import_module(f"{__package__}.{module}"), function)(answer)
    return encodable(content) if isinstance(content, str) else content


def _either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}"
