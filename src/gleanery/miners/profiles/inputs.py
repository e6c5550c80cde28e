"""The files that a question brings: a list of names, and example rows."""

from dataclasses import replace
from pathlib import Path

from gleanery.core.errors import UsageError
from gleanery.core.folding import WORD, fold
from gleanery.core.notes import Note
from gleanery.core.paths import to_path
from gleanery.formats.lists import read_headed, tidy
from gleanery.language import lexicon
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import BY_HEAD, PARTIES, root_of_noun
from gleanery.miners.columns import names, seed_file
from gleanery.miners.columns.seed_file import SeedRow
from gleanery.miners.profiles.options import SUBJECT, Options

MOST_NAMES = 20_000
_MOST_ABOVE = 4
"""The lines of a title and a header, above the names."""
_HEADING = "“{name}” was taken as the list's heading. To give it a row, use {option.names}."


def read(options: Options) -> tuple[Options, list[Note]]:
    """With what its files hold. The example rows' columns follow its own."""
    listed, notes = options.subjects or (), []
    if not isinstance(listed, tuple):
        listed, heading = _listed(to_path(listed))
        if heading:
            notes.append(Note("list-heading", _HEADING, name="”, “".join(heading)))
    every = tuple(dict.fromkeys(filter(fold, map(tidy, (*options.names, *listed)))))
    if not every and (options.names or options.subjects is not None):
        raise UsageError("The list has no names. Give some, or leave it out for a row a document.")
    if len(every) > MOST_NAMES:
        raise UsageError(f"A list may have {MOST_NAMES:,} names, not {len(every):,}. Split it.")
    options = replace(options, subjects=None, names=every)
    return (options if options.seeds is None else _with_seeds(options)), notes


def _listed(path: Path) -> tuple[list[str], list[str]]:
    """The names, and the lines above them that were guessed to be a heading."""
    heading, listed = read_headed(path, _is_label)
    kinds = [] if heading else [at for at, name in enumerate(listed) if _is_kind(name)]
    start = kinds[0] + 1 if len(kinds) == 1 and kinds[0] < _MOST_ABOVE else 0
    return listed[start:], heading + listed[:start]


def _is_label(cell: str) -> bool:
    """Whether it has only ordinary words, as a header's cells do."""
    words = WORD.findall(fold(cell))
    return len(words) < 4 and all(map(lexicon.is_common, set(words) - FUNCTION_WORDS - {"id"}))


def _is_kind(name: str) -> bool:
    """Whether it is a word for a kind of thing, such as "Firm", and so no name."""
    words = [lexicon.lemma(word, "noun") for word in fold(name).split() if word != "name"]
    word = words[0] if len(words) == 1 else ""
    is_type = word in BY_HEAD and BY_HEAD[word].lower() == word
    return is_type or word in (SUBJECT, "title") or root_of_noun(word) in (*PARTIES, "Place")


def _with_seeds(options: Options) -> Options:
    named = set(map(str.casefold, names.names(options.columns)))
    header, rows = seed_file.read(options.seeds, [*named])
    plain = names.names(header)
    key = next((name for name in plain if fold(name) == SUBJECT), "")
    if not key and not any(row["document"] for row in rows):
        key = plain[0]
    if key.casefold() in named or plain == (key,):
        raise UsageError(
            "The example rows need a column `subject` with each row's title or name, and another "
            "to fill."
        )
    own = [
        SeedRow(
            document="; ".join(row["cells"].get(key, ())) or row["document"],
            cells={name: cell for name, cell in row["cells"].items() if name != key},
            mined=row["mined"],
        )
        for row in rows
    ]
    new = [
        h
        for h, name in zip(header, plain, strict=True)
        if name != key and name.casefold() not in named
    ]
    columns = (*options.columns, *names.COLUMNS.check("seeds", new))
    return replace(options, seeds=None, seed_rows=tuple(own), columns=columns)
